package dev.bitsieve.kernel;

import io.github.spencerpark.jupyter.kernel.BaseKernel;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The running cell's output area.
final class Output {
  private final BaseKernel kernel;
  private volatile @Nullable CellOutput cell;

  Output(BaseKernel kernel) {
    this.kernel = kernel;
  }

  void setCell(@Nullable CellOutput cell) {
    this.cell = cell;
  }

  void flush() {
    Optional.ofNullable(cell).ifPresent(CellOutput::flush);
  }

  /// Takes away a place that [#showIn] made.
  void remove(String place) {
    Optional.ofNullable(cell).ifPresent(running -> running.remove(place));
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
