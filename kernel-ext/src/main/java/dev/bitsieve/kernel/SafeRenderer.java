package dev.bitsieve.kernel;

import static java.util.Objects.requireNonNull;

import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import io.github.spencerpark.jupyter.kernel.display.RenderFunction;
import io.github.spencerpark.jupyter.kernel.display.Renderer;
import io.github.spencerpark.jupyter.kernel.display.mime.MIMEType;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Renders our types, and bounds the text of all others. A value that cannot be shown does not fail
/// the cell that made it.
final class SafeRenderer extends Renderer {
  private final Renderer stock;

  SafeRenderer(Renderer stock) {
    this.stock = stock;
    stock
        .createRegistration(Object.class)
        .preferring(MIMEType.TEXT_PLAIN)
        .register((value, context) -> context.getOutputContainer().putText(Summary.of(value)));
  }

  @Override
  public <T> void register(
      Set<MIMEType> supported,
      Set<MIMEType> preferred,
      Set<Class<? extends T>> types,
      RenderFunction<T> function) {
    stock.register(supported, preferred, types, function);
  }

  @Override
  public DisplayData render(Object value, Map<String, Object> parameters) {
    return guarded(
        value, () -> CardDisplay.of(value).orElseGet(() -> stock.render(value, parameters)));
  }

  @Override
  public DisplayData renderAs(Object value, Map<String, Object> parameters, String... types) {
    return guarded(
        value,
        () -> CardDisplay.of(value).orElseGet(() -> stock.renderAs(value, parameters, types)));
  }

  private static DisplayData guarded(@Nullable Object value, Supplier<DisplayData> rendering) {
    try {
      return value == null ? new DisplayData("null") : rendering.get();
    } catch (RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
      return new DisplayData(
          "This " + requireNonNull(value).getClass().getSimpleName() + " could not be shown: " + e);
    }
  }
}
