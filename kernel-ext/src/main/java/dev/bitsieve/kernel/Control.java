package dev.bitsieve.kernel;

import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/// A slider, text box or tick box, as the state of its Jupyter widget.
///
/// @param stops for a box that takes a count, the values of the slider beside it
record Control(String name, String kind, Map<String, Object> state, List<Long> stops) {
  static Control slider(String name, long max) {
    return new Control(name, "IntSlider", Map.of("min", 0, "max", max, "value", 0), List.of());
  }

  /// A count from 1, typed exactly or slid. A slider's own box would read `2,000` as 2.
  static Control count(String name, long max, long value) {
    var stops = LongStream.iterate(1, stop -> stop <= max, Control::nextStop).boxed().toList();
    return new Control(name, "Text", Map.of("value", Quantities.count(value)), stops);
  }

  /// The numbers of two significant digits, and the powers of two.
  private static long nextStop(long stop) {
    long step = Math.powExact(10L, Math.max(0, Long.toString(stop).length() - 2));
    return Math.min((stop / step + 1) * step, 2 * Long.highestOneBit(stop));
  }

  static Control text(String name, String hint, String value) {
    return new Control(name, "Text", Map.of("placeholder", hint, "value", value), List.of());
  }

  static Control tickBox(String name) {
    return new Control(name, "Checkbox", Map.of("value", false), List.of());
  }

  /// The slider's place for `count`: the last stop that is not above it.
  int placeOf(long count) {
    return (int) Math.max(0, stops.stream().filter(stop -> stop <= count).count() - 1);
  }

  static long parseCount(String name, Map<String, String> values, long max) {
    long count = parseCount(values.getOrDefault(name, ""));
    if (count < 1 || count > max) {
      throw new IllegalArgumentException(
          "%s runs from 1 to %s, but is %s."
              .formatted(name, Quantities.count(max), Quantities.count(count)));
    }
    return count;
  }

  /// It drops commas wherever they are, since each keystroke of `2,000` arrives here.
  static long parseCount(String typed) {
    return Quantities.parseCount(typed.replace(",", ""));
  }
}
