package dev.bitsieve.kernel;

import com.google.gson.JsonObject;
import io.github.spencerpark.jupyter.kernel.comm.Comm;
import io.github.spencerpark.jupyter.kernel.comm.CommManager;
import io.github.spencerpark.jupyter.messages.Message;
import io.github.spencerpark.jupyter.messages.comm.CommCloseCommand;
import io.github.spencerpark.jupyter.messages.comm.CommMsgCommand;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/// Shows explorers as widgets, keeps them in step with the cells, and tells a reloaded page their
/// state.
final class Widgets {
  private static final String CONTROL_TARGET = "jupyter.widget.control";

  private final CommManager comms;
  private final Output output;
  private final Map<String, List<Panel>> panelsByCell = new ConcurrentHashMap<>();
  private volatile String runningCell = "";

  Widgets(CommManager comms, Output output) {
    this.comms = comms;
    this.output = output;
    comms.registerTarget(CONTROL_TARGET, (_, id, _, _) -> new StateRequests(id));
  }

  /// A run with no browser gets only the still picture.
  void show(Explorer explorer) {
    var start =
        explorer.controls().stream()
            .collect(
                Collectors.toMap(
                    Control::name, control -> String.valueOf(control.state().get("value"))));
    var card = explorer.draw(start);
    if (System.getenv("BITSIEVE_NO_BROWSER") != null) {
      output.show(card.with("Run this cell in JupyterLab to get the sliders."));
    } else {
      panelsByCell
          .computeIfAbsent(runningCell, _ -> new CopyOnWriteArrayList<>())
          .add(new Panel(comms, explorer, output, card));
    }
  }

  /// Closes the panels that this cell's last run showed, if the front end says which cell it is.
  void beginCell(Message<?> request) {
    comms.setMessageContext(request);
    runningCell =
        String.valueOf(
            request.getNonNullMetadata().getOrDefault("cellId", request.getHeader().getId()));
    Optional.ofNullable(panelsByCell.remove(runningCell))
        .ifPresent(old -> old.forEach(Panel::close));
  }

  void afterCell(String code) {
    panelsByCell.forEach((cell, panels) -> {
      if (!cell.equals(runningCell)) {
        panels.forEach(panel -> panel.afterCell(code));
      }
    });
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
      panelsByCell.values().forEach(panels -> panels.forEach(Panel::sendStill));
    }

    @Override
    protected void onClose(Message<CommCloseCommand> message, boolean sending) {}
  }
}
