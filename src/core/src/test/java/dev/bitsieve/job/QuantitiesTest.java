package dev.bitsieve.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({
    "0, 0%",
    "1, 100%",
    "0.9996, 99.96%",
    "0.99999999977, 99.99999998%",
    "0.5, 50%",
    "2.3e-10, 2.30e-10",
    "4.9e-324, below 1e-300"
  })
  void onlyAllAndNoneReadAsSuch(double rate, String text) {
    assertThat(Quantities.rate(rate)).isEqualTo(text);
  }

  @Test
  void bitsAreACountOrASizeThatSaysBytes() {
    assertThat(Quantities.parseBits("256MiB")).isEqualTo(1L << 31);
    assertThat(Quantities.parseBits("8e6")).isEqualTo(8_000_000);
    assertThatThrownBy(() -> Quantities.parseBits("256M")).hasMessageContaining("bits or bytes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1e999999999", "1e-999999999", "1e2147483647%"})
  void anAbsurdExponentIsRefusedAtOnce(String text) {
    assertThatThrownBy(() -> Quantities.parseNumber(text))
        .isInstanceOf(NumberFormatException.class);
  }
}
