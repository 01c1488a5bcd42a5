package dev.bitsieve.sweep;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.Building;
import dev.bitsieve.bloom.FilterType;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sweep.internal.trial.Contender;
import dev.bitsieve.sweep.internal.trial.Effort;
import dev.bitsieve.sweep.internal.trial.Measurement;
import dev.bitsieve.sweep.internal.trial.Setting;
import dev.bitsieve.sweep.internal.trial.SweepKeys;
import dev.bitsieve.sweep.internal.trial.Trials;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Ranks every kind of filter for a number of keys and a rate or a size.
///
/// ```
/// Advisor.forKeys(100_000_000).p(0.01).removes().rank()
/// ```
///
/// Sizes and rates are theory. Speeds are measured now, on this machine, which takes a few seconds.
public final class Advisor {
  /// A filter that errs more than this tells nothing.
  private static final double WORST_USEFUL_RATE = 0.5;

  private static final long MAX_FILTER_BYTES = 16L << 30;
  private static final long MAX_TIMED_KEYS = 2_000_000;
  private static final int MAX_TIMED_BITS_PER_KEY = 64;

  private final long n;
  private @Nullable Double p;
  private @Nullable Long size;
  private boolean removes;
  private boolean staticKeys;
  private Resources resources = Resources.defaults();

  /// A kind of filter at the size that the question gives it.
  record Candidate(FilterType type, FilterType.Shape shape) {
    /// Keys with the same 64-bit hash cannot be told apart, whatever the size.
    double rate() {
      return Math.max(shape.rate(), (double) shape.n() * 0x1p-64);
    }
  }

  private Advisor(long n) {
    this.n = n;
  }

  /// For this many different keys.
  public static Advisor forKeys(long n) {
    Sizing.given().n(n);
    return new Advisor(n);
  }

  /// The highest false positive rate that will do. The smallest filter then wins.
  public Advisor p(double rate) {
    Sizing.given().p(rate);
    p = rate;
    return this;
  }

