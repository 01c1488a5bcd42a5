package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.SpillFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/// The keys of an input that a [Sieve] has marked. Its summary is that of the whole input.
final class SiftedLines extends Lines {
  private final Recorded whole;
  private final Mesh mesh;
  private final LineHasher hasher;
  private final List<SpillFile> marks;
  private final long marked;

  /// An input as its first reading found it.
  record Recorded(Lines input, Size size, long checksum) {}

  SiftedLines(Recorded whole, Mesh mesh, LineHasher hasher, List<SpillFile> marks, long marked) {
    super(whole.input.selection());
    this.whole = whole;
    this.mesh = mesh;
    this.hasher = hasher;
    this.marks = marks;
    this.marked = marked;
  }

  @Override
  public String name() {
    return whole.input.name();
  }

  @Override
  public Extent extent() {
    return whole.input.extent();
  }

  @Override
  public Optional<Size> size() {
    double share = (double) marked / (double) Math.max(1, whole.size.lines());
    return Optional.of(new Size(marked, (long) (share * (double) whole.size.bytes())));
  }

  @Override
  public Lines selecting(UnaryOperator<Selection> change) {
    throw new IllegalStateException("Marks hold only for the keys that they were made from.");
  }

  @Override
  public InputSummary read(Job job, Resources resources, Supplier<Sink> sinks) {
    var order = new OrderedHashes(hasher, mesh, 0, mesh.lanes());
    var lanes = new MarkLanes(mesh, marks);
    var summary =
        whole.input.read(job, resources, () -> new Sifter(order.new Worker(), lanes, sinks.get()));
    if (summary.count() != whole.size.lines() || order.checksum() != whole.checksum) {
      throw BitsieveException.changedBetweenPasses(name());
    }
    return summary;
  }

  private static final class Sifter implements Sink {
    private final OrderedHashes.Worker worker;
    private final MarkLanes lanes;
    private final Sink next;
    private int[] listed = new int[0];

    Sifter(OrderedHashes.Worker worker, MarkLanes lanes, Sink next) {
      this.worker = worker;
      this.lanes = lanes;
      this.next = next;
    }

    @Override
    public void accept(LineBlock block) {
      if (listed.length < block.count()) {
        listed = new int[block.count() + block.count() / 8];
      }
      worker.inTurn(block, (hashes, count) -> lanes.take(hashes, count, listed));
      block.retain(listed, listMarked(block.count()));
      next.accept(block);
    }

    /// Turns the marks into a list, in their place.
    private int listMarked(int count) {
      int kept = 0;
      for (int i = 0; i < count; i++) {
        int mark = listed[i];
        listed[kept] = i;
        kept += mark;
      }
      return kept;
    }

    @Override
    public void finish() {
      next.finish();
    }
  }
}
