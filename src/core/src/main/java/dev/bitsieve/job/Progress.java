package dev.bitsieve.job;

import java.time.Duration;
import java.util.Optional;

/// How far a job has come, for a front end to draw.
///
/// @param job the same number in every report of one job
/// @param total the work expected, or 0 if that is unknown, as with a pipe
public record Progress(
    long job, String title, long done, long total, Unit unit, Duration elapsed, State state) {

  /// What `done` and `total` count.
  public enum Unit {
    BYTES,
    VALUES,
    KEYS
  }

  /// Any state but `RUNNING` is a job's last report.
  public enum State {
    RUNNING,
    DONE,
    STOPPED,
    FAILED
  }

  /// The share that is done, from 0 to 1, if the total is known.
  public Optional<Double> fraction() {
    return total > 0 ? Optional.of(Math.min(1, (double) done / total)) : Optional.empty();
  }

  /// The figures in words, such as `1.2 GB of 4 GB, 3 s, about 7 s left`.
  public String figures() {
    boolean partial = total > done && state != State.DONE;
    var text = new StringBuilder(amount(done));
    if (partial) {
      text.append(" of ").append(amount(total));
    }
    text.append(
        switch (unit) {
          case BYTES -> ", ";
          case VALUES -> " values, ";
          case KEYS -> " keys, ";
        });
    text.append(Quantities.duration(elapsed));
    if (state == State.RUNNING && partial && done > 0) {
      double seconds = (double) elapsed.toMillis() / 1e3 * (double) (total - done) / done;
      var left = Duration.ofSeconds((long) Math.ceil(seconds));
      text.append(", about ").append(Quantities.duration(left)).append(" left");
    }
    return text.append(state == State.STOPPED ? ", stopped" : "")
        .append(state == State.FAILED ? ", failed" : "")
        .toString();
  }

  private String amount(long amount) {
    return unit == Unit.BYTES ? Quantities.bytes(amount) : Quantities.count(amount);
  }
}
