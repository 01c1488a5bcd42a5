package dev.bitsieve.bench;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.input.Integers;
import dev.bitsieve.interop.RoaringFormat;
import dev.bitsieve.job.Quantities;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.roaringbitmap.RoaringBitmap;

/// Reading a file of Roaring's format: ours into 512 MiB of flat bits, and Roaring's into its own.
final class RoaringBenchmark {
  private RoaringBenchmark() {}

  static void read() throws Exception {
    race("dense containers", 1_000_000_000);
    race("sorted arrays", 200_000_000);
    race("sorted arrays", 1_000_000);
  }

  private static void race(String containers, long values) throws Exception {
    try (var bench = new Workbench()) {
      var file = bench.file("values.roaring");
      var bitmap = Bitmap.unsigned32();
      bitmap.addAll(Integers.uniform(values, 1));
      RoaringFormat.write(bitmap, file);
      new Race("Read " + Quantities.bytes(Files.size(file)) + " of " + containers, 0)
          .add("bitsieve", clock -> clock.time(() -> RoaringFormat.read(file)).count())
          .add("Roaring", clock -> clock.time(() -> mapped(file)).getLongCardinality())
          .add(
              "Roaring, which then checks it as we do",
              clock -> clock.time(() -> checked(mapped(file))).getLongCardinality())
          .run(1, 5);
    }
  }

  /// The quickest of its ways to read.
  private static RoaringBitmap mapped(Path file) throws IOException {
    try (var channel = FileChannel.open(file)) {
      var roaring = new RoaringBitmap();
      roaring.deserialize(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
      return roaring;
    }
  }

  private static RoaringBitmap checked(RoaringBitmap roaring) {
    if (!roaring.validate()) {
      throw new IllegalStateException("Roaring refuses the file");
    }
    return roaring;
  }
}
