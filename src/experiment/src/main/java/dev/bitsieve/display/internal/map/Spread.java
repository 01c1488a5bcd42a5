package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import dev.bitsieve.job.Quantities;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/// How the densities of a rung's cells vary, beside the binomial law that they would follow if the
/// same number of places were used at random.
public final class Spread {
  private static final int MAX_BINS = 31;

  private final String group;
  private final double density;
  private final int size;
  private final long[] counts;
  private final BinomialDistribution chance;

  /// Compares groups of `cellsEach` cells, leaving out a short one at the end.
  Spread(Rung rung, int cellsEach, String group) {
    this.group = group;
    density = rung.density(0, rung.cells);
    size = Math.toIntExact(rung.perCell * cellsEach);
    counts =
        IntStream.range(0, (int) (rung.places.length() / size))
            .mapToLong(i -> rung.used(i * cellsEach, (i + 1) * cellsEach))
            .toArray();
    chance = BinomialDistribution.of(size, LongStream.of(counts).average().orElse(0) / size);
  }

  /// Their standard deviation over that of chance.
  double ratio() {
    double mean = chance.getMean();
    double squares = LongStream.of(counts).mapToDouble(n -> Math.pow((double) n - mean, 2)).sum();
    return Math.sqrt(squares / (counts.length - 1) / chance.getVariance());
  }

  /// The margin is four standard errors of the ratio, and at least a tenth.
  String verdict() {
    if (density == 0 || density == 1) {
      return density == 0 ? "empty" : "full";
    }
    double used = Math.min(chance.getMean(), size - chance.getMean()) * counts.length;
    if (used < 10) {
      return "too few to judge";
    }
    if (Math.abs(ratio() - 1) <= Math.max(0.1, 4 / Math.sqrt(2.0 * counts.length))) {
      return "as even as chance";
    }
    return ratio() < 1
        ? "more even than chance"
        : "clumped: %s× chance's spread".formatted(rounded(ratio(), 2));
  }

  void draw(Pen pen, Rectangle2D box) {
    pen.text(pen.fit(verdict(), box.getWidth() + 10), box.getX(), box.getY() - 6);
    if (chance.getVariance() == 0) {
      return;
    }
    var seen = LongStream.of(counts).summaryStatistics();
    double reach = 3.5 * Math.sqrt(chance.getVariance());
    int low = (int) Math.min(seen.getMin(), Math.max(0, (long) (chance.getMean() - reach)));
    int high = (int) Math.max(seen.getMax(), Math.min(size, (long) (chance.getMean() + reach)));
    int each = Math.ceilDiv(high - low + 1, MAX_BINS);
    double[] measured = new double[Math.ceilDiv(high - low + 1, each)];
    LongStream.of(counts).forEach(count -> measured[(int) (count - low) / each]++);
    double[] expected = new double[measured.length];
    Arrays.setAll(
        expected,
        bin ->
            counts.length * chance.probability(low + bin * each - 1, low + (bin + 1) * each - 1));
    drawBins(pen, box, measured, expected);
    var small = pen.faint().sized(9.5);
    int digits = 2 + (int) Math.log10((double) high / Math.max(1, high - low));
    double end = small.text(percent(low, digits), box.getX(), box.getMaxY() + 12);
    small.ending(percent(high, digits), box.getMaxX(), box.getMaxY() + 12);
    double start = box.getMaxX() - small.width(percent(high, digits));
    small.sized(9).centred("density of a " + group, (end + start) / 2, box.getMaxY() + 12);
  }

  private static void drawBins(Pen pen, Rectangle2D box, double[] measured, double[] expected) {
    double tallest = 0;
    for (int bin = 0; bin < measured.length; bin++) {
      tallest = Math.max(tallest, Math.max(measured[bin], expected[bin]));
    }
    double width = box.getWidth() / measured.length;
    var steps = new Path2D.Double();
    steps.moveTo(box.getX(), box.getMaxY());
    for (int bin = 0; bin < measured.length; bin++) {
      double x = box.getX() + bin * width;
      double height =
          measured[bin] == 0 ? 0 : Math.max(2, box.getHeight() * measured[bin] / tallest);
      pen.in(Palette.BAR).tile(Pen.box(x, box.getMaxY() - height, width - 0.5, height));
      double y = box.getMaxY() - box.getHeight() * expected[bin] / tallest;
      steps.lineTo(x, y);
      steps.lineTo(x + width, y);
    }
    pen.stroke(steps, 0.9);
  }

  /// Says what the bars and the line are.
  static void drawKey(Pen pen, double x, double y) {
    var small = pen.sized(10);
    pen.in(Palette.BAR).tile(Pen.box(x, y - 9, 10, 10));
    double end = small.text("measured", x + 14, y) + 10;
    pen.line(end, y - 4, end + 12, y - 4);
    small.text("by chance", end + 16, y);
  }

  private String percent(int count, int digits) {
    return count > 0 && count < 1e-5 * size
        ? Quantities.count(count)
        : rounded(100.0 * count / size, digits) + "%";
  }

  private static String rounded(double value, int digits) {
    return new BigDecimal(value, new MathContext(digits)).stripTrailingZeros().toPlainString();
  }
}
