package dev.bitsieve.kernel;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.display.Card;
import dev.bitsieve.job.Quantities;
import io.github.spencerpark.jupyter.kernel.comm.CommManager;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import io.github.spencerpark.jupyter.kernel.display.mime.MIMEType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/// One explorer's widgets.
///
/// Its output holds a still picture beside the widgets, for a saved file or an export. Each newer
/// picture goes to the lab as a message, which our lab extension writes into that output.
final class Panel {
  private static final String VIEW = "application/vnd.jupyter.widget-view+json";

  // One thread draws, so the latest values are also shown last.
  private static final ExecutorService PAINTER =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("bitsieve-explorer").daemon().factory());

  private final CommManager comms;
  private final Explorer explorer;
  private final Output output;
  private final List<Widget> all = new ArrayList<>();
  private final Map<String, Widget> inputs = new HashMap<>();
  private final Map<String, Runnable> sliderMoves = new HashMap<>();
  private final Widget picture;
  private final Widget box;
  private volatile DisplayData still;
  private Future<?> drawing = CompletableFuture.completedFuture(true);

  Panel(CommManager comms, Explorer explorer, Output output, Card first) {
    this.comms = comms;
    this.explorer = explorer;
    this.output = output;
    var sliders = new ArrayList<Widget>();
    var others = new ArrayList<Widget>();
    var buttons = new ArrayList<Widget>();
    for (var control : explorer.controls()) {
      if (!control.stops().isEmpty()) {
        sliders.add(sliderWithBox(control));
      } else if (control.kind().equals("Button")) {
        buttons.add(plain(control));
      } else {
        (control.kind().equals("IntSlider") ? sliders : others).add(plain(control));
      }
    }
    still = output.render(first);
    picture = open("HTML", Map.of("value", html(still)));
    var controls = group("HBox", List.of(group("VBox", sliders), group("VBox", others)));
    controls.set("layout", open("Layout", Map.of("flex_flow", "row wrap")).reference());
    box = group("VBox", List.of(controls, group("HBox", buttons), picture));
    output.show(withWidgets(still));
  }

  private Widget open(String kind, Map<String, ?> state) {
    all.add(Widget.open(comms, kind, state));
    return all.getLast();
  }

  private Widget group(String kind, List<Widget> children) {
    return open(kind, Map.of("children", children.stream().map(Widget::reference).toList()));
  }

  private Widget input(Control control, String property, String setting) {
    var state = new HashMap<>(control.state());
    state.put(property, setting);
    var input = open(control.kind(), state);
    inputs.put(control.name(), input);
    return input;
  }

  private Widget plain(Control control) {
    var input = input(control, "description", control.name());
    input.onChange(() -> redrawAfter(() -> follow(control)));
    return input;
  }

  private void follow(Control changed) {
    explorer
        .follow(changed.name(), values())
        .forEach((name, value) -> {
          named(name).set("value", value);
          sliderMoves.getOrDefault(name, () -> {}).run();
        });
  }

  private Widget sliderWithBox(Control control) {
    var typed = input(control, "layout", open("Layout", Map.of("width", "90px")).reference());
    var slider =
        open(
            "IntSlider",
            Map.of(
                "description",
                control.name(),
                "max",
                control.stops().size() - 1,
                "value",
                control.placeOf(Control.parseCount(typed.value())),
                "readout",
                false));
    Runnable moveSlider =
        () -> slider.set("value", control.placeOf(Control.parseCount(typed.value())));
    Runnable fillBox =
        () ->
            typed.set(
                "value", Quantities.count(control.stops().get(Integer.parseInt(slider.value()))));
    sliderMoves.put(control.name(), moveSlider);
    slider.onChange(() -> redrawAfter(fillBox, () -> follow(control)));
    typed.onChange(() -> redrawAfter(moveSlider, () -> follow(control)));
    return group("HBox", List.of(slider, typed));
  }

  private Widget named(String name) {
    return requireNonNull(inputs.get(name));
  }

  private Map<String, String> values() {
    return inputs.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, input -> input.getValue().value()));
  }

  void afterCell(String cell) {
    if (explorer.isOutdatedBy(cell)) {
      redrawAfter(() -> explorer.controls().forEach(this::fitRange));
    }
  }

  private void fitRange(Control control) {
    if (control.state().get("max") instanceof Long max) {
      var slider = named(control.name());
      slider.set("value", Math.min(max, Long.parseLong(slider.value())));
      slider.set("max", max);
    }
  }

  /// Drops the work for older values.
  private void redrawAfter(Runnable... adjustments) {
    try {
      List.of(adjustments).forEach(Runnable::run);
    } catch (IllegalArgumentException _) {
      // Drawing meets the same value, and says what is wrong with it.
    }
    var values = values();
    drawing.cancel(true);
    drawing = PAINTER.submit(() -> draw(values));
  }

  private void draw(Map<String, String> values) {
    Card card;
    try {
      card = explorer.draw(values);
    } catch (RuntimeException e) {
      card = Card.titled("Cannot draw this").with(new Card.Warning(String.valueOf(e.getMessage())));
    }
    var drawn = output.render(card);
    // An interrupt must not reach the socket, so sending is left to a task that nothing cancels.
    if (!Thread.interrupted()) {
      PAINTER.execute(() -> {
        picture.set("value", html(drawn));
        still = withWidgets(drawn);
        sendStill();
      });
    }
  }

  void sendStill() {
    box.sendCustom(Map.of("still", still));
  }

  void close() {
    drawing.cancel(true);
    all.reversed().forEach(Widget::close);
  }

  private DisplayData withWidgets(DisplayData card) {
    card.putData(VIEW, Map.of("model_id", box.getID(), "version_major", 2, "version_minor", 0));
    card.putMetaData("bitsieve", Map.of("explorer", true));
    return card;
  }

  private static String html(DisplayData card) {
    return String.valueOf(card.getData(MIMEType.TEXT_HTML));
  }
}
