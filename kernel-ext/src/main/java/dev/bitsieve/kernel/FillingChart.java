package dev.bitsieve.kernel;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.display.Charts;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.knowm.xchart.XYChart;

/// One filter's rate as its keys come in, on the curve of theory.
final class FillingChart {
  private static final int STEPS = 64;
  private static final int HEIGHT = 250;

  private FillingChart() {}

  /// Adds `keys` to the empty `filter`, and charts its way.
  static XYChart fill(BloomFilter filter, List<String> keys) {
    double[] added = stepsUpTo(keys.size());
    double[] own = new double[added.length];
    for (int step = 1; step < added.length; step++) {
      filter.addAll(Keys.of(keys.subList((int) added[step - 1], (int) added[step])));
      own[step] = filter.currentRate();
    }
    // The axis grows by doubling, so that it stands still while the point moves.
    long last = Math.max(4, 3 * filter.capacity() / 2);
    while (last < keys.size()) {
      last *= 2;
    }
    double[] counts = stepsUpTo(last);
    var chart = Charts.xy("", "keys added, n", "false positive rate", HEIGHT);
    chart.getStyler().setYAxisMin(0.0).setYAxisTickLabelsFormattingFunction(Quantities::rate);
    chart.getStyler().setXAxisTickLabelsFormattingFunction(n -> n % 1 == 0 ? Charts.tick(n) : " ");
    var theory =
        DoubleStream.of(counts).map(n -> BloomTheory.exactRate(filter.m(), (long) n, filter.k()));
    Charts.line(chart, "theory's mean", counts, theory.toArray(), 0);
    Charts.line(chart, "this filter so far", added, own, 1);
    double now = filter.currentRate();
    Charts.points(chart, "this filter now", new double[] {keys.size()}, new double[] {now}, 1);
    Charts.tip(
        chart,
        keys.size(),
        now,
        "n = " + Quantities.count(keys.size()) + ": " + Quantities.rate(now));
    return chart;
  }

  private static double[] stepsUpTo(long last) {
    return LongStream.rangeClosed(0, STEPS)
        .map(step -> last * step / STEPS)
        .distinct()
        .asDoubleStream()
        .toArray();
  }
}
