package dev.bitsieve.input.block;

import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Quantities;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// Cuts one stream into blocks of whole records. Threads claim blocks in turn, and find their
/// records side by side.
public final class BlockReader {
  private final Part part;
  private final InputStream in;
  private final RecordEnds ends;
  private final RunningCount lines;
  private byte[] carried = new byte[0];
  private int carriedLength;
  private boolean ended;

  /// Reads what is left of a file after its `head` was dropped.
  public BlockReader(Head head, RecordEnds ends) {
    this.ends = ends;
    part = head.part();
    in = head.rest();
    lines = new RunningCount(head.linesDropped());
  }

  /// Reads the next block into `batch`, and returns the work that finds its records; none at the
  /// end.
  public @Nullable Runnable claim(Batch batch) throws IOException {
    if (ended) {
      return null;
    }
    var linesBefore = lines.next();
    batch.locate(part.name(), linesBefore);
    int length = fill(batch, linesBefore);
    return length == 0 ? null : () -> linesBefore.set(batch.split(length, ends.raw()));
  }

  private int fill(Batch batch, LongSupplier linesBefore) throws IOException {
    var limits = batch.limits();
    var quotes = batch.quotes();
    int length = carriedLength;
    batch.ensure(length);
    System.arraycopy(carried, 0, batch.bytes(), 0, length);
    for (int goal = length + limits.blockBytes(); ; goal = length + limits.blockBytes()) {
      batch.ensure(goal);
      int searched = Math.max(0, length - 1);
      length = read(batch.bytes(), length, goal);
      // Or a long line would be searched from its start again for each block of it.
      if (!ended && length <= limits.maxLineBytes() && !endsLine(batch.bytes(), searched, length)) {
        continue;
      }
      batch.findQuotes(length, ends);
      int cut = ends.lastEnd(batch.bytes(), length, quotes);
      boolean inQuotes = quotes.count > 0 && quotes.ends[quotes.count - 1] == length;
      if (ended && !inQuotes) {
        return length;
      }
      if (cut > 0) {
        carry(batch, cut, length);
        return cut;
      }
      if (ended || length > limits.maxLineBytes() + 1) {
        var place = part.name() + ", line " + (linesBefore.getAsLong() + 1);
        throw inQuotes ? unclosedQuote(place, limits) : limits.tooLong(place);
      }
    }
  }

  private static boolean endsLine(byte[] bytes, int from, int to) {
    return Scan.indexOf(bytes, '\n', from, to) < to || Scan.indexOf(bytes, '\r', from, to) < to;
  }

  /// Reads up to `goal`, but no further than a slow pipe has come.
  private int read(byte[] bytes, int from, int goal) throws IOException {
    int at = from;
    do {
      int read = in.read(bytes, at, goal - at);
      ended = read < 0;
      at += Math.max(0, read);
    } while (!ended && at < goal && !part.isStalled());
    return at;
  }

  private void carry(Batch batch, int cut, int length) {
    ended = false;
    carriedLength = length - cut;
    if (carried.length < carriedLength) {
      carried = new byte[2 * carriedLength];
    }
    System.arraycopy(batch.bytes(), cut, carried, 0, carriedLength);
    var quotes = batch.quotes();
    while (quotes.count > 0 && quotes.starts[quotes.count - 1] >= cut) {
      quotes.count--;
    }
  }

  private BitsieveException unclosedQuote(String place, ReadLimits limits) {
    return new BitsieveException(
        "%s: a quote is not closed%s. Close it, or use %s if quotes are just data."
            .formatted(
                place,
                ended ? "" : " within " + Quantities.bytes(limits.maxLineBytes()),
                Caller.terms("--raw", "raw()")));
  }
}
