package dev.bitsieve.shard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.LineHash;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// The shard step by itself: sends each line to one of a number of shards by its hash, so that
/// equal lines always meet. A key's shard is the same in every run and on every machine.
public final class Shards {
  private static final int MAX_SHARDS = 1 << 16;

  // Not a seed that LineSets uses, so that it can shard one of these shards evenly.
  private static final Hasher64 HASHER = LineHash.withSeed(-1);

  private final int count;

  /// Takes some lines of one shard, each ended by LF. The array is the receiver's to keep.
  public interface BlockSink {
    void accept(int shard, byte[] text);
  }

  private Shards(int count) {
    this.count = count;
  }

  public static Shards of(int count) {
    if (count < 1 || count > MAX_SHARDS) {
      throw new IllegalArgumentException(
          "The number of shards must be from 1 to 65,536, but is " + count + ".");
    }
    return new Shards(count);
  }

  public int count() {
    return count;
  }

  /// The shard of a line, from 0.
  public int shardOf(String line) {
    return shardOf(line.getBytes(UTF_8));
  }

  public int shardOf(byte[] line) {
    return Sharder.shardOf(HASHER.hashBytesToLong(line), count);
  }

  /// Writes the lines, repeats included, to `shard-00000.txt` and so on in `folder`, which must be
  /// new or empty. It appears with all its files, or not at all.
  public List<Path> split(Lines lines, Path folder) {
    var target = folder.toAbsolutePath();
    var names =
        IntStream.range(0, count)
            .mapToObj(shard -> String.format(Locale.ROOT, "shard-%05d.txt", shard))
            .toList();
    var existing = target.toFile().list();
    if (Files.exists(target) && (existing == null || existing.length > 0)) {
      throw new BitsieveException(
          "Cannot write shards to " + folder + ": it is not an empty folder. Name a new one.");
    }
    try (var scratch = Scratch.createIn(requireNonNull(target.getParent()))) {
      var draft = Files.createDirectory(scratch.newFile());
      var files = new ArrayList<Path>();
      for (var name : names) {
        files.add(Files.createFile(draft.resolve(name)));
      }
      var resources =
          Resources.defaults().withMemory(Math.min(LineSets.DEFAULT_MEMORY, Heap.usable()));
      forEachBlock(lines, resources, (shard, text) -> append(files.get(shard), text));
      Files.move(draft, target, ATOMIC_MOVE);
    } catch (IOException e) {
      throw BitsieveException.cannot("write shards to " + folder, e);
    }
    return names.stream().map(folder::resolve).toList();
  }

  private static void append(Path file, byte[] text) {
    synchronized (file) {
      try {
        Files.write(file, text, APPEND);
      } catch (IOException e) {
        throw BitsieveException.cannot("write a shard", e);
      }
    }
  }

  /// Gives `sink` the lines in blocks, from as many threads as `resources` allows.
  public InputSummary forEachBlock(Lines lines, Resources resources, BlockSink sink) {
    var budget = Budget.of(resources);
    Supplier<Lines.Sink> routers =
        () ->
            new Lines.Sink() {
              private final LineBatch batch = new LineBatch();
              private final Sharder sharder =
                  new Sharder(
                      count,
                      budget.newBuffers(count, Budget.DISK_FRAME_BYTES),
                      (shard, frame, from, to, _) -> sink.accept(shard, asText(frame, from, to)));

              @Override
              public void accept(LineBlock block) {
                batch.forEachIn(block, LineHasher.of(HASHER), sharder::addAll);
              }

              @Override
              public void finish() {
                sharder.finish();
              }
            };
    return Job.call(
        "Sharding " + lines.name(),
        lines.extent().amount(),
        Unit.BYTES,
        job -> lines.read(job, budget.resources(), routers));
  }

  private static byte[] asText(byte[] frame, int from, int end) {
    var block = new LineBlock();
    block.reset(frame);
    for (int at = from; at < end; ) {
      int length = Records.length(frame, at);
      at += Records.prefix(length) + length;
      block.add(at - length, at);
    }
    var text = new byte[end - from + LineBlock.PADDING];
    return Arrays.copyOf(text, block.copyTo(text));
  }

  @Override
  public String toString() {
    return Quantities.count(count, "shard");
  }
}
