package dev.bitsieve.kernel;

import io.github.spencerpark.jupyter.kernel.BaseKernel;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;

/// The running cell's output area.
final class Output {
  private final BaseKernel kernel;

  Output(BaseKernel kernel) {
    this.kernel = kernel;
  }

  DisplayData render(Object value) {
    return value instanceof DisplayData data ? data : kernel.getRenderer().render(value);
  }

  void show(Object value) {
    kernel.display(render(value));
  }

  /// Shows `data` in a place of its own that is made the first time, and later replaced.
  void showIn(String place, boolean first, DisplayData data) {
    data.setDisplayId(place);
    if (first) {
      kernel.display(data);
    } else {
      kernel.getIO().display.updateDisplay(data);
    }
  }
}
