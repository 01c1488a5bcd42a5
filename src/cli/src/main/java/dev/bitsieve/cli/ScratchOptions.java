package dev.bitsieve.cli;

import dev.bitsieve.job.Scratch;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// `--scratch` and `--scratch-limit`.
final class ScratchOptions {
  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      description = "Folder for temporary files. Default: the system's, unless it lies in RAM.")
  @Nullable Path folder;

  @Option(
      names = "--scratch-limit",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "The most scratch to use at once. Default: 90%% of the free space.")
  long limit = Long.MAX_VALUE;

  Path folder() {
    return folder == null ? Scratch.defaultParent() : folder;
  }
}
