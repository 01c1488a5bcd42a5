package dev.bitsieve.display;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.display.internal.map.DensityScale;
import dev.bitsieve.display.internal.map.HilbertMap;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.shard.LineSets;
import dev.bitsieve.sweep.Sweep;
import java.awt.Color;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.knowm.xchart.internal.chartpart.IChart;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

class PicturesTest {
  private static Picture pictureOf(Object value) {
    return Cards.picture(value);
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
    var points = IntStream.range(0, 1024).mapToObj(step -> HilbertMap.onCurve(step, 32)).toList();
    assertThat(points).doesNotHaveDuplicates().allMatch(at -> Math.max(at.x, at.y) < 32);
    assertThat(IntStream.range(1, 1024))
        .allMatch(i -> points.get(i).distance(points.get(i - 1)) == 1);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 100, 513, 8193, 70_001, 1L << 32})
  void oneBitShowsAtEverySize(long size) {
    var bitmap = Bitmap.ofSize(size);
    long empty = pixels(pictureOf(bitmap), Palette.SET_BIT);
    bitmap.add(size - 1);
    assertThat(pixels(pictureOf(bitmap), Palette.SET_BIT) - empty)
        .as("a numbered square")
        .isGreaterThan(700);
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
    assertThat(pixels(pictureOf(filter.explain(3)), Palette.GOOD)).isPositive();
  }

  private static Bitmap randomBits(int size, double density, long seed) {
    var random = new Random(seed);
    var bitmap = Bitmap.ofSize(size);
    IntStream.range(0, size).filter(_ -> random.nextDouble() < density).forEach(bitmap::add);
    return bitmap;
  }

  @Test
  void aSparseSetNeverLooksDense() {
    var sparse = pictureOf(randomBits(1 << 23, 0.01, 1));
    var dense = pictureOf(randomBits(1 << 23, 0.93, 1));
    assertThat(pixels(sparse, DensityScale.colour(0.01)))
        .isGreaterThan(20 * pixels(dense, DensityScale.colour(0.01)));
    assertThat(pixels(dense, DensityScale.colour(0.93)))
        .isGreaterThan(20 * pixels(sparse, DensityScale.colour(0.93)));
    assertThat(
            DoubleStream.of(0, 1e-6, 1e-4, 0.01, 0.1, 0.5, 0.93, 1).mapToObj(DensityScale::colour))
        .doesNotHaveDuplicates();
  }

  @Test
  void theSpreadTellsChanceFromPattern() {
    assertThat(pictureOf(randomBits(1 << 20, 0.3, 1)).description()).contains("as even as chance");
    var pattern = Bitmap.ofSize(1 << 20);
    IntStream.range(0, 1 << 18).forEach(i -> pattern.add(4L * i));
    assertThat(pictureOf(pattern).description()).contains("more even than chance");
    pattern.addRange(0, 1 << 18);
    assertThat(pictureOf(pattern).description()).contains("clumped");
  }

  @ParameterizedTest
  @ValueSource(ints = {70, 100_003})
  void anOverlayCountsEachRegionOfItsRange(int size) {
    var a = randomBits(size, 0.4, 1);
    var b = randomBits(size + 9, 0.2, 2);
    var regions =
        IntStream.range(5, size - 1)
            .boxed()
            .collect(groupingBy(v -> "" + a.contains(v) + b.contains(v), counting()));
    assertThat(Cards.of(a.view(5, size - 1).overlay(b)).orElseThrow().toString())
        .contains(
            "Only in A: " + Quantities.count(regions.get("truefalse")),
            "Only in B: " + Quantities.count(regions.get("falsetrue")),
            "In both: " + Quantities.count(regions.get("truetrue")));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> b.view().overlay(a))
        .withMessageContaining("view(from, to)");
  }

  @Test
  void eachPartHasItsOwnColour() {
    var view = randomBits(300, 1, 1).view().part("a", 0, 50).part("b", 50, 150);
    var picture = pictureOf(view);
    assertThat(
            (double) pixels(picture, Palette.part(1)) / (double) pixels(picture, Palette.part(0)))
        .isBetween(1.6, 2.2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> view.part("c", 149, 160))
        .withMessageContaining("overlaps b");
  }

  @Test
  void aCountingBitmapIsCountedInAnyRange() {
    var random = new Random(1);
    var counts = CountingBitmap.ofSize(200);
    random.longs(300, 0, 200).forEach(counts::add);
    for (int from = 0; from <= 200; from += 4) {
      for (int to = from; to <= 200; to++) {
        long[] seen = new long[4];
        IntStream.range(from, to).forEach(value -> seen[counts.countOf(value)]++);
        assertThat(counts.histogram(from, to))
            .isEqualTo(new CountingBitmap.Histogram(seen[0], seen[1], seen[2], seen[3]));
      }
    }
  }

  @Test
  void aPngIsTrueToItsPicture() throws IOException {
    var picture = pictureOf(randomBits(1 << 20, 0.05, 1));
    var read = ImageIO.read(new ByteArrayInputStream(picture.png()));
    int worst = 0;
    for (int y = 0; y < read.getHeight(); y++) {
      for (int x = 0; x < read.getWidth(); x++) {
        worst =
            Math.max(
                worst,
                Math.abs((read.getRGB(x, y) & 0xFF) - (picture.image().getRGB(x, y) & 0xFF)));
      }
    }
    assertThat(worst).isLessThanOrEqualTo(15);
  }

  @Test
  void aTipLiesOverItsPoint() {
    var table =
        Table.create(IntColumn.create("k", 1, 10, 1000), DoubleColumn.create("rate", 0.5, 0, 1e-4));
    var picture = Charts.picture(Plot.of("Rates", table).points("rate").logX().logY());
    assertThat(picture.tips())
        .extracting(Picture.Tip::text)
        .containsExactly("k: 1\nrate: 0.5", "k: 1000\nrate: 1e-4");
    assertThat(picture.tips())
        .allMatch(tip ->
            picture.image().getRGB((int) tip.area().getCenterX(), (int) tip.area().getCenterY())
                == Palette.series(0).getRGB());
    var sweep = Sweep.bloom().k("1..3").bitsPerKey(4).n(1000).run().card();
    var chart = sweep.parts().stream().filter(IChart.class::isInstance).findFirst().orElseThrow();
    assertThat(Charts.picture((IChart) chart).tips().getLast().text())
        .contains("k = 3", "measured", "95% interval");
  }

  @ParameterizedTest
  @CsvSource({"200000, 10M, 1G", "20000, 1M, 1G", "20000, 100M, 1G", "200000, 2M, 2M"})
  void theWayOfLinesAccountsForEachOnce(int small, String memory, String scratch) {
    var a = IntStream.range(0, small).mapToObj(i -> "line " + (i + 199_000)).toList();
    var b = IntStream.range(0, 200_000).mapToObj(i -> "line " + i).toList();
    var report =
        LineSets.intersect(Lines.of(a), Lines.of(b))
            .memory(memory)
            .scratchLimit(Quantities.parseBytes(scratch))
            .run();
    var flow = report.flow();
    assertThat(flow.screenedOut() + flow.joined()).isEqualTo(a.size() + b.size());
    assertThat(flow.joined()).isGreaterThanOrEqualTo(2 * report.count());
    // A screen may keep the last of several passes in memory.
    long most = report.levels() > 0 ? flow.joined() : 0;
    assertThat(flow.spilled()).isBetween(most * (report.passes() - 1) / report.passes(), most);
    assertThat(pictureOf(Way.of(report)).description()).contains("Kept: 1,000 lines");
  }
}
