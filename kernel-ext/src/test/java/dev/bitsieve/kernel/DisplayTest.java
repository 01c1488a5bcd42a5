package dev.bitsieve.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.LinePair;
import dev.bitsieve.input.Lines;
import dev.bitsieve.shard.LineSets;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import io.github.spencerpark.jupyter.kernel.display.Renderer;
import io.github.spencerpark.jupyter.kernel.display.mime.MIMEType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class DisplayTest {
  private static DisplayData render(Object value) {
    return new SafeRenderer(new Renderer()).render(value);
  }

  private static String html(Object value) {
    return (String) render(value).getData(MIMEType.TEXT_HTML);
  }

  private static String text(Object value) {
    return (String) render(value).getData(MIMEType.TEXT_PLAIN);
  }

  @Test
  void numbersAreExactOrReadableInACommaDecimalLocale() {
    var usual = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      var table =
          Table.create(
              LongColumn.create("n", (1L << 53) + 1, 1L << 32),
              DoubleColumn.create("p", 3e-9, 0.25));
      assertThat(List.of(html(table), text(table)))
          .allSatisfy(shown ->
              assertThat(shown)
                  .contains("9,007,199,254,740,993", "4,294,967,296", "3.00e-09", "0.2500"));
    } finally {
      Locale.setDefault(usual);
    }
  }

  @Test
  void usersTextStaysText() {
    var key = "<b>&\"中文";
    for (var value :
        List.of(
            BloomFilter.of(64, 2).explain(key),
            Table.create(StringColumn.create(key, key)),
            LineSets.distinct(Lines.of(List.of(key))).run())) {
      assertThat(html(value)).contains("&lt;b&gt;&amp;&quot;中文").doesNotContain("<b>");
    }
  }

  @Test
  void anUntrustedNotebookLosesNothing() {
    var data = render(Bitmap.ofSize(100));
    assertThat((String) data.getData(MIMEType.TEXT_HTML))
        .contains("alt=\"100 bits")
        .doesNotContain("<svg", "<style", "<script", "var(");
    assertThat(data.hasDataForType(MIMEType.IMAGE_PNG)).isTrue();
  }

  @Test
  void idsGetNoSeparators() {
    var table = Notebook.table("user_id, lines", List.of(List.of(1008, 2009)));
    assertThat(new TableDisplay(table).text()).contains("1008", "2,009");
  }

  @Test
  void largeValuesGetShortSummaries() {
    var full = Bitmap.unsigned32();
    full.addRange(0, 1L << 32);
    assertThat(html(full)).contains("4,294,967,296").hasSizeLessThan(400_000);
    assertThat(text(List.of(full, full))).hasSizeLessThan(200);
    assertThat(text(Collections.nCopies(1_000_000, "x"))).endsWith("1,000,000 in all]");
    assertThat(text(new long[] {1, 2})).isEqualTo("[1, 2]");
    assertThat(text(LineSets.distinct(LinePair.of(1_000_000, 0, 1).a()).run()))
        .contains("999,990 more")
        .hasSizeLessThan(1000);
    assertThat(text(Table.create(IntColumn.indexColumn("i", 1_000_000, 0))).lines())
        .hasSize(15)
        .contains("999999");
  }
}
