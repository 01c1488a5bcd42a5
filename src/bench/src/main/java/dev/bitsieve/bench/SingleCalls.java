package dev.bitsieve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Funnels;
import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.Integers;
import dev.bitsieve.support.Mix;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.datasketches.filters.bloomfilter.BloomFilterBuilder;
import org.apache.lucene.util.LongBitSet;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/// One value or key a call, under JMH. Filters hold 500,000 keys at ten bits each, and half of the
/// keys asked about are present.
public class SingleCalls {
  private static final int KEYS = 500_000;
  private static final int MASK = (1 << 19) - 1;

  static void run() throws RunnerException {
    var options =
        new OptionsBuilder()
            .include(SingleCalls.class.getName())
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .warmupIterations(3)
            .warmupTime(TimeValue.milliseconds(400))
            .measurementIterations(5)
            .measurementTime(TimeValue.milliseconds(300))
            .addProfiler(GCProfiler.class)
            .verbosity(VerboseMode.SILENT)
            .shouldFailOnError(true);
    System.out.printf("%nOne call at a time (JMH, median of 5)%n");
    for (var result : new Runner(options.build()).run()) {
      double bytes =
          requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore();
      System.out.printf(
          Locale.ROOT,
          "  %-46s %8.1f ns %6.0f bytes allocated%n",
          result.getPrimaryResult().getLabel(),
          result.getPrimaryResult().getStatistics().getPercentile(50),
          bytes);
    }
  }

  /// Two bitmaps of 2^32 bits.
  @State(Scope.Thread)
  public static class Bitmaps {
    final Bitmap ours = Bitmap.unsigned32();
    final LongBitSet lucene = new LongBitSet(Integers.RANGE);
    private long calls;

    long next() {
      return Mix.random(1, calls++) >>> 32;
    }
  }

  /// Three filters of the same integers.
  @State(Scope.Thread)
  public static class Longs {
    final BloomFilter ours =
        BloomFilter.of((long) FilterBenchmarks.BITS_PER_KEY * KEYS, FilterBenchmarks.K);
    final com.google.common.hash.BloomFilter<Long> guava =
        com.google.common.hash.BloomFilter.create(
            Funnels.longFunnel(), KEYS, FilterBenchmarks.GUAVA_RATE);
    final org.apache.datasketches.filters.bloomfilter.BloomFilter sketch =
        BloomFilterBuilder.createBySize(ours.m(), ours.k(), 1);
    private final long[] present =
        LongStream.rangeClosed(0, MASK).map(i -> Mix.mix(i % KEYS)).toArray();
    private final long[] mixed =
        LongStream.rangeClosed(0, MASK)
            .map(i -> Mix.mix(FilterBenchmarks.either(i % KEYS)))
            .toArray();
    private int calls;

    public Longs() {
      for (long key : present) {
        ours.add(key);
        guava.put(key);
        sketch.update(key);
      }
    }

    long toAdd() {
      return present[calls++ & MASK];
    }

    long toAsk() {
      return mixed[calls++ & MASK];
    }
  }

  /// Three filters of the same strings.
  @State(Scope.Thread)
  public static class Strings {
    final BloomFilter ours =
        BloomFilter.of((long) FilterBenchmarks.BITS_PER_KEY * KEYS, FilterBenchmarks.K);
    final com.google.common.hash.BloomFilter<String> guava =
        com.google.common.hash.BloomFilter.create(
            Funnels.stringFunnel(UTF_8), KEYS, FilterBenchmarks.GUAVA_RATE);
    final org.apache.datasketches.filters.bloomfilter.BloomFilter sketch =
        BloomFilterBuilder.createBySize(ours.m(), ours.k(), 1);
    private final String[] present =
        IntStream.rangeClosed(0, MASK)
            .mapToObj(i -> FilterBenchmarks.string(i % KEYS))
            .toArray(String[]::new);
    private final String[] mixed =
        IntStream.rangeClosed(0, MASK)
            .mapToObj(i -> FilterBenchmarks.string(FilterBenchmarks.either(i % KEYS)))
            .toArray(String[]::new);
    private int calls;

    public Strings() {
      for (var key : present) {
        ours.add(key);
        guava.put(key);
        sketch.update(key);
      }
    }

    String toAdd() {
      return present[calls++ & MASK];
    }

    String toAsk() {
      return mixed[calls++ & MASK];
    }
  }

  @Benchmark
  public void bitmapAddOurs(Bitmaps state) {
    state.ours.add(state.next());
  }

  @Benchmark
  public void bitmapAddLucene(Bitmaps state) {
    state.lucene.set(state.next());
  }

  @Benchmark
  public boolean bitmapContainsOurs(Bitmaps state) {
    return state.ours.contains(state.next());
  }

  @Benchmark
  public boolean bitmapContainsLucene(Bitmaps state) {
    return state.lucene.get(state.next());
  }

  @Benchmark
  public void longAddOurs(Longs state) {
    state.ours.add(state.toAdd());
  }

  @Benchmark
  public boolean longAddGuava(Longs state) {
    return state.guava.put(state.toAdd());
  }

  @Benchmark
  public void longAddDataSketches(Longs state) {
    state.sketch.update(state.toAdd());
  }

  @Benchmark
  public boolean longAskOurs(Longs state) {
    return state.ours.mightContain(state.toAsk());
  }

  @Benchmark
  public boolean longAskGuava(Longs state) {
    return state.guava.mightContain(state.toAsk());
  }

  @Benchmark
  public boolean longAskDataSketches(Longs state) {
    return state.sketch.query(state.toAsk());
  }

  @Benchmark
  public void stringAddOurs(Strings state) {
    state.ours.add(state.toAdd());
  }

  @Benchmark
  public boolean stringAddGuava(Strings state) {
    return state.guava.put(state.toAdd());
  }

  @Benchmark
  public void stringAddDataSketches(Strings state) {
    state.sketch.update(state.toAdd());
  }

  @Benchmark
  public boolean stringAskOurs(Strings state) {
    return state.ours.mightContain(state.toAsk());
  }

  @Benchmark
  public boolean stringAskGuava(Strings state) {
    return state.guava.mightContain(state.toAsk());
  }

  @Benchmark
  public boolean stringAskDataSketches(Strings state) {
    return state.sketch.query(state.toAsk());
  }
}
