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
  static final String TARGET = "jupyter.widget";

  private static final Gson GSON = new Gson();

  private final JsonObject state;
  private Runnable onChange = () -> {};

  private Widget(CommManager manager, String id, JsonObject state) {
    super(manager, id, TARGET);
    this.state = state;
  }

  /// Opens a widget of a `kind` such as `IntSlider`.
  static Widget open(CommManager manager, String kind, Map<String, Object> settings) {
    var state = json(settings);
    for (var side : List.of("model", "view")) {
      state.addProperty("_" + side + "_module", "@jupyter-widgets/controls");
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

  void onChange(Runnable action) {
    onChange = action;
  }

  synchronized JsonObject state() {
    return state.deepCopy();
  }

  synchronized String value() {
    return state.get("value").getAsString();
  }

  synchronized void setValue(String value) {
    state.addProperty("value", value);
    send("update", json(Map.of("value", value)));
  }

  private void send(String method, JsonObject changes) {
    send(json(Map.of("method", method, "state", changes, "buffer_paths", List.of())));
  }

  @Override
  protected void onMessage(Message<CommMsgCommand> message) {
    var data = message.getContent().getData();
    switch (data.get("method").getAsString()) {
      case "request_state" -> send("update", state());
      case "update" -> {
        synchronized (this) {
          data.getAsJsonObject("state")
              .entrySet()
              .forEach(change -> state.add(change.getKey(), change.getValue()));
        }
        onChange.run();
      }
      default -> {}
    }
  }

  @Override
  protected void onClose(Message<CommCloseCommand> message, boolean sending) {}
}
