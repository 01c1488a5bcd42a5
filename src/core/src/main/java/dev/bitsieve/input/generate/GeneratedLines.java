package dev.bitsieve.input.generate;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Pieces;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// Text that is computed as it is read, then split into lines like that of any file.
public final class GeneratedLines extends Lines {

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
    return new Extent(recipe.lines() * recipe.meanBytes(), Unit.BYTES);
  }

  @Override
  public Optional<Size> size() {
    return Optional.of(new Size(recipe.lines(), extent().amount()));
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var limits = ReadLimits.of(resources.memory());
    int perBlock = Math.clamp(limits.blockBytes() / recipe.meanBytes(), 1, Recipe.MOST_LINES);
    var pieces = new Pieces(recipe.lines(), perBlock);

    job.parallel(
        pieces.threads(resources.threadsFor(limits.bytesPerThread())),
        _ -> {
          var sink = sinks.get();
          var writer = recipe.newWriter();
          var batch = new Batch(limits);
          pieces.forEach((from, count) -> {
            batch.locate(name, () -> from);
            batch.compose(count * Recipe.MOST_BYTES, text -> writer.write(from, count, text));
            sink.accept(
                batch.finish(
                    from / perBlock,
                    () -> from,
                    selection().has(Flag.IGNORE_CASE),
                    selection().has(Flag.ROWS)));
            job.advance((long) count * recipe.meanBytes());
          });
          sink.finish();
        });
    return new InputSummary(name, recipe.lines());
  }
}
