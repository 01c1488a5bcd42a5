package dev.bitsieve.shard;

import dev.bitsieve.input.Lines;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Report;
import java.time.Duration;
import java.util.function.Supplier;

/// The report of an operation on lines.
public final class LineReport extends Report<Lines> {
  LineReport(Operation operation, Outcome outcome, Duration time, Supplier<Kept<Lines>> kept) {
    super(operation, outcome, time, kept);
  }
}
