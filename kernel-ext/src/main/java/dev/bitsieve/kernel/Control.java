package dev.bitsieve.kernel;

import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/// A slider, text box, tick box or button, as the state of its Jupyter widget.
///
/// @param stops for a box that takes a count, the values of the slider beside it
record Control(String name, String kind, Map<String, Object> state, List<Long> stops) {
  static Control slider(String name, long max) {
    return new Control(name, "IntSlider", Map.of("min", 0, "max", max, "value", 0), List.of());
  }

  /// A count, typed exactly or slid. A slider's own box would read `2,000` as 2.
  static Control count(String name, long min, long max, long value) {
    var stops = LongStream.iterate(min, stop -> stop <= max, Control::nextStop).boxed().toList();
    return new Control(name, "Text", Map.of("value", Quantities.count(value)), stops);
  }

  /// The numbers of two significant digits, and the powers of two.
  private static long nextStop(long stop) {
    long step = Math.powExact(10L, Math.max(0, Long.toString(stop).length() - 2));
    return Math.min((stop / step + 1) * step, Math.max(1, 2 * Long.highestOneBit(stop)));
  }

  static Control text(String name, String hint, String value) {
    return new Control(name, "Text", Map.of("placeholder", hint, "value", value), List.of());
  }

  static Control tickBox(String name) {
    return new Control(name, "Checkbox", Map.of("value", false), List.of());
  }

  static Control button(String name) {
    return new Control(name, "Button", Map.of("value", ""), List.of());
  }

  /// The slider's place for `count`: the last stop that is not above it.
  int placeOf(long count) {
    return (int) Math.max(0, stops.stream().filter(stop -> stop <= count).count() - 1);
  }

  static long parseCount(String name, Map<String, String> values, long min, long max) {
    long count = parseCount(values.getOrDefault(name, ""));
    if (count < min || count > max) {
      throw new IllegalArgumentException(
          "%s runs from %d to %s, but is %s."
              .formatted(name, min, Quantities.count(max), Quantities.count(count)));
    }
    return count;
  }

  /// It drops commas wherever they are, since each keystroke of `2,000` arrives here.
  static long parseCount(String typed) {
    return Quantities.parseCount(typed.replace(",", ""));
  }
}
