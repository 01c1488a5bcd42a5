package dev.bitsieve.spark;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// A result that has not been computed yet. Each of its methods runs a Spark job.
public final class SparkResult {
  /// Blocks of whole lines, each without its last LF.
  private final JavaRDD<byte[]> blocks;

  SparkResult(JavaRDD<byte[]> blocks) {
    this.blocks = blocks;
  }

  public long count() {
    return blocks.map(SparkResult::linesIn).fold(0L, Long::sum);
  }

  /// Writes part files to `folder`, which must not exist yet, and returns the number of lines.
  public long writeTo(String folder) {
    // Spark applies a final stage's accumulator once for each partition, even if a task is retried.
    var count = blocks.context().longAccumulator();
    blocks
        .mapToPair(
            block -> {
              count.add(linesIn(block));
              return new Tuple2<>(NullWritable.get(), new Text(block));
            })
        .saveAsNewAPIHadoopFile(
            folder,
            NullWritable.class,
            Text.class,
            TextOutputFormat.class,
            blocks.context().hadoopConfiguration());
    return count.sum();
  }

  private static long linesIn(byte[] block) {
    int lines = 1;
    for (byte b : block) {
      lines += b == '\n' ? 1 : 0;
    }
    return lines;
  }
}
