// An explorer's output holds its widgets and a still picture. A kernel cannot change an output once
// the page has been reloaded, so this does: it keeps the picture up to date, and drops widgets whose
// kernel is gone. It imports nothing, and so needs no build.
(() => {
  "use strict";

  const VIEW = "application/vnd.jupyter.widget-view+json";

  /** Each explorer's output, with its cell, its index there and the id of its widget. */
  function explorersIn(notebook) {
    return [...(notebook.model?.cells ?? [])]
      .filter((cell) => cell.type === "code")
      .flatMap((cell) =>
        cell.sharedModel.getOutputs().map((output, index) => ({ cell, index, output, id: output.data?.[VIEW]?.model_id })),
      )
      .filter(({ output, id }) => id && output.metadata?.bitsieve);
  }

  function keepStill(notebook, message) {
    const { comm_id: id, data } = message.content;
    const still = message.header.msg_type === "comm_msg" && data.method === "custom" && data.content?.still;
    if (!still) return;
    for (const { cell, index, output } of explorersIn(notebook).filter((explorer) => explorer.id === id)) {
      if (output.data["text/html"] === still.data["text/html"]) continue;
      // Silently, since drawing the output anew would take the slider from under the pointer.
      const newer = { ...output, data: still.data, metadata: still.metadata };
      cell.sharedModel.updateOutputs(index, index + 1, [newer], "silent-change");
      notebook.model.dirty = true;
    }
  }

  async function dropDeadWidgets(notebook) {
    await notebook.context.ready;
    const asked = new Set(explorersIn(notebook).map(({ id }) => id));
    if (asked.size === 0) return;
    const kernel = notebook.sessionContext.session?.kernel;
    const live = kernel ? (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content.comms : {};
    for (const { cell, index, output, id } of explorersIn(notebook)) {
      if (asked.has(id) && !(id in live)) {
        const { [VIEW]: _, ...data } = output.data;
        cell.outputs.set(index, { ...output, data });
      }
    }
  }

  function watch(notebook) {
    const session = notebook.sessionContext;
    const check = () => dropDeadWidgets(notebook).catch(console.warn);
    session.iopubMessage.connect((_, message) => keepStill(notebook, message));
    session.connectionStatusChanged.connect((_, status) => status === "connected" && check());
    session.statusChanged.connect((_, status) => status === "autorestarting" && check());
    session.kernelChanged.connect((_, { newValue }) => newValue || check());
    session.ready.then(check);
  }

  const plugin = {
    id: "bitsieve:stills",
    autoStart: true,
    activate(app) {
      const watched = new WeakSet();
      app.shell.layoutModified?.connect(() => {
        for (const widget of app.shell.widgets("main")) {
          if (widget.model?.cells && widget.sessionContext && !watched.has(widget)) {
            watched.add(widget);
            watch(widget);
          }
        }
      });
    },
  };

  // The container by which JupyterLab loads a prebuilt extension.
  (window._JUPYTERLAB ??= {}).bitsieve = { init() {}, get: async () => () => plugin };
})();
