package dev.bitsieve.display;

import dev.bitsieve.sets.Report;
import java.io.Serializable;

/// The way that the keys of a set operation took. All but `bytesSpilled` count keys or rows; those
/// from `screenedOut` to `joined` are 0 unless the job hashed.
public record Way(
    String operation,
    int inputs,
    long read,
    long screenedOut,
    long spilled,
    long joined,
    long kept,
    long bytesSpilled,
    int passes,
    int shards)
    implements Shown, Serializable {

  public static Way of(Report<?> report) {
    var flow = report.flow();
    return new Way(
        report.operation().toString(),
        report.inputs().size(),
        report.linesRead(),
        flow.screenedOut(),
        flow.spilled(),
        flow.joined(),
        report.count(),
        report.bytesSpilled(),
        report.passes(),
        report.shards());
  }

  @Override
  public Card card() {
    return Card.titled("The way of the lines")
        .with(joined + screenedOut == 0 ? "None went through shards." : FlowPicture.of(this));
  }
}
