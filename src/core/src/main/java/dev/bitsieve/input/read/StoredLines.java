package dev.bitsieve.input.read;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.input.source.Source;
import dev.bitsieve.input.source.Text;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The keys that a selection takes from a source.
public final class StoredLines extends Lines {
  private final Source source;
  private final long emptyCells;
  private volatile @Nullable Known known;

  /// An estimate, and the state of the source that it holds for.
  private record Known(Source state, Estimate estimate) {}

  /// `emptyCells` were left out before the source was made.
  public StoredLines(Source source, Selection selection, long emptyCells) {
    super(selection);
    this.source = source;
    this.emptyCells = emptyCells;
  }

  public Source source() {
    return source;
  }

  @Override
  public Lines selecting(UnaryOperator<Selection> change) {
    return new StoredLines(source, change.apply(selection()), emptyCells);
  }

  @Override
  public Lines pinned() {
    return new StoredLines(source.pinned(), selection(), emptyCells);
  }

  @Override
  public Lines rereadable(Function<InputStream, Supplier<InputStream>> spool) {
    return new StoredLines(source.rereadable(spool), selection(), emptyCells);
  }

  @Override
  public String name() {
    return source.name();
  }

  @Override
  public List<Path> files() {
    return source.files();
  }

  @Override
  public Extent extent() {
    return new Extent(source.storedBytes(false).orElse(0), Unit.BYTES);
  }

  @Override
  public long readingMemory() {
    long[] ofFormat = {0};
    source.peek(part -> {
      if (!Text.mayBeText(part.start())) {
        try (var reader = Formats.open(part, selection(), new Ledger())) {
          ofFormat[0] = reader.memory();
        }
      }
      return false;
    });
    return source.readingMemory() + ofFormat[0];
  }

  @Override
  public Optional<Size> size() {
    return source.storedBytes(true).stream().mapToObj(stored -> estimate().size(stored)).findAny();
  }

  @Override
  public boolean isPlain() {
    return !selection().picksCells()
        && source.storedBytes(true).isPresent()
        && estimate().isPlain();
  }

  private Estimate estimate() {
    var state = source.pinned();
    var current = known;
    if (current == null || !current.state.equals(state)) {
      current = new Known(state, new Estimate(state, resolved()));
      known = current;
    }
    return current.estimate;
  }

  @Override
  public boolean isWholeRecords() {
    var selection = selection();
    if (selection.picksCells()
        || selection.has(Flag.RAW)
        || selection.has(Flag.EXACT)
        || selection.has(Flag.INTEGERS)) {
      return false;
    }
    return selection.has(Flag.RECORDS)
        || selection.has(Flag.HEADER)
        || source.firstNames().stream().anyMatch(Formats::isTable);
  }

  private Selection resolved() {
    return selection().with(Flag.RECORDS, isWholeRecords());
  }

  @Override
  public Shape shape() {
    var resolved = resolved();
    var shapes = new ArrayList<Shape>();
    source.peek(part -> {
      try (var reader = Formats.open(part, resolved, new Ledger())) {
        shapes.add(reader.shape());
        return reader.shape().isUnknown() && part.isShort();
      }
    });
    return shapes.getLast();
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    // A table is searched for quotes, line ends and separators.
    Batch.expect(extent().amount() * (isColumn() ? 3 : 1));
    return new Reading(job, resources, resolved(), sinks)
        .read(source)
        .plus(new InputSummary(name(), 0, List.of(), Map.of(Skipped.EMPTY_CELL, emptyCells)));
  }
}
