package dev.bitsieve.input.generate;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.LineStyle;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.internal.Mix;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Text that is computed as it is read, then split into lines like that of any file.
public final class GeneratedLines extends Lines {
  private static final int LINES_PER_BLOCK = 1 << 13;

  private final String name;
  private final Recipe recipe;

  public GeneratedLines(String name, Recipe recipe) {
    this(name, recipe, Selection.LINES);
  }

  private GeneratedLines(String name, Recipe recipe, Selection selection) {
    super(selection);
    this.name = name;
    this.recipe = recipe;
  }

  @Override
  public Lines selecting(UnaryOperator<Selection> change) {
    var changed = change.apply(selection());
    if (changed.picksCells() || changed.skip() != null) {
      throw new IllegalArgumentException("Generated lines have no columns, fields or titles.");
    }
    return new GeneratedLines(name, recipe, changed);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Extent extent() {
    return new Extent(recipe.lines() * LineWriter.meanBytes(recipe.style), Unit.BYTES);
  }

  @Override
  public Optional<Size> size() {
    return Optional.of(new Size(recipe.lines(), extent().amount()));
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var limits = ReadLimits.of(resources.memory());
    int perBlock =
        Math.clamp(limits.blockBytes() / LineWriter.meanBytes(recipe.style), 1, LINES_PER_BLOCK);
    var pieces = new Pieces(recipe.lines(), perBlock);
    long stride = recipe.stride();
    job.parallel(
        pieces.threads(resources.threadsFor(limits.bytesPerThread())),
        _ -> {
          var sink = sinks.get();
          var ids = new long[perBlock];
          var batch = new Batch(limits);
          pieces.forEach(
              (from, count) -> {
                recipe.chooseIds(from, count, stride, ids);
                batch.locate(name, () -> from);
                batch.compose(
                    count * LineWriter.MAX_BYTES,
                    text -> LineWriter.write(recipe.style, ids, count, Mix.mix(recipe.seed), text));
                sink.accept(
                    batch.finish(from / perBlock, () -> from, false, selection().has(Flag.ROWS)));
                job.advance(batch.length());
              });
          sink.finish();
        });
    return new InputSummary(name, recipe.lines());
  }

  /// Each line stands for an id. The ids are a run of consecutive numbers, visited in a scattered
  /// order.
  public record Recipe(
      LineStyle style, long seed, long firstId, long distinct, int repeats, boolean skewed) {
    long lines() {
      return distinct * repeats;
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
}
