package dev.bitsieve.kernel;

import com.google.gson.JsonObject;
import dev.bitsieve.display.Card;
import io.github.spencerpark.jupyter.kernel.comm.Comm;
import io.github.spencerpark.jupyter.kernel.comm.CommManager;
import io.github.spencerpark.jupyter.kernel.display.mime.MIMEType;
import io.github.spencerpark.jupyter.messages.Message;
import io.github.spencerpark.jupyter.messages.comm.CommCloseCommand;
import io.github.spencerpark.jupyter.messages.comm.CommMsgCommand;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/// Shows explorers as widgets, and tells a reloaded page their state.
final class Widgets {
  private static final String CONTROL_TARGET = "jupyter.widget.control";
  private static final String VIEW = "application/vnd.jupyter.widget-view+json";

  private final CommManager comms;
  private final ExecutorService painter =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().name("bitsieve-explorer").daemon().factory());

  Widgets(CommManager comms) {
    this.comms = comms;
    comms.registerTarget(CONTROL_TARGET, (_, id, _, _) -> new StateRequests(id));
  }

  /// The output also holds a still picture, which is all that a run with no browser gets.
  void show(Explorer explorer, Output output) {
    var start =
        explorer.controls().stream()
            .collect(
                Collectors.toMap(
                    Explorer.Control::name,
                    control -> String.valueOf(control.state().get("value"))));
    var card = explorer.draw(start);
    if (System.getenv("BITSIEVE_NO_BROWSER") != null) {
      output.show(card.with("Run this cell in JupyterLab to get the sliders."));
      return;
    }
    var data = output.render(card);
    var panel = new Panel(explorer, output, String.valueOf(data.getData(MIMEType.TEXT_HTML)));
    data.putData(
        VIEW, Map.of("model_id", panel.box.getID(), "version_major", 2, "version_minor", 0));
    output.show(data);
  }

  /// One explorer's widgets.
  private final class Panel {
    private final Explorer explorer;
    private final Output output;
    private final Map<String, Widget> controls = new LinkedHashMap<>();
    private final Widget picture;
    private final Widget box;
    private Future<?> drawing = CompletableFuture.completedFuture(true);

    Panel(Explorer explorer, Output output, String html) {
      this.explorer = explorer;
      this.output = output;
      for (var control : explorer.controls()) {
        var state = new HashMap<>(control.state());
        state.put("description", control.name());
        controls.put(control.name(), Widget.open(comms, control.kind(), state));
      }
      picture = Widget.open(comms, "HTML", Map.of("value", html));
      var sliders =
          controls.values().stream().filter(control -> control.state().has("max")).toList();
      var others =
          controls.values().stream().filter(control -> !sliders.contains(control)).toList();
      box =
          group(
              "VBox",
              List.of(
                  group("HBox", List.of(group("VBox", sliders), group("VBox", others))), picture));
      controls.values().forEach(control -> control.onChange(this::redraw));
    }

    private Widget group(String kind, List<Widget> children) {
      return Widget.open(
          comms,
          kind,
          Map.of(
              "children", children.stream().map(child -> "IPY_MODEL_" + child.getID()).toList()));
    }

    /// Drops the work for older values. One thread draws, so the latest values are also shown last.
    private void redraw() {
      var values =
          controls.entrySet().stream()
              .collect(Collectors.toMap(Map.Entry::getKey, control -> control.getValue().value()));
      drawing.cancel(true);
      drawing = painter.submit(() -> draw(values));
    }

    private void draw(Map<String, String> values) {
      Card card;
      try {
        card = explorer.draw(values);
      } catch (IllegalArgumentException e) {
        card =
            Card.titled("Cannot draw this").with(new Card.Warning(String.valueOf(e.getMessage())));
      }
      var html = String.valueOf(output.render(card).getData(MIMEType.TEXT_HTML));
      // An interrupt must not reach the socket, so sending is left to a task that nothing cancels.
      if (!Thread.interrupted()) {
        painter.execute(() -> picture.setValue(html));
      }
    }
  }

  /// Answers a page that asks for all widgets' states.
  private final class StateRequests extends Comm {
    StateRequests(String id) {
      super(comms, id, CONTROL_TARGET);
    }

    @Override
    protected void onMessage(Message<CommMsgCommand> request) {
      var states = new JsonObject();
      for (var comm : comms) {
        if (comm instanceof Widget widget) {
          var state = widget.state();
          var model =
              Map.of(
                  "model_name",
                  state.get("_model_name"),
                  "model_module",
                  state.get("_model_module"),
                  "model_module_version",
                  state.get("_model_module_version"),
                  "state",
                  state);
          states.add(widget.getID(), Widget.json(model));
        }
      }
      comms.setMessageContext(request);
      send(
          Widget.json(
              Map.of("method", "update_states", "states", states, "buffer_paths", List.of())));
    }

    @Override
    protected void onClose(Message<CommCloseCommand> message, boolean sending) {}
  }
}
