package dev.bitsieve.spark;

import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.sets.Settings;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;

/// What a task may use: one thread, a memory budget, Hadoop's settings and the executor's disk.
///
/// @param typesFlags as [Caller#typesFlags()] on the driver
record Task(long memory, SerializableConfiguration configuration, boolean typesFlags)
    implements Serializable {

  /// Shuffled blocks must be read on the task's own thread, or Spark would not see a lost
  /// executor's missing blocks for what they are, and make them again.
  Resources resources() {
    return new Resources(1, memory);
  }

  Settings settings() {
    return new Settings(resources(), scratchFolder(), Long.MAX_VALUE);
  }

  Configuration hadoop() {
    return configuration.value();
  }

  /// Does `work`, whose errors speak in the terms of the driver's caller.
  <T> T call(Supplier<T> work) {
    return typesFlags ? Caller.withFlags(work) : work.get();
  }

  /// Gives `sink` the blocks of `lines`, in order.
  void read(Lines lines, Lines.Sink sink) {
    Job.run("Reading", 0, Unit.BYTES, job -> lines.read(job, resources(), () -> sink));
  }

  /// The first of the folders that Spark itself spills to, looked for in its order.
  static Path scratchFolder() {
    var given =
        Stream.of("LOCAL_DIRS", "SPARK_EXECUTOR_DIRS", "SPARK_LOCAL_DIRS")
            .flatMap(variable -> Stream.ofNullable(System.getenv(variable)));
    return Stream.concat(given, Stream.of(SparkEnv.get().conf().get("spark.local.dir", "")))
        .map(folders -> folders.split("[," + File.pathSeparator + "]", 2)[0].strip())
        .filter(folder -> !folder.isEmpty())
        .findFirst()
        .map(Path::of)
        .orElseGet(Scratch::defaultParent);
  }

  static Path newScratchFile() throws IOException {
    return owned(Scratch.createIn(scratchFolder())).newFile();
  }

  /// Closes `resource` when the running task ends, however it ends.
  static <T extends AutoCloseable> T owned(T resource) {
    TaskCompletionListener close =
        _ -> {
          try {
            resource.close();
          } catch (Exception _) {
            // It was only read, or is scratch that a later run reclaims.
          }
        };
    TaskContext.get().addTaskCompletionListener(close);
    return resource;
  }
}