  /// The most bytes that a filter may take. Without a rate, the lowest rate then wins.
  public Advisor size(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException(
          "The size must be at least one byte, but is " + bytes + ".");
    }
    size = bytes;
    return this;
  }

  /// Takes a size such as `256MiB`.
  public Advisor size(String bytes) {
    return size(Quantities.parseBytes(bytes));
  }

  /// Keys must be removable.
  public Advisor removes() {
    removes = true;
    return this;
  }

  /// All keys are known at the start, which lets in the filters that cannot add any later.
  public Advisor staticKeys() {
    staticKeys = true;
    return this;
  }

  /// For measuring the speeds.
  public Advisor resources(Resources resources) {
    this.resources = resources;
    return this;
  }

  /// If nothing fits, the error says what would.
  public Ranking rank() {
    if (p == null && size == null) {
      throw new IllegalArgumentException(
          "Give a rate or a size: "
              + Caller.terms("--p 0.01 or --size 256MiB.", "p(0.01) or size(\"256MiB\")."));
    }
    var leftOut = new LinkedHashMap<FilterType, String>();
    var fitting = new ArrayList<Candidate>();
    for (var type : FilterType.values()) {
      try {
        var candidate = candidate(type);
        objection(candidate)
            .ifPresentOrElse(why -> leftOut.put(type, why), () -> fitting.add(candidate));
      } catch (IllegalArgumentException outOfReach) {
        leftOut.put(type, "cannot reach this rate for so many keys");
      }
    }
    if (fitting.isEmpty()) {
      throw new BitsieveException("No filter fits. " + whatWould());
    }
    var bySize = Comparator.comparingLong((Candidate each) -> each.shape.bits());
    var byRate = Comparator.comparingDouble(Candidate::rate);
    fitting.sort(p == null ? byRate.thenComparing(bySize) : bySize.thenComparing(byRate));
    return new Ranking(fitting, time(fitting), leftOut, p != null);
  }

  private Candidate candidate(FilterType type) {
    if (p != null) {
      return new Candidate(type, type.forRate(n, p));
    }
    return within(type, requireNonNull(size));
  }

  private Candidate within(FilterType type, long bytes) {
    long bits = 8 * Math.min(bytes, MAX_FILTER_BYTES - 1024);
    var shape = type.within(n, Math.max(1, bits / type.bitsForEachOfM()));
    // A filter of whole blocks rounds up, so it is offered that much less.
    boolean roundedUp =
        shape.bits() > bits
            && bits > BlockedBloomFilter.BLOCK_BITS
            && shape.bits() - bits < BlockedBloomFilter.BLOCK_BITS;
    return new Candidate(
        type, roundedUp ? type.within(n, bits - BlockedBloomFilter.BLOCK_BITS) : shape);
  }

  private Optional<String> inability(FilterType type) {
    if (removes && !type.removes()) {
      return Optional.of("cannot remove keys");
    }
    return type.adds() || staticKeys ? Optional.empty() : Optional.of("cannot add keys later");
  }

  private Optional<String> objection(Candidate candidate) {
    long bytes = candidate.shape.bytes();
    if (inability(candidate.type).isPresent()) {
      return inability(candidate.type);
    }
    if (bytes >= MAX_FILTER_BYTES || (size != null && bytes > size)) {
      return Optional.of("would take " + Quantities.bytes(bytes));
    }
    return p == null && candidate.rate() > WORST_USEFUL_RATE
        ? Optional.of("would be wrong more often than not")
        : Optional.empty();
  }

  private String whatWould() {
    double rate = p == null ? WORST_USEFUL_RATE : p;
    var able = Stream.of(FilterType.values()).filter(type -> inability(type).isEmpty()).toList();
    var smallest = smallest(able, rate);
    if (smallest.isEmpty()) {
      return "None reaches a rate of %s for %s. Allow a higher rate, or use an exact set."
          .formatted(Quantities.rate(rate), Quantities.count(n, "key"));
    }
    long least = smallest.get().shape.bytes();
    var advice =
        new StringBuilder(
            "For %s at a rate of %s, the smallest is %s, in %s (%s bytes)."
                .formatted(
                    Quantities.count(n, "key"),
                    Quantities.rate(rate),
                    smallest.get().type,
                    Quantities.bytes(least),
                    Quantities.count(least)));
    if (least >= MAX_FILTER_BYTES) {
      return advice
          + " One filter takes less than 16 GiB, so divide the keys among "
          + (least / MAX_FILTER_BYTES + 1)
          + ".";
    }
    long bytes = requireNonNull(size);
    able.stream()
        .flatMap(type -> reachable(() -> within(type, bytes)))
        .filter(each -> each.shape.bytes() <= bytes && each.rate() <= WORST_USEFUL_RATE)
        .min(Comparator.comparingDouble(Candidate::rate))
        .ifPresent(best ->
            advice.append(
                " In %s, %s reaches %s."
                    .formatted(Quantities.bytes(bytes), best.type, Quantities.rate(best.rate()))));
    smallest(List.of(FilterType.values()), rate)
        .filter(other -> other.shape.bytes() <= bytes)
        .ifPresent(other ->
            advice.append(
                " If no key is %s later, %s fits in %s."
                    .formatted(
                        other.type.adds() ? "removed" : "added or removed",
                        other.type,
                        Quantities.bytes(other.shape.bytes()))));
    return advice.toString();
  }

  private Optional<Candidate> smallest(List<FilterType> types, double rate) {
    return types.stream()
        .flatMap(type -> reachable(() -> new Candidate(type, type.forRate(n, rate))))
        .min(Comparator.comparingLong(each -> each.shape.bits()));
  }

  private static Stream<Candidate> reachable(Supplier<Candidate> candidate) {
    try {
      return Stream.of(candidate.get());
    } catch (IllegalArgumentException outOfReach) {
      return Stream.empty();
    }
  }

  /// Builds each at the same bits a key, one at a time, with no more keys than are quick to time.
  private List<Measurement> time(List<Candidate> candidates) {
    long keys = Math.clamp(resources.memory() / 256, 1, Math.min(n, MAX_TIMED_KEYS));
    var settings =
        candidates.stream()
            .map(each -> {
              double bitsPerKey =
                  Math.min(MAX_TIMED_BITS_PER_KEY, (double) each.shape.m() / (double) n);
              var shape =
                  each.type.within(keys, (long) Math.ceil(1.01 * bitsPerKey * (double) keys));
              return new Setting(
                  new Contender.Own(each.type, Hashing.DEFAULT),
                  new Setting.Size(keys, shape.m(), 0, 0),
                  0,
                  shape);
            })
            .toList();
    try (var scratch = new ScratchSpace(Scratch.defaultParent(), Long.MAX_VALUE)) {
      return new Trials(
              new SweepKeys.Generated(KeyKind.INTEGER),
              new Building(1, resources.withThreads(1), scratch))
          .run(settings, new Effort.Wish(3, 3, 0.5, 1));
    }
  }

  @Override
  public String toString() {
    return "Advisor, not yet asked: call rank()";
  }
}
