package dev.bitsieve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sweep.SweepResult;
import java.util.List;
import org.junit.jupiter.api.Test;

class DraftTest {
  private static Draft draft(String line) {
    return new Draft(List.of(line.split(" ")));
  }

  @Test
  void knowsTheResultTypeWhateverTheOrderAndDespiteWrongValues() {
    assertThat(draft("ints --column id contains f 5").resultType()).isEqualTo(Membership.class);
    assertThat(draft("lines --memory ? once f --plan").resultType()).isEqualTo(Plan.class);
    assertThat(draft("bloom sweep --seed ?").resultType()).isEqualTo(SweepResult.class);
    assertThat(draft("bloom query f g").resultType()).isEqualTo(Matches.class);
    assertThat(draft("bloom build --help").resultType()).isEqualTo(Cli.Help.class);
  }

  @Test
  void offersWhatMayComeNext() {
    assertThat(draft("bloom").nextWords()).contains("size", "sweep");
    assertThat(draft("ints").nextWords()).contains("contains", "--column");
    assertThat(draft("lines once").nextWords()).contains("--plan").doesNotContain("union");
    assertThat(draft("ints once f --format").nextWords()).contains("ipv4").doesNotContain("-o");
  }
}
