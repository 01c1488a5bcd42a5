package dev.bitsieve.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.shard.LineSets;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// An operation whose result has the order of its first side. [Notes] find the rows, [Marks] go
/// back to their splits, and each split is read a second time.
///
/// @param everyRow whether it asks for rows, and not for each key's first appearance
/// @param copiesRows whether it writes rows, as it also does where they are their own keys
record OrderedJob(
    Task task, Operation operation, long leastCount, boolean everyRow, boolean copiesRows)
    implements Serializable {
  private static final byte[] LINE_END = {'\n'};

  /// The jobs on keys alone, which is enough to count an overlap.
  JavaRDD<Partition> partitions(Driver driver, List<List<Split>> sides) {
    return notes(driver, sides).map(notes -> new Partition(job(operation, notes)));
  }

  /// A file for each split of the first side, in their order. Each count is a block of its own.
  JavaRDD<PartFile> parts(Driver driver, List<List<Split>> sides) {
    var marks = notes(driver, sides).flatMapToPair(notes -> task.call(() -> mark(notes)));
    var first = driver.numbered(sides.getFirst());
    return first.zipPartitions(
        Marks.sendBack(marks, first.getNumPartitions()),
        (split, own) -> {
          if (!split.hasNext()) {
            return List.of(new PartFile("", 0, new Spool())).iterator();
          }
          var numbered = split.next();
          return List.of(
                  task.call(() -> write(numbered._2(), new Marks.Reader(numbered._1(), own))))
              .iterator();
        });
  }

  private JavaRDD<List<Spool>> notes(Driver driver, List<List<Split>> sides) {
    int partitions =
        driver.partitionsFor(sides.stream().mapToLong(Driver::bytes).max().orElseThrow());
    return new Notes(task, partitions, everyRow).shuffle(driver, sides);
  }

  private LineSets job(Operation rule, List<Spool> notes) {
    return LineSets.of(rule, Notes.keys(notes)).settings(task.settings());
  }

  private static Spool resultOf(LineSets job) {
    var result = new Spool();
    job.writeTo(result.output());
    return result;
  }

  private Iterator<Tuple2<Long, byte[]>> mark(List<Spool> notes) {
    var kept =
        operation == Operation.COUNTS ? notes.getFirst() : resultOf(job(operation, notes).rows());
    kept = everyRow ? kept : resultOf(job(Operation.DISTINCT, List.of(kept)).rows());
    LongSupplier counts = operation == Operation.COUNTS ? countsInOrder(notes) : () -> 1;
    var marks = new Marks.Writer();
    task.read(
        Notes.places(kept),
        places -> {
          for (int line = 0; line < places.count(); line++) {
            long count = counts.getAsLong();
            if (count >= leastCount) {
              marks.add(places.plainNumber(line), count);
            }
          }
        });
    return marks.finish();
  }

  private LongSupplier countsInOrder(List<Spool> notes) {
    var counted = resultOf(job(Operation.COUNTS, notes).ordered());
    var lines = new Scanner(counted.input(), ISO_8859_1).useDelimiter("\n");
    return () -> MostFrequent.countOf(lines.next());
  }

  private PartFile write(Split split, Marks.Reader marks) {
    var lines = split.keys(task.hadoop()).withRows();
    var text = new Spool();
    var format = FileFormat.TEXT;
    if (copiesRows) {
      var shape = lines.shape();
      format = shape.format();
      text.add(0, shape.headerBytes());
    }
    var count = new LongAdder();
    task.read(copiesRows ? lines.rowsOnly() : lines, block -> count.add(copy(block, marks, text)));
    split.file().requireUnchanged(task.hadoop());
    return new PartFile(format == FileFormat.TEXT ? "" : format.usualEnding(), count.sum(), text);
  }

  private int copy(LineBlock block, Marks.Reader marks, Spool text) {
    var shown = copiesRows ? block.rows() : block.written();
    long first = block.firstRow();
    int copied = 0;
    for (int line = 0; line < shown.count(); line++) {
      long count = marks.countOf(first + (copiesRows ? line : block.rowOf(line)));
      if (count == 0) {
        continue;
      }
      copied++;
      shown.spell(line);
      if (operation == Operation.COUNTS) {
        var key = new String(shown.bytes(), shown.start(line), shown.length(line), ISO_8859_1);
        text.add(0, (count + "\t" + key + "\n").getBytes(ISO_8859_1));
      } else {
        text.add(0, shown.bytes(), shown.start(line), shown.length(line));
        if (!copiesRows || !isEnded(shown, line)) {
          text.add(0, LINE_END);
        }
      }
    }
    return copied;
  }

  private static boolean isEnded(LineBlock rows, int row) {
    byte last = rows.length(row) == 0 ? 0 : rows.bytes()[rows.end(row) - 1];
    return last == '\n' || last == '\r';
  }
}
