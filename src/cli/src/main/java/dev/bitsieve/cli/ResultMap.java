package dev.bitsieve.cli;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.BitmapView;
import dev.bitsieve.bitmap.IntegerReport;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.display.Cards;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import java.nio.file.Path;

/// `ints -o map.png`: the result as a bitmap's picture.
final class ResultMap implements Integers.Sink {
  private static final long BITMAP_BYTES = Integers.RANGE / 8;

  /// For the picture, and the least that the job needs.
  private static final long SPARE_BYTES = 64 << 20;

  private final Bitmap result = Bitmap.unsigned32();

  private ResultMap() {}

  /// Addresses get the whole Hilbert map, and other values the range that they use.
  static IntegerReport write(IntegerSets job, boolean asAddresses, Path file) {
    var output = OutputFile.of(file, FileFormat.PNG);
    var resources = job.settings().resources();
    resources.require(BITMAP_BYTES + SPARE_BYTES, "A map of the result");
    var map = new ResultMap();
    var report =
        job.resources(resources.withMemory(resources.memory() - BITMAP_BYTES)).writeTo(map);
    var view = asAddresses ? map.result.view().hilbert().ipv4() : map.usedRange();
    output.write(out -> out.write(Cards.picture(view).png()));
    return report;
  }

  private BitmapView usedRange() {
    long from = result.min().orElse(0) & -Long.SIZE;
    return result.view(from, (result.max().orElse(Integers.RANGE - 1) | (Long.SIZE - 1)) + 1);
  }

  @Override
  public void values(int[] values, int count) {
    for (int i = 0; i < count; i++) {
      result.add(Integer.toUnsignedLong(values[i]));
    }
  }

  @Override
  public void range(long from, long to) {
    result.addRange(from, to);
  }
}
