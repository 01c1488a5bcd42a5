package dev.bitsieve.cli;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.JobStoppedException;
import dev.bitsieve.job.OutputFile;
import java.io.File;
import java.io.IOException;
import java.util.List;

/// Tells a pipe that ended from one that Ctrl-C cut short, before its result replaces a file.
///
/// Ctrl-C reaches every process of a pipeline at once, but the JVM passes it through three threads,
/// so a job can see the end of its input and finish first. No wait is sure to be long enough. An
/// idle child in the same process group gets the signal when the pipe's writer does, and can do
/// nothing after that but die of it. So if it still ends normally, the input was whole.
final class SignalWitness {
  private SignalWitness() {}

  /// Starts one if the command may read a pipe and write a file. Others need not pay for it.
  static void startFor(List<String> arguments) {
    boolean writesFile = false;
    boolean readsPipe = false;
    for (var argument : arguments) {
      writesFile |= argument.startsWith("-o") || argument.startsWith("--output");
      readsPipe |= isPipe(argument) || isPipe(argument.substring(argument.indexOf('=') + 1));
    }
    if (writesFile && readsPipe) {
      try {
        var witness = new ProcessBuilder("cat").start();
        OutputFile.checkLast(() -> requireUnharmed(witness));
      } catch (IOException e) {
        throw BitsieveException.cannot("watch for Ctrl-C", e);
      }
    }
  }

  private static boolean isPipe(String operand) {
    var file = new File(operand);
    return operand.equals("-") || (file.exists() && !file.isFile() && !file.isDirectory());
  }

  private static void requireUnharmed(Process witness) {
    try {
      witness.getOutputStream().close();
      if (witness.waitFor() != 0) {
        throw new JobStoppedException();
      }
    } catch (IOException | InterruptedException _) {
      throw new JobStoppedException();
    }
  }
}
