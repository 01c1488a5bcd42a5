package dev.bitsieve.input;

import dev.bitsieve.internal.Mix;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Supplier;

/// Text that is computed as it is read, then split into lines like that of any file.
///
/// Each line stands for an id, and different ids give different lines. The ids are a run of
/// consecutive numbers, visited in a scattered order.
final class GeneratedLines extends Lines {
  private static final int LINES_PER_BLOCK = 1 << 13;

  private final String name;
  private final LineStyle style;
  private final long seed;
  private final long firstId;
  private final long distinct;
  private final int repeats;
  private final boolean skewed;

  GeneratedLines(
      String name,
      LineStyle style,
      long seed,
      long firstId,
      long distinct,
      int repeats,
      boolean skewed) {
    this.name = name;
    this.style = style;
    this.seed = seed;
    this.firstId = firstId;
    this.distinct = distinct;
    this.repeats = repeats;
    this.skewed = skewed;
  }

  @Override
  public Lines raw() {
    return this;
  }

  @Override
  public Lines column(CsvColumn column) {
    throw new IllegalArgumentException("Generated lines have no columns.");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Extent extent() {
    return new Extent(distinct * repeats * style.meanBytes, Unit.BYTES);
  }

  @Override
  public Optional<Size> size() {
    return Optional.of(new Size(distinct * repeats, extent().amount()));
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var limits = ReadLimits.of(resources.memory());
    int perBlock = Math.clamp(limits.blockBytes() / style.meanBytes, 1, LINES_PER_BLOCK);
    var pieces = new Pieces(distinct * repeats, perBlock);
    long stride = stride();
    job.parallel(
        pieces.threads(resources.threadsFor(limits.bytesPerThread())),
        _ -> {
          var sink = sinks.get();
          var ids = new long[perBlock];
          var block = new LineBlock();
          block.reset(new byte[perBlock * LineStyle.MAX_BYTES + LineSplitter.OVERREAD]);
          pieces.forEach(
              (from, count) -> {
                chooseIds(from, count, stride, ids);
                int length = style.write(ids, count, Mix.mix(seed), block.bytes);
                LineSplitter.split(block, length, false);
                block.sequence = from / perBlock;
                block.numbering = line -> from + line + 1;
                sink.accept(block);
                job.advance(length);
              });
          sink.finish();
        });
    return new InputSummary(name, distinct * repeats);
  }

  /// A step with no factor in common with the number of ids, so that it visits each once a round.
  private long stride() {
    long stride = (long) ((double) distinct * (firstId == 0 ? 0.618 : 0.414)) + 1;
    while (distinct > 0
        && BigInteger.valueOf(stride).gcd(BigInteger.valueOf(distinct)).longValue() != 1) {
      stride++;
    }
    return distinct == 0 ? 0 : stride % distinct;
  }

  /// Without skew, each round lists every id. With it, every `repeats`th line belongs to the one
  /// round, and the lines between are drawn by Zipf's law.
  private void chooseIds(long from, int count, long stride, long[] ids) {
    int every = skewed ? repeats : 1;
    long offset =
        BigInteger.valueOf(Math.ceilDiv(from, every))
            .multiply(BigInteger.valueOf(stride))
            .mod(BigInteger.valueOf(distinct))
            .longValue();
    double logRanks = Math.log((double) distinct + 1);
    for (int i = 0; i < count; i++) {
      if (every == 1 || (from + i) % every == 0) {
        ids[i] = firstId + offset;
        offset += stride - distinct;
        offset += distinct & (offset >> 63);
      } else {
        double uniform = (double) (Mix.random(seed + firstId, from + i) >>> 11) * 0x1p-53;
        ids[i] = firstId + Math.min(distinct, (long) Math.exp(uniform * logRanks)) - 1;
      }
    }
  }
}
