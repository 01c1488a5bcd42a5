package dev.bitsieve.kernel;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.display.Card;
import dev.bitsieve.display.Cards;
import dev.bitsieve.job.Quantities;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A filter of the user's own keys and n made-up ones, drawn and measured anew at each change.
record BloomExplorer(int m, int k, int n) implements Explorer {
  private static final int MAX_M = 1 << 20;
  private static final int MAX_N = 1 << 17;
  private static final int MAX_K = 20;
  private static final int PROBES = 200_000;
  private static final String RATE = "size for p";
  private static final String OWN = "add keys";
  private static final String TEST = "test a key";
  private static final String STEP = "Add one key";
  private static final String EMPTY = "Start empty";

  /// No typed key starts with a line feed.
  private static final Keys ABSENT =
      Keys.ofBytes(PROBES, i -> ByteBuffer.allocate(5).put((byte) '\n').putInt((int) i).array());

  BloomExplorer {
    if (m < 1 || m > MAX_M || k < 1 || k > MAX_K || n < 0 || n > MAX_N) {
      throw new IllegalArgumentException(
          "The explorer takes m from 1 to 1,048,576, k from 1 to 20 and n up to 131,072, not m = %d, k = %d, n = %d. Use a Sweep for more."
              .formatted(m, k, n));
    }
  }

  @Override
  public List<Control> controls() {
    return List.of(
        Control.count("k", 1, MAX_K, k),
        Control.count("m", 1, MAX_M, m),
        Control.count("n", 0, MAX_N, n),
        Control.text(RATE, "such as 1%: sets m and k for n", ""),
        Control.text(OWN, "your own, separated by commas", ""),
        Control.text(TEST, "any text", ""),
        Control.button(STEP),
        Control.button(EMPTY));
  }

  /// While there is a rate, m and k follow it and n. Any other change fixes them again.
  @Override
  public Map<String, Object> follow(String changed, Map<String, String> values) {
    return switch (changed) {
      case "m", "k" -> Map.of(RATE, "");
      case STEP ->
          Map.of(RATE, "", TEST, "", "n", Quantities.count(Math.min(MAX_N, made(values) + 1)));
      case EMPTY -> Map.of(RATE, "", TEST, "", OWN, "", "n", "0");
      default -> {
        if (text(values, RATE).isEmpty()) {
          yield Map.of();
        }
        var size = sizeForRate(values);
        yield Map.of("m", Quantities.count(size.m()), "k", Integer.toString(size.k()));
      }
    };
  }

  private static Sizing.Solution sizeForRate(Map<String, String> values) {
    var typed = text(values, RATE);
    double rate;
    try {
      rate = Quantities.parseNumber(typed).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "'" + typed + "' is not a rate. Write it like 0.01 or 1%.", e);
    }
    var size = Sizing.given().n(Math.max(1, keys(values).size())).p(rate).solve();
    if (size.m() > MAX_M || size.k() > MAX_K) {
      throw new IllegalArgumentException(
          "That takes m = %s and k = %d, but the explorer stops at 1,048,576 and 20. Lower n, or raise p."
              .formatted(Quantities.count(size.m()), size.k()));
    }
    return size;
  }

  private static String text(Map<String, String> values, String name) {
    return values.getOrDefault(name, "").strip();
  }

  private static long made(Map<String, String> values) {
    return Control.parseCount("n", values, 0, MAX_N);
  }

  /// In the order in which they are added.
  private static List<String> keys(Map<String, String> values) {
    var typed =
        Pattern.compile(",")
            .splitAsStream(text(values, OWN))
            .map(String::strip)
            .filter(key -> !key.isEmpty());
    var numbered = LongStream.rangeClosed(1, made(values)).mapToObj(number -> "key " + number);
    return Stream.concat(numbered, typed).distinct().toList();
  }

  @Override
  public Card draw(Map<String, String> values) {
    if (!text(values, RATE).isEmpty()) {
      var _ = sizeForRate(values); // to say what is wrong with it
    }
    var keys = keys(values);
    var filter =
        BloomFilter.of(
            Control.parseCount("m", values, 1, MAX_M),
            (int) Control.parseCount("k", values, 1, MAX_K));
    var history = FillingChart.fill(filter, keys);
    var card = figures(filter, made(values), keys.size());
    return withKey(card, filter, keys, text(values, TEST))
        .with(history)
        .with(
            "Theory is the mean over all filters of this m, k and n. Any one filter's own rate is its fill to the power k, and strays from that mean, the more so the smaller m is.");
  }

  private static Card figures(BloomFilter filter, long made, int keys) {
    long matches = filter.countMatches(ABSENT);
    var card =
        Card.titled(
                "m = %s, k = %d, n = %s%s"
                    .formatted(
                        Quantities.count(filter.m()),
                        filter.k(),
                        Quantities.count(made),
                        keys == made ? "" : " + " + (keys - made) + " typed"))
            .figure(
                "Measured rate",
                matches == 0
                    ? "none in " + Quantities.count(PROBES)
                    : Quantities.rate((double) matches / PROBES))
            .figure(
                "Theory's mean",
                Quantities.rate(BloomTheory.exactRate(filter.m(), keys, filter.k())))
            .figure("Fill", Quantities.rate(filter.fill()));
    return keys == 0
        ? card
        : card.figure("Bits a key", Quantities.digits((double) filter.m() / keys))
            .figure("Best k", Integer.toString(BloomTheory.bestK(filter.m(), keys)));
  }

  /// Draws the key that is asked about, or else the latest.
  private static Card withKey(Card card, BloomFilter filter, List<String> keys, String asked) {
    if (asked.isEmpty() && keys.isEmpty()) {
      return card.with("No key yet, so every bit is clear.").with(Cards.picture(filter));
    }
    if (asked.isEmpty()) {
      var latest = filter.explain(keys.getLast());
      return card.with("The latest key, " + latest.key() + ", set these bits:")
          .with(Cards.picture(latest));
    }
    var explanation = filter.explain(asked);
    boolean wrong = explanation.mightBePresent() && !keys.contains(asked);
    return card.with(
            wrong
                ? new Card.Warning(explanation + " It was never added: a false positive.")
                : explanation.toString())
        .with(Cards.picture(wrong ? explanation.among(keys) : explanation));
  }
}
