package dev.bitsieve.shard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.util.Objects.requireNonNull;

import dev.bitsieve.engine.hash.TextSharding;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// The shard step by itself: sends each line to one of a number of shards by its hash, so that
/// equal lines always meet. A key's shard is the same in every run and on every machine.
public final class Shards {
  private static final int MAX_SHARDS = 1 << 16;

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
    return TextSharding.shardOf(line, count);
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
      forEachBlock(
          lines, LineSets.defaultResources(), (shard, text) -> append(files.get(shard), text));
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
    return TextSharding.forEachBlock(
        lines, count, resources, (text, shard) -> sink.accept(shard, text));
  }

  @Override
  public String toString() {
    return Quantities.count(count, "shard");
  }
}
