package dev.bitsieve.spark;

import dev.bitsieve.sets.Report;
import dev.bitsieve.sets.SetJob;
import java.io.OutputStream;
import java.util.function.Function;

/// The local job on one partition's keys. It never leaves its task.
///
/// @param writer runs the job, and writes its result
record Partition(SetJob<?, ?, ?> job, Function<OutputStream, Report<?>> writer) {
  Partition(SetJob<?, ?, ?> job) {
    this(job, job::writeTo);
  }

  PartFile write(String ending) {
    var bytes = new Spool();
    return new PartFile(ending, writer.apply(bytes.output()).count(), bytes);
  }
}
