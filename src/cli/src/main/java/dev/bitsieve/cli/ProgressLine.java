package dev.bitsieve.cli;

import dev.bitsieve.job.Progress;
import java.io.PrintStream;
import java.util.function.Consumer;

/// Draws a job's progress on one line of a terminal, and clears it when the job ends.
final class ProgressLine implements Consumer<Progress> {
  private static final String CLEAR = "\r\033[K";
  private static final int BAR = 16;

  // With wrapping off, a narrow terminal cuts the line instead of scrolling.
  private static final String WRAP_OFF = "\033[?7l";
  private static final String WRAP_ON = "\033[?7h";

  private final PrintStream terminal;

  ProgressLine(PrintStream terminal) {
    this.terminal = terminal;
  }

  @Override
  public void accept(Progress progress) {
    var bar =
        progress
            .fraction()
            .map(share -> "#".repeat((int) (share * BAR)))
            .map(done -> "[" + done + ".".repeat(BAR - done.length()) + "] ");
    var text =
        bar.orElse("") + progress.figures() + " - " + progress.title().replaceAll("\\p{Cc}", "?");
    terminal.print(
        progress.state() == Progress.State.RUNNING ? CLEAR + WRAP_OFF + text + WRAP_ON : CLEAR);
    terminal.flush();
  }
}
