package dev.bitsieve.sweep;

import dev.bitsieve.job.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/// Reads lists such as `4,8,16`, `1..12` and `1e3..1e6*10`.
final class Ranges {
  private static final int MAX_VALUES = 10_000;
  private static final Pattern RANGE = Pattern.compile("(.+?)\\.\\.([^:*]+)(?:([:*])(.+))?");

  private Ranges() {}

  /// A range steps by 1, by `:step`, or by `*factor`.
  static double[] numbers(String text) {
    return Pattern.compile(",")
        .splitAsStream(text.replace("_", "").replace(" ", ""))
        .flatMap(part -> expand(part, text))
        .mapToDouble(BigDecimal::doubleValue)
        .toArray();
  }

  static long[] counts(String text) {
    return DoubleStream.of(numbers(text))
        .mapToLong(value -> Quantities.parseCount(BigDecimal.valueOf(value).toString()))
        .toArray();
  }

  private static Stream<BigDecimal> expand(String part, String text) {
    try {
      var range = RANGE.matcher(part);
      if (!range.matches()) {
        return Stream.of(Quantities.parseNumber(part));
      }
      var last = Quantities.parseNumber(range.group(2));
      var step = range.group(4) == null ? BigDecimal.ONE : Quantities.parseNumber(range.group(4));
      UnaryOperator<BigDecimal> next =
          "*".equals(range.group(3))
              ? value -> value.multiply(step, MathContext.DECIMAL64)
              : value -> value.add(step, MathContext.DECIMAL64);
      var values =
          Stream.iterate(
                  Quantities.parseNumber(range.group(1)), value -> value.compareTo(last) <= 0, next)
              .limit(MAX_VALUES + 1)
              .toList();
      if (values.isEmpty() || values.size() > MAX_VALUES) {
        throw new IllegalArgumentException(
            "The range '%s' must rise, and hold at most 10,000 values. Give it a step, as in 0..1e6:1e5 or 1e3..1e6*10."
                .formatted(part));
      }
      return values.stream();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a list of numbers. Write it like 4,8,16 or 1..12.", e);
    }
  }

  static <T> T choice(T[] choices, String name, String what) {
    return Stream.of(choices)
        .filter(choice -> choice.toString().equalsIgnoreCase(name.strip()))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "There is no %s '%s'. Choose from %s."
                        .formatted(what, name, Arrays.toString(choices))));
  }
}
