package dev.bitsieve.sweep.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1..3,10..30:10,1e3..1e5*10 | 1 2 3 10 20 30 1000 10000 100000",
        "128,256, | 128 256",
        "128, 256 | 128 256",
        "10,100,1000 | 10 100 1000",
        "9007199254740993 | 9007199254740993",
        "1KiB..4KiB*2 | 8192 16384 32768"
      })
  void listsAreRead(String text, String expected) {
    assertThat(LongStream.of(Ranges.largeCounts(text, true)).mapToObj(Long::toString))
        .containsExactly(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,500 | '1500'",
        "1..14,400 | '14400'",
        "1,000,5000 | one number or several",
        "1 500 | not a list",
        "0.001..0.01 | only its first",
        "5..1 | must rise",
        "0..9*2 | must rise",
        "1...5 | not a list",
        "1..1e9 | step",
        "1e999999999..1 | not a list",
        "4M | bits or bytes"
      })
  void whatCouldBeMisreadIsRefused(String text, String message) {
    assertThatThrownBy(() -> Ranges.largeCounts(text, true)).hasMessageContaining(message);
  }

  @Test
  void anyTextIsAListOrAClearError() {
    var pieces =
        List.of(
            "0", "1", "500", "9", ",", "..", ".", ":", "*", "e", "e-", "e399", "%", "-", "_", " ",
            "MiB", "B");
    var random = new Random(1);
    int read = 0;
    for (int i = 0; i < 20_000; i++) {
      var text =
          random
              .ints(1 + random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      try {
        assertThat(i % 2 == 0 ? Ranges.numbers(text).length : Ranges.largeCounts(text, true).length)
            .isLessThanOrEqualTo(10_000);
        read++;
      } catch (IllegalArgumentException e) {
        assertThat(e).as(text).isExactlyInstanceOf(IllegalArgumentException.class);
      }
    }
    assertThat(read).isGreaterThan(500);
  }
}
