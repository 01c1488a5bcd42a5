package dev.bitsieve.spark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.shard.Shards;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// Shuffles keys together with where they came from, for a result that has an order.
///
/// Each row becomes a note: a line of two fields, its place and its key. The notes of a partition
/// arrive in their order, so the local engine can take them as rows, and those that it keeps say
/// which rows to write. A place is a split's index among those of all sides, and a row in it.
///
/// @param everyRow whether a row with no key gets a note too
record Notes(Task task, int partitions, boolean everyRow) implements Serializable {
  // Together these keep a place within the 18 digits of a plain number.
  static final int ROW_BITS = 37;
  private static final int SPLIT_BITS = 22;

  // A block's key is its partition, its split and a serial number.
  private static final int SERIAL_BITS = 26;

  /// Has one element in each partition: the notes of each side.
  JavaRDD<List<Spool>> shuffle(Driver driver, List<List<Split>> sides) {
    int sideCount = sides.size();
    int[] sideOf =
        IntStream.range(0, sideCount)
            .flatMap(side -> sides.get(side).stream().mapToInt(_ -> side))
            .toArray();
    if (sideOf.length > 1 << SPLIT_BITS) {
      throw new BitsieveException(
          "A result with an order may come from 4,194,304 files or splits, not "
              + sideOf.length
              + ". Join files, or raise spark.bitsieve.splitSize.");
    }
    return driver
        .numbered(sides.stream().flatMap(List::stream).toList())
        .flatMapToPair(split -> task.call(() -> take(split._1(), split._2())))
        .repartitionAndSortWithinPartitions(new ByHighBits(partitions, SPLIT_BITS + SERIAL_BITS))
        .mapPartitions(blocks -> {
          var notes = Stream.generate(Spool::new).limit(sideCount).toList();
          while (blocks.hasNext()) {
            var block = blocks.next();
            int split = (int) (block._1() >>> SERIAL_BITS) & ((1 << SPLIT_BITS) - 1);
            notes.get(sideOf[split]).add(0, block._2());
          }
          return List.of(notes).iterator();
        });
  }

  static Lines places(Spool notes) {
    return notes.lines().field(1);
  }

  static List<Lines> keys(List<Spool> sides) {
    return sides.stream().map(notes -> notes.lines().field(2)).toList();
  }

  private Iterator<Tuple2<Long, byte[]>> take(long index, Split split) {
    var blocks = new Spool();
    var serials = new int[partitions];
    var notes =
        new Buckets(
            partitions,
            task,
            (block, partition) -> {
              long sender = ((long) partition << SPLIT_BITS) | index;
              blocks.add((sender << SERIAL_BITS) | serials[partition]++, block);
            });
    task.read(
        split.keys(task.hadoop()).withRows(),
        block -> note(block, index, split.ofIntegers(), notes));
    notes.finish();
    return blocks.keyed();
  }

  private void note(LineBlock block, long split, boolean ofIntegers, Buckets notes) {
    var shards = Shards.of(partitions);
    long first = (split << ROW_BITS) + block.firstRow();
    for (int row = 0, line = 0; row < block.rows().count(); row++) {
      byte[] place = Long.toString(first + row).getBytes(US_ASCII);
      if (line < block.count() && block.rowOf(line) == row) {
        if (ofIntegers) {
          requireOneValue(block, line);
        }
        byte[] key = Arrays.copyOfRange(block.bytes(), block.start(line), block.end(line));
        notes.add(shards.shardOf(key), noteOf(place, key));
        line++;
      } else if (everyRow) {
        notes.add(
            shards.shardOf(place),
            ByteBuffer.allocate(place.length + 1).put(place).put((byte) '\n').flip());
      }
    }
  }

  private static void requireOneValue(LineBlock block, int line) {
    if (block.plainNumber(line) < 0
        || (line + 1 < block.count() && block.rowOf(line + 1) == block.rowOf(line))) {
      throw new BitsieveException(
          block.place(line)
              + " holds a range or several values. On Spark, rows and ordered values need one value a row in every input: write that input out with 'ints distinct' first.");
    }
  }

  /// The key follows a colon, since it may be empty, and is escaped so that it stays one field.
  private static ByteBuffer noteOf(byte[] place, byte[] key) {
    var note =
        ByteBuffer.allocate(place.length + 2 * key.length + 3)
            .put(place)
            .put((byte) ' ')
            .put((byte) ':');
    for (byte b : key) {
      switch (b) {
        case ' ', '\t', '\r', '\n', '\\' -> note.put((byte) '\\').put((byte) (b ^ 0x40));
        default -> note.put(b);
      }
    }
    return note.put((byte) '\n').flip();
  }
}
