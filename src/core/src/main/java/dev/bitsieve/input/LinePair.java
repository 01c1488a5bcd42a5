package dev.bitsieve.input;

import dev.bitsieve.input.generate.GeneratedLines;
import dev.bitsieve.input.generate.LineWriter;
import dev.bitsieve.input.generate.ScatteredIds;
import dev.bitsieve.job.Quantities;

/// Two generated inputs whose overlap is known by construction, so that a run of any size can be
/// checked. The same settings give the same bytes.
///
/// @param distinctA the different lines of the first side
/// @param distinctShared the different lines that are on both sides
/// @param repeats how often a line appears on its side; with `skewed`, on average
/// @param skewed whether repeats follow Zipf's law, in which a few lines make up much of the whole
public record LinePair(
    long distinctA,
    long distinctB,
    long distinctShared,
    LineStyle style,
    int repeats,
    boolean skewed,
    long seed) {
  private static final long MAX_LINES = LineWriter.MAX_IDS / 2;

  public LinePair {
    if (repeats < 1) {
      throw new IllegalArgumentException("Repeats must be 1 or more, but is " + repeats + ".");
    }
    for (long distinct : new long[] {distinctA, distinctB}) {
      if (distinct < 0 || distinct > MAX_LINES / repeats) {
        throw new IllegalArgumentException(
            "A side can have from 0 to %s lines, not %s times %d."
                .formatted(Quantities.count(MAX_LINES), Quantities.count(distinct), repeats));
      }
    }
    if (distinctShared < 0 || distinctShared > Math.min(distinctA, distinctB)) {
      throw new IllegalArgumentException(
          "The shared lines must be from 0 to the smaller side's %s, but are %s."
              .formatted(
                  Quantities.count(Math.min(distinctA, distinctB)),
                  Quantities.count(distinctShared)));
    }
  }

  /// Ten-byte lines without repeats, of which `sharedFraction` are on both sides.
  public static LinePair of(long linesPerSide, double sharedFraction, long seed) {
    return of(linesPerSide, linesPerSide, sharedFraction, seed);
  }

  /// Sides of two sizes, which share `sharedFraction` of the smaller.
  public static LinePair of(long linesA, long linesB, double sharedFraction, long seed) {
    if (!(sharedFraction >= 0 && sharedFraction <= 1)) {
      throw new IllegalArgumentException(
          "The shared fraction must be from 0 to 1, but is " + sharedFraction + ".");
    }
    long shared = Math.round(sharedFraction * (double) Math.min(linesA, linesB));
    return new LinePair(linesA, linesB, shared, LineStyle.QUERIES, 1, false, seed);
  }

  public LinePair as(LineStyle style) {
    return new LinePair(distinctA, distinctB, distinctShared, style, repeats, skewed, seed);
  }

  /// Every line appears this many times, which makes each side that much longer.
  public LinePair repeated(int times) {
    return new LinePair(distinctA, distinctB, distinctShared, style, times, false, seed);
  }

  /// Lines appear this many times on average: each once, and the rest by Zipf's law.
  public LinePair repeatedByZipf(int times) {
    return new LinePair(distinctA, distinctB, distinctShared, style, times, true, seed);
  }

  public Lines a() {
    return new GeneratedLines(
        "generated A", new ScatteredIds(style, seed, 0, distinctA, repeats, skewed));
  }

  public Lines b() {
    return new GeneratedLines(
        "generated B", new ScatteredIds(style, seed, firstShared(), distinctB, repeats, skewed));
  }

  /// The true intersection, each line once.
  public Lines shared() {
    return new GeneratedLines(
        "generated overlap",
        new ScatteredIds(style, seed, firstShared(), distinctShared, 1, false));
  }

  private long firstShared() {
    return distinctA - distinctShared;
  }
}
