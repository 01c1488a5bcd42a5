package dev.bitsieve.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.input.Integers;
import java.awt.Color;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
  private static Picture pictureOf(Object value) {
    return Cards.of(value).orElseThrow().parts().stream()
        .filter(Picture.class::isInstance)
        .map(Picture.class::cast)
        .findFirst()
        .orElseThrow();
  }

  private static long pixels(Picture picture, Color colour) {
    var image = picture.image();
    return IntStream.of(
            image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .filter(rgb -> rgb == colour.getRGB())
        .count();
  }

  @Test
  void aHilbertCurveVisitsEveryCellByUnitSteps() {
    var points =
        IntStream.range(0, 1024).mapToObj(step -> DensityMap.onHilbertCurve(step, 32)).toList();
    assertThat(points).doesNotHaveDuplicates().allMatch(at -> Math.max(at.x, at.y) < 32);
    assertThat(IntStream.range(1, 1024))
        .allMatch(i -> points.get(i).distance(points.get(i - 1)) == 1);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 100, 513, 70_001, 1L << 32})
  void oneBitShowsAtEverySize(long size) {
    var bitmap = Bitmap.ofSize(size);
    long empty = pixels(pictureOf(bitmap), Palette.CLEAR_BIT);
    bitmap.add(size - 1);
    assertThat(pixels(pictureOf(bitmap), Palette.CLEAR_BIT)).isLessThan(empty);
    assertThat(pixels(pictureOf(bitmap.view().hilbert().mark(0)), Palette.MARK)).isPositive();
  }

  @Test
  void fullSizePicturesAreSmall() {
    var counts = CountingBitmap.unsigned32();
    counts.addAll(Integers.uniform(20_000_000, 1));
    assertThat(pictureOf(counts).png().length).isLessThan(300_000);
    assertThat(pictureOf(counts.seenExactly(1)).png().length).isLessThan(300_000);
  }

  @Test
  void anOverfullFilterSaysSo() {
    var filter = CountingBloomFilter.forCapacity(10, 0.01);
    filter.addAll(Keys.range(0, 500));
    assertThat(Cards.of(filter).orElseThrow().toString()).contains("Overfull: it suits 10 keys");
    assertThat(pixels(pictureOf(filter.explain(3)), Palette.MARK)).isPositive();
  }
}
