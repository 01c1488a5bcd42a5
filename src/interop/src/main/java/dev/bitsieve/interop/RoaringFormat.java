package dev.bitsieve.interop;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.IntegerReport;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.roaringbitmap.BitmapContainer;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RoaringBitmapWriter;

/// Roaring's portable format for 32-bit values, through the RoaringBitmap library.
public final class RoaringFormat {
  private static final int COOKIE = 12346;
  private static final int COOKIE_WITH_RUNS = 12347;
  private static final int CONTAINER_WORDS = 1024;

  /// Fewer values of a container are set sooner than all its words are copied. No two threads share
  /// a word.
  private static final int FEW_VALUES = 100;

  /// What the fullest bitmap takes of the heap.
  private static final long LARGEST_BYTES = 600_000_000;

  private RoaringFormat() {}

  /// Both cookies read as text (":0" and ";0"), so a byte that text lacks must follow them too.
  public static boolean recognises(Path file) {
    int length = (int) Math.min(64, file.toFile().length());
    if (length < 8) {
      return false;
    }
    var start = ForeignFile.start(file, length).order(ByteOrder.LITTLE_ENDIAN);
    return (start.getInt(0) == COOKIE || start.getShort(0) == COOKIE_WITH_RUNS)
        && IntStream.range(0, length).anyMatch(i -> start.get(i) < '\t');
  }

  /// A flat bitmap of all 2^32 values.
  public static Bitmap read(Path file) {
    var bitmap = Bitmap.unsigned32();
    new RoaringContainers(file)
        .forEach(
            Resources.defaults().threads(),
            () -> {
              var words = new long[CONTAINER_WORDS];
              return (container, high) -> {
                if (container.getCardinality() < FEW_VALUES) {
                  container.forEach(
                      (char) high, value -> bitmap.add(Integer.toUnsignedLong(value)));
                } else {
                  Arrays.fill(words, 0);
                  container.copyBitmapTo(words, 0);
                  bitmap.setWords(high * CONTAINER_WORDS, words);
                }
              };
            });
    return bitmap;
  }

  /// The file's values, held in their compressed form.
  public static Integers integers(Path path) {
    var roaring = new RoaringBitmap();
    new RoaringContainers(path)
        .forEach(1, () -> (container, high) -> roaring.append((char) high, container));
    return new RoaringIntegers(roaring, path.toString());
  }

  public static void write(Bitmap bitmap, Path file) {
    var roaring = new RoaringBitmap();
    int words = (int) (bitmap.bytes() / 8);
    for (int first = 0; first < words; first += CONTAINER_WORDS) {
      int count =
          (int) bitmap.count(64L * first, Math.min(bitmap.size(), 64L * (first + CONTAINER_WORDS)));
      if (count > 0) {
        var bits = new long[CONTAINER_WORDS];
        for (int i = 0; i < CONTAINER_WORDS && first + i < words; i++) {
          bits[i] = bitmap.word(first + i);
        }
        // Given no count, "repairing" also turns a sparse container into an array, as the format
        // demands.
        var container = new BitmapContainer(bits, -1).repairAfterLazy().runOptimize();
        roaring.append((char) (first / CONTAINER_WORDS), container);
      }
    }
    OutputFile.of(file, FileFormat.ROARING).write(out -> serialize(roaring, out));
  }

  /// Runs `sets` and writes its result, which is held in compressed form meanwhile. That takes up
  /// to half of the job's memory.
  public static IntegerReport write(IntegerSets sets, OutputStream out) {
    var writer = RoaringBitmapWriter.writer().constantMemory().runCompress(true).get();
    var collector =
        new Integers.Sink() {
          @Override
          public void values(int[] values, int count) {
            for (int i = 0; i < count; i++) {
              writer.add(values[i]);
            }
          }

          @Override
          public void range(long from, long to) {
            for (long value = from; value < to; value++) {
              writer.add((int) value);
            }
          }
        };
    var whole = sets.settings().resources();
    IntegerReport report;
    try {
      long forResult = Math.min(whole.memory() / 2, LARGEST_BYTES);
      report = sets.resources(whole.withMemory(whole.memory() - forResult)).writeTo(collector);
    } finally {
      sets.resources(whole);
    }
    try {
      serialize(writer.get(), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return report;
  }

  private static void serialize(RoaringBitmap roaring, OutputStream stream) throws IOException {
    var out = new DataOutputStream(new BufferedOutputStream(stream, 1 << 16));
    roaring.serialize(out);
    out.flush();
  }
}
