package dev.bitsieve.kernel;

import static j2html.TagCreator.progress;
import static j2html.TagCreator.span;

import dev.bitsieve.job.Progress;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;

/// Shows a live bar for each long job. A finished job's bar vanishes, since its result says more; a
/// stopped or failed one stays where it was.
final class ProgressBars implements Consumer<Progress> {
  private final Output output;
  private final Map<Long, String> running = new HashMap<>();

  ProgressBars(Output output) {
    this.output = output;
  }

  @Override
  public synchronized void accept(Progress progress) {
    boolean first = !running.containsKey(progress.job());
    var place = running.computeIfAbsent(progress.job(), _ -> UUID.randomUUID().toString());
    if (progress.state() == Progress.State.DONE) {
      output.remove(place);
    } else {
      output.showIn(place, first, bar(progress));
    }
    if (progress.state() != Progress.State.RUNNING) {
      running.remove(progress.job());
    }
  }

  /// Whether a job that has a bar is yet to end.
  synchronized boolean isBusy() {
    return !running.isEmpty();
  }

  private static DisplayData bar(Progress progress) {
    var text = progress.title() + ": " + progress.figures();
    var bar =
        progress()
            .attr("max", 1000)
            .withStyle("width:200px;vertical-align:middle;margin-right:10px");
    progress.fraction().ifPresent(share -> bar.attr("value", Math.round(1000 * share)));
    var data = new DisplayData(text);
    data.putHTML(CardDisplay.html(bar, span(text)));
    return data;
  }
}
