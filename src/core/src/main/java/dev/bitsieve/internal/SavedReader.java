package dev.bitsieve.internal;

import static dev.bitsieve.internal.SavedWriter.BLOCK_WORDS;
import static java.nio.file.StandardOpenOption.READ;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.support.Pieces;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/// Reads the format of docs/file-formats.md. The whole file is checked before any of it is
/// believed.
public final class SavedReader {
  private final Path file;
  private final FileChannel channel;
  private final ByteBuffer buffer =
      ByteBuffer.allocate(8 * BLOCK_WORDS).order(ByteOrder.LITTLE_ENDIAN);
  private long remaining;
  private long version;

  private SavedReader(Path file, FileChannel channel) throws IOException {
    this.file = file;
    this.channel = channel;
    remaining = channel.size();
  }

  /// Whether `file` starts as a saved file does.
  public static boolean recognises(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      return false;
    }
    try (var in = Files.newInputStream(file)) {
      return Bytes.getLong(Arrays.copyOf(in.readNBytes(8), 8), 0) == SavedWriter.MAGIC;
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + file, e);
    }
  }

  public static <T> T load(Path file, Function<SavedReader, T> content) {
    if (!recognises(file)) {
      throw new BitsieveException(
          file
              + " is not a file that bitsieve saved: it must be a regular file that starts with BSIEVE.");
    }
    try (var channel = FileChannel.open(file, READ)) {
      var reader = new SavedReader(file, channel);
      reader.verify();
      T loaded = content.apply(reader);
      reader.require(reader.remaining == 0, "it has bytes after its content");
      return loaded;
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + file, e);
    }
  }

  private void verify() throws IOException {
    long length = remaining;
    var checksum = new CRC32C();
    new Pieces(length - 8, buffer.capacity()).forEach((_, count) -> checksum.update(read(count)));
    require(
        number() == checksum.getValue(), "its checksum is wrong, so it was changed or cut short");
    channel.position(8);
    remaining = length - 16;
    version = number("format version", 1, Long.MAX_VALUE);
    if (version > SavedWriter.VERSION) {
      throw new BitsieveException(
          "%s has format version %d, but this bitsieve reads up to version %d. Upgrade bitsieve."
              .formatted(file, version, SavedWriter.VERSION));
    }
  }

  /// Reads a kind, which must be among those that are `wanted`, such as "a filter".
  public SavedKind kind(String wanted, Predicate<SavedKind> isWanted) {
    long code = number();
    var kind =
        Arrays.stream(SavedKind.values())
            .filter(known -> known.code == code)
            .findAny()
            .orElseThrow(() -> damaged("its kind, " + code + ", is unknown"));
    if (!isWanted.test(kind)) {
      throw new BitsieveException("%s holds the kind '%s', not %s.".formatted(file, kind, wanted));
    }
    return kind;
  }

  public long number() {
    return read(Long.BYTES).getLong();
  }

  public long number(String name, long min, long max) {
    long value = number();
    require(value >= min && value <= max, "its " + name + ", " + value + ", is impossible");
    return value;
  }

  /// A set of flags that files have had since version `since`. Ignoring one that is not `known`
  /// could give wrong answers.
  public long flags(String name, int since, long known) {
    long flags = version < since ? 0 : number();
    if ((flags & ~known) != 0) {
      throw new BitsieveException(
          "%s records a %s that this bitsieve does not know (flags 0x%x). Upgrade bitsieve."
              .formatted(file, name, flags & ~known));
    }
    return flags;
  }

  /// A number of things that each take `bitsEach` bits of the words that follow.
  public long cells(String name, long min, long max, int bitsEach) {
    // Even an empty block takes four bytes, which bounds what the rest of the file can hold.
    long blocks = Math.min(remaining / 4, Integer.MAX_VALUE);
    return number(name, min, Math.min(max, blocks * BLOCK_WORDS * 64 / bitsEach));
  }

  public byte[] bytes() {
    var bytes = new byte[(int) number("key length", 0, Math.min(remaining, Integer.MAX_VALUE - 8))];
    new Pieces(bytes.length, buffer.capacity())
        .forEach((from, count) -> read(count).get(bytes, (int) from, count));
    return bytes;
  }

  /// Fills `words`, in which only the first `bits` bits may be set.
  public void words(long[] words, long bits) {
    words(MemorySegment.ofArray(words));
    require(bits % 64 == 0 || words[words.length - 1] >>> bits == 0, "it has bits past its size");
  }

  /// Fills `words`, which are all zero.
  public void words(MemorySegment words) {
    var block = new long[BLOCK_WORDS];
    new Pieces(words.byteSize() / 8, BLOCK_WORDS)
        .forEach((from, length) -> {
          int changes = read(4).getInt();
          if (changes == SavedWriter.DENSE) {
            read(8 * length).asLongBuffer().get(block, 0, length);
          } else if (changes != 0) {
            readChanges(changes, block, length);
          }
          MemorySegment.copy(
              block, 0, words, ValueLayout.JAVA_LONG, 8 * from, changes == 0 ? 0 : length);
        });
  }

  private void readChanges(int changes, long[] block, int length) {
    require(changes > 0 && changes < 2 * length, "a block has an impossible length");
    Arrays.fill(block, 0);
    var places = read(4 * changes);
    while (places.hasRemaining()) {
      int place = places.getInt();
      require(place >= 0 && place < 64 * length, "a block names a bit outside it");
      block[place >>> 6] ^= -1L << place;
    }
    for (int i = 1; i < length; i++) {
      block[i] ^= block[i - 1] >> 63;
    }
  }

  public void require(boolean holds, String problem) {
    if (!holds) {
      throw damaged(problem);
    }
  }

  private BitsieveException damaged(String problem) {
    return new BitsieveException(
        file + " is damaged: " + problem + ". Get another copy, or build it again.");
  }

  private ByteBuffer read(int count) {
    require(count <= remaining, "it is cut short");
    remaining -= count;
    buffer.clear().limit(count);
    try {
      while (buffer.hasRemaining()) {
        require(channel.read(buffer) >= 0, "it is cut short");
      }
    } catch (IOException e) {
      throw BitsieveException.cannot("read " + file, e);
    }
    return buffer.flip();
  }
}
