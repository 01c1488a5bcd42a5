package dev.bitsieve.spark;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.api.java.JavaPairRDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/// The rows of a result, each with a count, on their way back to the splits that hold them.
///
/// A block holds marks of one page of a split's rows. Sorted by page, they are read one page at a
/// time, whatever the size of the split.
final class Marks {
  private static final int PAGE_BITS = 18;
  private static final int PAGE_ROWS = 1 << PAGE_BITS;
  private static final int MARK_BYTES = Integer.BYTES + Long.BYTES;

  private Marks() {}

  /// Gives each of so many splits a partition with its own marks.
  static JavaPairRDD<Long, byte[]> sendBack(JavaPairRDD<Long, byte[]> marks, int splits) {
    return marks.repartitionAndSortWithinPartitions(
        new ByHighBits(splits, Notes.ROW_BITS - PAGE_BITS));
  }

  /// Takes places in ascending order.
  static final class Writer {
    private final Spool blocks = new Spool();
    private final ByteBuffer block = ByteBuffer.allocate(MARK_BYTES << 12);
    private long page;

    void add(long place, long count) {
      if (place >>> PAGE_BITS != page || !block.hasRemaining()) {
        flush();
        page = place >>> PAGE_BITS;
      }
      block.putInt((int) (place % PAGE_ROWS)).putLong(count);
    }

    private void flush() {
      if (block.position() > 0) {
        blocks.add(page, block.array(), 0, block.position());
        block.clear();
      }
    }

    Iterator<Tuple2<Long, byte[]>> finish() {
      flush();
      return blocks.keyed();
    }
  }

  /// Is asked about one split's rows in ascending order.
  static final class Reader {
    private final Iterator<Tuple2<Long, byte[]>> blocks;
    private final long[] counts = new long[PAGE_ROWS];
    private final long firstPlace;
    private @Nullable Tuple2<Long, byte[]> next;
    private long page = -1;

    Reader(long split, Iterator<Tuple2<Long, byte[]>> blocks) {
      this.blocks = blocks;
      firstPlace = split << Notes.ROW_BITS;
      next = blocks.hasNext() ? blocks.next() : null;
    }

    /// 0 if the row is not in the result.
    long countOf(long row) {
      if ((firstPlace + row) >>> PAGE_BITS != page) {
        turnTo((firstPlace + row) >>> PAGE_BITS);
      }
      return counts[(int) (row % PAGE_ROWS)];
    }

    private void turnTo(long wanted) {
      page = wanted;
      Arrays.fill(counts, 0);
      for (; next != null && next._1() == page; next = blocks.hasNext() ? blocks.next() : null) {
        for (var marks = ByteBuffer.wrap(next._2()); marks.hasRemaining(); ) {
          counts[marks.getInt()] = marks.getLong();
        }
      }
    }
  }
}
