package dev.bitsieve.input;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.JobStoppedException;
import dev.bitsieve.job.Quantities;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.ReentrantLock;

/// Cuts one stream into blocks of whole records for several threads. They read in turn, and find
/// their lines at the same time.
final class BlockReader {
  private final ByteSource source;
  private final InputStream in;
  private final RecordEnds recordEnds;
  private final ReadLimits limits;
  private final boolean raw;
  private final ReentrantLock lock = new ReentrantLock();
  private final byte[] carried;
  private int carriedLength;
  private long blocks;
  private boolean ended;

  // A block's first line number is known only once the blocks before it have been split.
  private CompletableFuture<Long> linesRead;

  BlockReader(
      ByteSource source,
      InputStream in,
      RecordEnds recordEnds,
      ReadLimits limits,
      boolean raw,
      long linesSkipped) {
    this.source = source;
    this.in = in;
    this.recordEnds = recordEnds;
    this.limits = limits;
    this.raw = raw;
    carried = new byte[limits.blockBytes()];
    linesRead = CompletableFuture.completedFuture(linesSkipped);
  }

  /// Fills `block` with the next lines. Returns how many bytes they span, or 0 at the end.
  int next(LineBlock block) {
    var lineEnds = new CompletableFuture<Long>();
    CompletableFuture<Long> linesBefore;
    int length;
    try {
      lock.lockInterruptibly();
      try {
        linesBefore = linesRead;
        length = ended ? 0 : fill(block);
        if (length > 0) {
          block.sequence = blocks++;
          linesRead = linesBefore.thenCombine(lineEnds, Long::sum);
        }
      } finally {
        lock.unlock();
      }
    } catch (InterruptedException _) {
      throw new JobStoppedException();
    } catch (IOException e) {
      throw source.failure(e);
    }
    lineEnds.complete((long) LineSplitter.split(block, length, raw));
    block.numbering =
        line ->
            await(linesBefore)
                + 1
                + LineSplitter.lineEndsBefore(block.bytes, block.start(line), raw);
    if (block.count > 0 && block.length(0) > limits.maxLineBytes()) {
      throw tooLong(block.lineNumber(0), false);
    }
    return length;
  }

  private int fill(LineBlock block) throws IOException {
    ended = true; // until this succeeds, so that no other thread reads on after a failure
    int length = carriedLength;
    makeRoom(block, length);
    System.arraycopy(carried, 0, block.bytes, 0, length);
    while (true) {
      int read = in.readNBytes(block.bytes, length, limits.blockBytes());
      int cut = recordEnds.scan(block.bytes, length, length + read);
      length += read;
      if (cut > 0) {
        carriedLength = length - cut;
        System.arraycopy(block.bytes, cut, carried, 0, carriedLength);
        ended = false;
        return cut;
      }
      if (read < limits.blockBytes()) {
        if (recordEnds.inQuotes()) {
          throw unclosedQuote(await(linesRead) + 1, "");
        }
        return length;
      }
      if (length > limits.maxLineBytes() + 1) {
        throw tooLong(await(linesRead) + 1, recordEnds.inQuotes());
      }
      makeRoom(block, length);
    }
  }

  private void makeRoom(LineBlock block, int length) {
    int slack = limits.blockBytes() + LineSplitter.OVERREAD;
    if (block.bytes.length < length + slack) {
      int most = Math.max(length, limits.maxLineBytes() + 1);
      block.bytes = Arrays.copyOf(block.bytes, Math.min(most, 2 * length) + slack);
    }
  }

  private static long await(CompletableFuture<Long> lines) {
    try {
      return lines.get();
    } catch (InterruptedException | ExecutionException _) {
      throw new JobStoppedException();
    }
  }

  private BitsieveException tooLong(long line, boolean inQuotes) {
    var limit = Quantities.bytes(limits.maxLineBytes());
    if (inQuotes) {
      return unclosedQuote(line, " within " + limit);
    }
    return new BitsieveException(
        "%s, line %d: the line is longer than the limit of %s. %s"
            .formatted(
                source.name,
                line,
                limit,
                limits.maxLineBytes() < ReadLimits.MAX_LINE_BYTES
                    ? "A line may take 1/32 of a job's memory, up to 16 MiB: raise --memory."
                    : "Check that this is a text file, or split the line."));
  }

  private BitsieveException unclosedQuote(long line, String within) {
    return new BitsieveException(
        "%s, line %d: a quote is not closed%s. Close it, or pass --raw if quotes are just data."
            .formatted(source.name, line, within));
  }
}
