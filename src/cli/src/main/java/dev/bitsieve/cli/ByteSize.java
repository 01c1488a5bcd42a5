package dev.bitsieve.cli;

import dev.bitsieve.job.Quantities;
import picocli.CommandLine;

/// Reads an option such as `1G`.
final class ByteSize implements CommandLine.ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    return Cli.convert(text, Quantities::parseBytes);
  }
}
