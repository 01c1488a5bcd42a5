package dev.bitsieve.bitmap;

import dev.bitsieve.input.Integers;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Report;
import java.time.Duration;
import java.util.function.Supplier;

/// The report of an operation on integers.
public final class IntegerReport extends Report<Integers> {
  IntegerReport(
      Operation operation, Outcome outcome, Duration time, Supplier<Kept<Integers>> kept) {
    super(operation, outcome, time, kept);
  }

  /// The result as a bitmap of all 2^32 values, which takes 512 MiB.
  public Bitmap toBitmap() {
    var values = result();
    var bitmap = Bitmap.unsigned32();
    bitmap.addAll(values);
    return bitmap;
  }
}
