package dev.bitsieve.spark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Stream;
import org.apache.commons.lang3.stream.Streams;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/// Merges the partitions' counts into one file of the most frequent keys. A line is a count, a tab
/// and a key, with a character for each byte.
final class MostFrequent implements Comparator<String>, Serializable {
  private static final long serialVersionUID = 1;

  private MostFrequent() {}

  /// @param asBlocks whether each line is a block, since keys may hold line breaks
  static JavaRDD<PartFile> of(JavaRDD<PartFile> parts, boolean asBlocks, long top) {
    return parts
        .flatMapToPair(
            part -> lines(part.bytes(), asBlocks).map(line -> new Tuple2<>(line, true)).iterator())
        .repartitionAndSortWithinPartitions(new HashPartitioner(1), new MostFrequent())
        .keys()
        .mapPartitions(lines -> {
          var text = new Spool();
          long count = 0;
          for (; count < top && lines.hasNext(); count++) {
            text.add(0, (lines.next() + "\n").getBytes(ISO_8859_1));
          }
          return List.of(new PartFile("", count, text)).iterator();
        });
  }

  private static Stream<String> lines(Spool text, boolean asBlocks) {
    return asBlocks
        ? Streams.of(text.keyed())
            .map(block -> new String(block._2(), 0, block._2().length - 1, ISO_8859_1))
        : new Scanner(text.input(), ISO_8859_1).useDelimiter("\n").tokens();
  }

  static long countOf(String line) {
    return Long.parseLong(line, 0, line.indexOf('\t'), 10);
  }

  @Override
  public int compare(String a, String b) {
    int byCount = Long.compare(countOf(b), countOf(a));
    return byCount != 0 ? byCount : a.compareTo(b);
  }
}
