package dev.bitsieve.spark;

import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import java.io.Closeable;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;

/// What a task may use: one thread, a memory budget, Hadoop's settings and the executor's disk.
record Task(long memory, SerializableConfiguration settings) implements Serializable {

  Resources resources() {
    return new Resources(1, memory);
  }

  Configuration hadoop() {
    return settings.value();
  }

  /// The first of the folders that the cluster gives this executor, if it names any.
  static Path scratchFolder() {
    return Stream.of("LOCAL_DIRS", "SPARK_EXECUTOR_DIRS", "SPARK_LOCAL_DIRS")
        .flatMap(variable -> Stream.ofNullable(System.getenv(variable)))
        .map(folders -> Path.of(folders.split("[," + File.pathSeparator + "]", 2)[0]))
        .findFirst()
        .orElseGet(Scratch::defaultParent);
  }

  /// Closes `resource` when the running task ends, however it ends.
  static <T extends Closeable> T owned(T resource) {
    TaskCompletionListener close = _ -> IOUtils.closeQuietly(resource);
    TaskContext.get().addTaskCompletionListener(close);
    return resource;
  }
}
