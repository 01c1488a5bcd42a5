package dev.bitsieve.kernel;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.display.Card;
import java.util.List;
import java.util.Map;

/// Controls, and the card that their values give.
interface Explorer {
  /// A slider, text box or tick box, as the state of its Jupyter widget.
  record Control(String name, String kind, Map<String, Object> state) {
    static Control slider(String name, long min, long max, long value) {
      return new Control(name, "IntSlider", Map.of("min", min, "max", max, "value", value));
    }

    /// A slider whose steps multiply, for values that span several powers of ten.
    static Control logSlider(String name, int maxPowerOfTwo, long value) {
      return new Control(
          name,
          "FloatLogSlider",
          Map.of(
              "base",
              2,
              "min",
              0,
              "max",
              maxPowerOfTwo,
              "step",
              0.001,
              "value",
              value,
              "readout_format",
              ",.0f"));
    }

    static Control text(String name, String hint, String value) {
      return new Control(name, "Text", Map.of("placeholder", hint, "value", value));
    }

    static Control tickBox(String name) {
      return new Control(name, "Checkbox", Map.of("value", false));
    }
  }

  List<Control> controls();

  /// `values` has each control's value as text, by its name. The thread is interrupted when newer
  /// values arrive.
  Card draw(Map<String, String> values);

  static double number(Map<String, String> values, String name) {
    return Double.parseDouble(requireNonNull(values.get(name)));
  }
}
