package dev.bitsieve.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bloom.FuseFilter;
import java.util.List;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;

class ColumnsTest {
  @Test
  void aMissingCellIsSkippedAndCounted() {
    var column = IntColumn.create("id", 5, 7).appendMissing();
    assertThat(Columns.integers(column).toArray()).containsExactly(5, 7);
    assertThat(Bitmap.ofSize(10).addAll(Columns.integers(column)).toString())
        .isEqualTo("id: 2 read; skipped 1 empty cell");
    assertThat(Columns.lines(column).toList()).containsExactly("5", "7");
    var filter = FuseFilter.of(Columns.keys(column), 1e-6);
    assertThat(List.of(filter.mightContain(7), filter.mightContain(Integer.MIN_VALUE)))
        .containsExactly(true, false);
  }

  @Test
  void aValueThatIsNoUnsignedIntegerIsAnError() {
    assertThat(Columns.integers(DoubleColumn.create("x", 4e9)).toArray())
        .containsExactly(4_000_000_000L);
    assertThatThrownBy(() -> Columns.integers(DoubleColumn.create("x", 1, 1.5)))
        .hasMessageContainingAll("Column x, row 1", "1.5");
    assertThatThrownBy(() -> Columns.integers(IntColumn.create("x", new int[] {-5})))
        .hasMessageContaining("-5");
  }
}
