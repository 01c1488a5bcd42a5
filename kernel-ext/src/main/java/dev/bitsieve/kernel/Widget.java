package dev.bitsieve.kernel;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.spencerpark.jupyter.kernel.comm.Comm;
import io.github.spencerpark.jupyter.kernel.comm.CommManager;
import io.github.spencerpark.jupyter.messages.Message;
import io.github.spencerpark.jupyter.messages.comm.CommCloseCommand;
import io.github.spencerpark.jupyter.messages.comm.CommMsgCommand;
import java.util.List;
import java.util.Map;

/// The kernel's half of one standard Jupyter widget, by version 2.1 of the widget protocol.
final class Widget extends Comm {
  private static final String TARGET = "jupyter.widget";
  private static final Gson GSON = new Gson();

  private final CommManager manager;
  private final JsonObject state;
  private Runnable onChange = () -> {};

  private Widget(CommManager manager, String id, JsonObject state) {
    super(manager, id, TARGET);
    this.manager = manager;
    this.state = state;
  }

  /// Opens a widget of a `kind` such as `IntSlider`.
  static Widget open(CommManager manager, String kind, Map<String, ?> settings) {
    var state = json(settings);
    var module = kind.equals("Layout") ? "@jupyter-widgets/base" : "@jupyter-widgets/controls";
    for (var side : List.of("model", "view")) {
      state.addProperty("_" + side + "_module", module);
      state.addProperty("_" + side + "_module_version", "2.0.0");
      state.addProperty("_" + side + "_name", kind + (side.equals("model") ? "Model" : "View"));
    }
    return manager.openComm(
        TARGET,
        (_, id, _, message) -> {
          message.getNonNullMetadata().put("version", "2.1.0");
          message.getContent().getData().add("state", state.deepCopy());
          message.getContent().getData().add("buffer_paths", GSON.toJsonTree(List.of()));
          return new Widget(manager, id, state);
        });
  }

  static JsonObject json(Map<String, ?> values) {
    return GSON.toJsonTree(values).getAsJsonObject();
  }

  /// How another widget's state names this one.
  String reference() {
    return "IPY_MODEL_" + getID();
  }

  /// `action` runs when the user has changed the value, or pressed the button.
  void onChange(Runnable action) {
    onChange = action;
  }

  synchronized JsonObject state() {
    return state.deepCopy();
  }

  synchronized String value() {
    return state.get("value").getAsString();
  }

  synchronized void set(String property, Object value) {
    var changes = json(Map.of(property, value));
    if (!changes.get(property).equals(state.get(property))) {
      state.add(property, changes.get(property));
      send("update", changes);
    }
  }

  /// A message that leaves the state as it is.
  void sendCustom(Map<String, ?> content) {
    send(json(Map.of("method", "custom", "content", content)));
  }

  private void send(String method, JsonObject changes) {
    send(json(Map.of("method", method, "state", changes, "buffer_paths", List.of())));
  }

  @Override
  protected void onMessage(Message<CommMsgCommand> message) {
    var data = message.getContent().getData();
    manager.setMessageContext(message);
    switch (data.get("method").getAsString()) {
      case "request_state" -> send("update", state());
      case "update" -> {
        var changes = data.getAsJsonObject("state");
        var before = state().get("value");
        synchronized (this) {
          changes.entrySet().forEach(change -> state.add(change.getKey(), change.getValue()));
          send("echo_update", changes); // for the notebook's other tabs
        }
        if (changes.has("value") && !changes.get("value").equals(before)) {
          onChange.run();
        }
      }
      case "custom" -> onChange.run();
      default -> {}
    }
  }

  @Override
  protected void onClose(Message<CommCloseCommand> message, boolean sending) {}
}
