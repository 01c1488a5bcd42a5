package dev.bitsieve.input.number;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;

/// Several inputs of integers, read in turn as one.
public final class JoinedIntegers extends Integers {
  private final List<Integers> parts;

  public JoinedIntegers(List<? extends Integers> parts) {
    this.parts = List.copyOf(parts);
  }

  @Override
  public Integers skippingIpv6() {
    return new JoinedIntegers(parts.stream().map(Integers::skippingIpv6).toList());
  }

  @Override
  public Integers pinned() {
    return new JoinedIntegers(parts.stream().map(Integers::pinned).toList());
  }

  @Override
  public Lines asLines() {
    return Lines.concat(parts.stream().map(Integers::asLines).toList());
  }

  @Override
  public String name() {
    return Excerpt.list(parts.stream().map(Integers::name).toList());
  }

  @Override
  public Extent extent() {
    return Extent.sum(parts.stream().map(Integers::extent).toList());
  }

  @Override
  public long readingMemory() {
    return parts.stream().mapToLong(Integers::readingMemory).max().orElse(0);
  }

  @Override
  public OptionalLong maxItems() {
    return sum(Integers::maxItems);
  }

  @Override
  public OptionalLong likelyItems() {
    return sum(Integers::likelyItems);
  }

  private OptionalLong sum(Function<Integers, OptionalLong> items) {
    var all = parts.stream().map(items).toList();
    return all.stream().allMatch(OptionalLong::isPresent)
        ? OptionalLong.of(all.stream().mapToLong(OptionalLong::orElseThrow).sum())
        : OptionalLong.empty();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var pool = new SinkPool<>(sinks);
    var summary = new InputSummary(name(), 0);
    for (var part : parts) {
      summary = summary.plus(part.read(job, resources, () -> borrow(pool)));
    }
    pool.finish(job, Sink::finish);
    return summary;
  }

  private static Sink borrow(SinkPool<Sink> pool) {
    var sink = pool.take();
    return new Sink() {
      @Override
      public void values(int[] values, int count) {
        sink.values(values, count);
      }

      @Override
      public void range(long from, long to) {
        sink.range(from, to);
      }

      @Override
      public void finish() {
        pool.giveBack(sink);
      }
    };
  }
}
