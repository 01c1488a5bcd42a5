package dev.bitsieve.input.read;

import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.input.source.Source;
import dev.bitsieve.input.source.Text;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import java.io.IOException;

/// Estimates the size of a source from its first keys.
///
/// A file can start with text that packs a thousand times better than the rest. So the sample is
/// measured in stored bytes, and the rest is taken to be like its later part.
final class Estimate {
  private static final long WARM_UP_BYTES = 1 << 18;
  private static final long SAMPLE_BYTES = 3 * WARM_UP_BYTES;
  private static final long MOST_TEXT_BYTES = 1 << 28;

  /// What has been read so far.
  private record Point(long stored, long lines, long bytes) {}

  private final Selection selection;
  private Point warm = new Point(0, 0, 0);
  private Point last = warm;
  private long text;
  private boolean isWhole = true;
  private boolean isPlain = true;

  Estimate(Source source, Selection selection) {
    this.selection = selection.with(Flag.NO_KEYS, false);
    var batch = new Batch(ReadLimits.of(Heap.usable()));
    source.peek(part -> sample(part, batch));
  }

  /// Whether the text was stored as it is.
  boolean isPlain() {
    return isPlain;
  }

  Lines.Size size(long storedBytes) {
    double scale =
        isWhole
            ? 0
            : (double) Math.max(0, storedBytes - last.stored)
                / (double) Math.max(1, last.stored - warm.stored);
    return new Lines.Size(
        last.lines + (long) (scale * (double) (last.lines - warm.lines)),
        last.bytes + (long) (scale * (double) (last.bytes - warm.bytes)));
  }

  /// Returns whether more is needed.
  private boolean sample(Part part, Batch batch) throws IOException {
    isPlain &= !part.isUnpacked() && Text.isPlain(part.start());
    try (var reader = Formats.open(part, selection, new Ledger())) {
      for (Runnable work; (work = reader.claim(batch)) != null; ) {
        Job.checkStop();
        var keys = Reading.finish(batch, work, selection, 0, () -> 0);
        last =
            new Point(
                part.position() + reader.bytesSought(),
                last.lines + keys.count(),
                last.bytes + keys.textBytes());
        text += batch.free();
        if (warm.stored == 0 && last.stored >= WARM_UP_BYTES) {
          warm = last;
        } else if (last.stored >= warm.stored + SAMPLE_BYTES - WARM_UP_BYTES
            || text >= MOST_TEXT_BYTES) {
          isWhole = false;
          return false;
        }
      }
    }
    return true;
  }
}
