package dev.bitsieve.sweep.internal.trial;

import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads lists such as `4,8,16`, `1..12` and `1e3..1e6*10`.
public final class Ranges {
  private static final int MAX_VALUES = 10_000;
  private static final Pattern THOUSANDS =
      Pattern.compile("(?<![\\w+-])(?<!\\d\\.)\\d{1,3}(?:,\\d{3}(?!\\w|\\.\\d))++");
  private static final Pattern UNGROUPED = Pattern.compile("\\d{4}|\\d[eE_]|,$");
  private static final Pattern LEADING_ZERO = Pattern.compile(",0\\d");

  private Ranges() {}

  /// A range steps by 1, by `:step`, or by `*factor`.
  public static double[] numbers(String text) {
    return values(text, Quantities::parseNumber).mapToDouble(BigDecimal::doubleValue).toArray();
  }

  public static long[] counts(String text) {
    return whole(values(text, Quantities::parseNumber));
  }

  /// Counts that may be large enough to have been written with commas between their thousands.
  /// Those that are `bits` may also be sizes such as `1MiB`.
  public static long[] largeCounts(String text, boolean bits) {
    var grouped = THOUSANDS.matcher(text);
    if (grouped.find() && (LEADING_ZERO.matcher(text).find() || !UNGROUPED.matcher(text).find())) {
      throw new IllegalArgumentException(
          "%s could be one number or several. Write %s for one, or end the list with a comma for several."
              .formatted(
                  Excerpt.quote(grouped.group()), Excerpt.quote(grouped.group().replace(",", ""))));
    }
    return whole(
        values(
            text,
            part ->
                bits && part.matches(".*[a-zA-Z]")
                    ? BigDecimal.valueOf(Quantities.parseBits(part))
                    : Quantities.parseNumber(part)));
  }

  private static long[] whole(Stream<BigDecimal> values) {
    return values.mapToLong(value -> Quantities.parseCount(value.toString())).toArray();
  }

  private static Stream<BigDecimal> values(String text, Function<String, BigDecimal> number) {
    var values = new ArrayList<BigDecimal>();
    try {
      Pattern.compile(",")
          .splitAsStream(text.replace("_", ""))
          .forEach(part -> {
            values.addAll(expand(part, word -> number.apply(word.strip())));
            if (values.size() > MAX_VALUES) {
              throw new IllegalArgumentException(
                  "%s holds more than 10,000 values. Give its ranges a step, as in 0..1e6:1e5 or 1e3..1e6*10."
                      .formatted(Excerpt.quote(text)));
            }
          });
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          Excerpt.quote(text) + " is not a list of numbers. Write it like 4,8,16 or 1..12.", e);
    }
    return values.stream();
  }

  private static List<BigDecimal> expand(String part, Function<String, BigDecimal> number) {
    int dots = part.indexOf("..");
    if (dots < 0) {
      return List.of(number.apply(part));
    }
    int sign = Math.max(part.indexOf(':', dots), part.indexOf('*', dots));
    if (part.startsWith(".", dots + 2)) {
      throw new NumberFormatException(part); // 1...5 is neither 1 to 5 nor 1 to .5
    }
    var first = number.apply(part.substring(0, dots));
    var last = number.apply(part.substring(dots + 2, sign < 0 ? part.length() : sign));
    var step = sign < 0 ? BigDecimal.ONE : number.apply(part.substring(sign + 1));
    UnaryOperator<BigDecimal> next =
        sign >= 0 && part.charAt(sign) == '*'
            ? value -> value.multiply(step, MathContext.DECIMAL128)
            : value -> value.add(step, MathContext.DECIMAL128);
    if (first.compareTo(last) > 0
        || step.signum() <= 0
        || first.signum() < 0
        || next.apply(first).compareTo(first) <= 0) {
      throw new IllegalArgumentException(
          "The range %s must rise, from 0 or more. Write it like 1..12, 0..1e6:1e5 or 1e3..1e6*10."
              .formatted(Excerpt.quote(part)));
    }
    if (first.compareTo(last) < 0 && next.apply(first).compareTo(last) > 0) {
      throw new IllegalArgumentException(
          "The range %s would hold only its first value. Give it a step that fits, as in 0.001..0.01:0.001 or 1e-6..0.01*10."
              .formatted(Excerpt.quote(part)));
    }
    return Stream.iterate(first, value -> value.compareTo(last) <= 0, next)
        .limit(MAX_VALUES + 1)
        .toList();
  }

  /// The choices that a list such as `classic,blocked` names.
  public static <T> List<T> choices(List<T> choices, String names, String what) {
    return Pattern.compile(",")
        .splitAsStream(names)
        .map(name ->
            choices.stream()
                .filter(choice -> choice.toString().equalsIgnoreCase(name.strip()))
                .findAny()
                .orElseThrow(() ->
                    new IllegalArgumentException(
                        "There is no %s %s. Choose from %s."
                            .formatted(what, Excerpt.quote(name), choices))))
        .toList();
  }
}
