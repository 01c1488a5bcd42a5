package dev.bitsieve.input.read;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.block.RunningCount;
import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.RecordReader;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.input.number.IntegerText;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.input.source.Source;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.JobStoppedException;
import dev.bitsieve.job.Resources;
import java.io.IOException;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One pass over a source. Its files come in turn, and all threads work on each.
final class Reading implements Source.Visitor {
  private static final int SPINS = 2000;

  private final Job job;
  private final Selection selection;
  private final ReadLimits limits;
  private final int threads;
  private final SinkPool<Lines.Sink> sinks;
  private final SinkPool<Batch> batches;
  private final Ledger ledger = new Ledger();
  private final LongAdder keys = new LongAdder();

  private final ReentrantLock turn = new ReentrantLock();
  private final RunningCount rows = new RunningCount(0);
  private long blocks;
  private long position;
  private boolean hasFailed;
  private @Nullable First first;

  private record First(String name, Shape shape) {}

  private record Claim(
      Runnable work, long sequence, RunningCount.Share rowsBefore, long storedBytes) {}

  Reading(Job job, Resources resources, Selection selection, Supplier<Lines.Sink> sinks) {
    this.job = job;
    this.selection = selection;
    this.sinks = new SinkPool<>(sinks);
    limits = ReadLimits.of(resources.memory());
    threads = resources.threadsFor(limits.bytesPerThread());
    batches = new SinkPool<>(() -> new Batch(limits));
  }

  InputSummary read(Source source) {
    source.read(this);
    var summary = ledger.summary(source.name(), keys.sum());
    sinks.finish(job, Lines.Sink::finish);
    return summary;
  }

  @Override
  public void leaveOut(int files) {
    ledger.skip(Skipped.HIDDEN_FILE, files);
  }

  @Override
  public boolean visit(Part part) throws IOException {
    try (var reader = Formats.open(part, selection, ledger)) {
      var shape = reader.shape();
      if (first == null || first.shape.isUnknown()) {
        first = new First(part.name(), shape);
      } else if (selection.has(Flag.ROWS)) {
        first.shape.requireFits(first.name, shape, part.name());
      }
      reader.useThreads(threads);
      job.parallel(part.isShort() ? 1 : threads, _ -> work(part, reader));
    }
    return true;
  }

  private void work(Part part, RecordReader reader) {
    var batch = batches.take();
    Lines.Sink sink = null;
    for (Claim claim; (claim = claim(part, reader, batch)) != null; ) {
      var block = finish(batch, claim.work, selection, claim.sequence, claim.rowsBefore);
      claim.rowsBefore.set(block.rows().count());
      keys.add(block.count());
      sink = sink == null ? sinks.take() : sink;
      sink.accept(block);
      job.advance(claim.storedBytes);
    }
    ledger.add(batch);
    batches.giveBack(batch);
    if (sink != null) {
      sinks.giveBack(sink);
    }
  }

  /// Does a format's work on a batch, and then what all formats share.
  static LineBlock finish(
      Batch batch, Runnable work, Selection selection, long sequence, LongSupplier firstRow) {
    work.run();
    boolean hasKeys = !selection.has(Flag.NO_KEYS);
    if (hasKeys && selection.has(Flag.DECIMAL)) {
      IntegerText.toDecimal(batch, selection);
    }
    return batch.finish(
        sequence, firstRow, hasKeys && selection.has(Flag.IGNORE_CASE), selection.has(Flag.ROWS));
  }

  private @Nullable Claim claim(Part part, RecordReader reader, Batch batch) {
    // A claim mostly ends sooner than a sleeping thread could be woken.
    for (int spin = 0; spin < SPINS && turn.isLocked() && !turn.hasQueuedThreads(); spin++) {
      Thread.onSpinWait();
    }
    try {
      turn.lockInterruptibly();
    } catch (InterruptedException _) {
      throw new JobStoppedException();
    }
    try {
      if (hasFailed) {
        return null;
      }
      hasFailed = true; // until this succeeds, so that no other thread reads on after a failure
      var work = reader.claim(batch);
      hasFailed = false;
      if (work == null) {
        return null;
      }
      long before = position;
      position = Math.max(before, part.position() + reader.bytesSought());
      return new Claim(work, blocks++, rows.next(), position - before);
    } catch (IOException e) {
      throw Part.failure(part.name(), e);
    } finally {
      turn.unlock();
    }
  }
}
