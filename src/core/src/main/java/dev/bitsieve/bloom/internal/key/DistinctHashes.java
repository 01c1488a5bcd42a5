package dev.bitsieve.bloom.internal.key;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Pieces;
import dev.bitsieve.support.SpillFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The different hashes of any number of keys, in unsigned order, within a memory budget.
///
/// Hashes are dealt into parts by their top bits. Parts that outgrow the memory go to scratch, and
/// each is then sorted by itself, which also drops its repeats. Collect, [#settle], then read once.
public final class DistinctHashes implements AutoCloseable {
  private static final int MAX_PART_BITS = 9;
  private static final int CHUNK = 256;
  private static final int FRAME = 1 << 14;
  private static final int CACHED_HASHES = 1 << 15;

  /// Takes the sorted hashes from `from` up to `to`: all whose top bits are `range`.
  public interface RangeSink {
    void accept(int range, long[] hashes, int from, int to);

    default void finish() {}
  }

  private final int partBits;
  private final Part[] parts;
  private final long memory;
  private final AtomicLong held = new AtomicLong();
  private volatile boolean spilled;

  /// For up to about `most` hashes, of which `memory` bytes may stay in memory.
  public DistinctHashes(long most, long memory, ScratchSpace scratch) {
    this.memory = memory;
    partBits = Math.min(MAX_PART_BITS, 64 - Long.numberOfLeadingZeros(most / CACHED_HASHES));
    parts = new Part[1 << partBits];
    Arrays.setAll(parts, _ -> new Part(new SpillFile(scratch)));
  }

  /// The top `bits` bits of a hash, which may be none.
  public static long topBits(long hash, int bits) {
    return (hash >>> 1) >>> (63 - bits);
  }

  /// One thread's way in.
  public final class Collector {
    private final long[] staged = new long[parts.length * CHUNK];
    private final int[] counts = new int[parts.length];

    public void add(long hash) {
      int part = (int) topBits(hash, partBits);
      staged[part * CHUNK + counts[part]++] = hash;
      if (counts[part] == CHUNK) {
        flush(part);
      }
    }

    private void flush(int part) {
      parts[part].add(Arrays.copyOfRange(staged, part * CHUNK, part * CHUNK + counts[part]));
      counts[part] = 0;
    }

    public void finish() {
      IntStream.range(0, parts.length).forEach(this::flush);
    }
  }

  /// Sorts the parts, and returns how many different hashes there are. If any were spilled, all end
  /// in scratch, which leaves the memory to the filter.
  public long settle(Resources resources) {
    var pieces = new Pieces(parts.length, 1);
    // Repeats are dropped whenever this much has been read, so that they cannot fill the memory.
    int room = Math.clamp(memory / 128, FRAME, 1 << 20);
    Job.run(
        "Dropping repeats",
        size(),
        Unit.KEYS,
        job ->
            job.parallel(
                threads(pieces, resources, 3 * Math.min(room, longestPart())),
                _ -> {
                  var sorter = new HashSorter(partBits);
                  pieces.forEach((number, _) -> {
                    var part = parts[(int) number];
                    sorter.restart((int) Math.min(room, part.size));
                    part.drain(hashes -> {
                      sorter.add(hashes);
                      job.advance(hashes.length);
                    });
                    part.add(sorter.distinct());
                    if (spilled) {
                      part.spill();
                    }
                  });
                }));
    return size();
  }

  /// Divides the hashes by their top `bits` bits among sinks, one for each thread, and forgets
  /// them.
  public void drain(String title, int bits, Resources resources, Supplier<RangeSink> sinks) {
    int groupBits = Math.min(bits, partBits);
    int partsEach = 1 << (partBits - groupBits);
    var groups = new Pieces(parts.length, partsEach);
    Job.run(
        title,
        size(),
        Unit.KEYS,
        job ->
            job.parallel(
                threads(groups, resources, 2L * partsEach * longestPart()),
                _ -> {
                  var sink = sinks.get();
                  groups.forEach((first, count) -> {
                    long[] hashes = take((int) first, count);
                    for (int from = 0, to = 0; from < hashes.length; from = to) {
                      long range = topBits(hashes[from], bits);
                      while (to < hashes.length && topBits(hashes[to], bits) == range) {
                        to++;
                      }
                      sink.accept((int) range, hashes, from, to);
                      job.advance(to - from);
                    }
                  });
                  sink.finish();
                }));
  }

  /// All hashes as one array, and forgets them.
  public long[] takeAll() {
    return take(0, parts.length);
  }

  private long[] take(int firstPart, int count) {
    var taken = List.of(parts).subList(firstPart, firstPart + count);
    var hashes =
        LongBuffer.allocate(Math.toIntExact(taken.stream().mapToLong(part -> part.size).sum()));
    taken.forEach(part -> part.drain(hashes::put));
    return hashes.array();
  }

  private int threads(Pieces pieces, Resources resources, long hashesEach) {
    return pieces.threads(resources.withMemory(memory).threadsFor(8 * hashesEach + (2 << 20)));
  }

  private long size() {
    return Stream.of(parts).mapToLong(part -> part.size).sum();
  }

  private long longestPart() {
    return Stream.of(parts).mapToLong(part -> part.size).max().orElseThrow();
  }

  @Override
  public void close() {
    Stream.of(parts).forEach(part -> part.file.delete());
  }

  private final class Part {
    private final Queue<long[]> chunks = new ArrayDeque<>();
    private final SpillFile file;
    private long size;

    Part(SpillFile file) {
      this.file = file;
    }

    synchronized void add(long[] hashes) {
      chunks.add(hashes);
      size += hashes.length;
      if (held.addAndGet(8L * hashes.length) > memory) {
        spill();
      }
    }

    synchronized void spill() {
      spilled = true;
      long count = chunks.stream().mapToLong(chunk -> chunk.length).sum();
      var bytes = new byte[8 * (int) Math.min(FRAME, count)];
      var frame = asLongs(bytes, 0, bytes.length);
      for (long[] chunk; (chunk = chunks.poll()) != null; ) {
        for (int at = 0, length; at < chunk.length; at += length) {
          length = Math.min(frame.remaining(), chunk.length - at);
          if (!frame.put(chunk, at, length).hasRemaining()) {
            file.append(bytes, 0, bytes.length);
            frame.clear();
          }
        }
      }
      if (frame.position() > 0) {
        file.append(bytes, 0, 8 * frame.position());
      }
      held.addAndGet(-8 * count);
    }

    /// Gives away its hashes, in the order in which they came.
    synchronized void drain(Consumer<long[]> receiver) {
      file.read(
          new SpillFile.Buffer(),
          (bytes, from, to) -> {
            var hashes = new long[(to - from) / 8];
            asLongs(bytes, from, to).get(hashes);
            receiver.accept(hashes);
          });
      file.delete();
      for (long[] chunk; (chunk = chunks.poll()) != null; ) {
        receiver.accept(chunk);
        held.addAndGet(-8L * chunk.length);
      }
      size = 0;
    }
  }

  private static LongBuffer asLongs(byte[] bytes, int from, int to) {
    return ByteBuffer.wrap(bytes, from, to - from).order(ByteOrder.nativeOrder()).asLongBuffer();
  }
}
