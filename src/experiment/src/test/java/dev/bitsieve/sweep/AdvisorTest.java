package dev.bitsieve.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bitsieve.bloom.FilterType;
import org.junit.jupiter.api.Test;

class AdvisorTest {
  @Test
  void theSmallestThatCanDoTheJobWins() {
    var all = Advisor.forKeys(50_000).p(0.01).staticKeys().rank();
    assertThat(all.best()).isEqualTo(FilterType.RIBBON);
    assertThat(all.table().rowCount()).isEqualTo(FilterType.values().length);
    assertThat(all.table().longColumn("bytes").asList()).isSorted();
    assertThat(all.table().doubleColumn("rate").asList()).allMatch(rate -> rate <= 0.01);
    assertThat(Advisor.forKeys(50_000).p(0.01).rank().reason())
        .startsWith("classic wins")
        .contains("fuse, ribbon (cannot add");
    assertThat(
            Advisor.forKeys(50_000)
                .p(0.01)
                .removes()
                .rank()
                .table()
                .stringColumn("filter")
                .asList())
        .containsExactly("cuckoo", "counting");
  }

  @Test
  void withinASizeTheLowestRateWins() {
    var table = Advisor.forKeys(50_000).size(100_001).rank().table();
    assertThat(table.stringColumn("filter").asList()).startsWith("cuckoo", "classic", "blocked");
    assertThat(table.longColumn("bytes").asList()).allMatch(bytes -> bytes <= 100_001);
  }

  @Test
  void whenNothingFitsItsAdviceDoes() {
    var failure = catchThrowable(() -> Advisor.forKeys(50_000).p(0.01).size("50K").rank());
    assertThat(failure)
        .hasMessageContainingAll("No filter fits", "classic reaches 2.", "ribbon fits");
    long advised =
        Long.parseLong(
            failure.getMessage().replaceAll(".*\\(([\\d,]+) bytes.*", "$1").replace(",", ""));
    assertThat(Advisor.forKeys(50_000).p(0.01).size(advised).rank().best())
        .isEqualTo(FilterType.CLASSIC);
    assertThatThrownBy(() -> Advisor.forKeys(1_000_000_000_000L).p(0.01).rank())
        .hasMessageContaining("divide the keys");
    assertThatThrownBy(() -> Advisor.forKeys(1_000_000).p(1e-30).rank())
        .hasMessageContaining("exact set");
  }
}
