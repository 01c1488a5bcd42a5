package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.ThreadLimit;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `bitsieve bloom query`.
@Command(
    name = "query",
    sortOptions = false,
    abbreviateSynopsis = true,
    header = "Print, in order, the lines of a file that a filter might contain.")
final class QueryCommand implements Action {
  @Parameters(
      index = "0",
      paramLabel = "FILTER",
      description = "A filter that bitsieve, Guava or Parquet saved.")
  Path file = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "FILE",
      description = "The keys to ask about; - for standard input.")
  String operand = "";

  @Option(names = "--keys", paramLabel = "TYPE", description = KeyType.OF_FOREIGN_FILTERS)
  @Nullable KeyType keyType;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin InputOptions input = new InputOptions();
  @Mixin ResourceOptions limits = new ResourceOptions();

  @Override
  public Class<?> resultType() {
    return Matches.class;
  }

  @Override
  public Object run(Console console) {
    var resources = limits.resources(console);
    var lines = input.lines(operand, console);
    StandardOutput.requireApart(console, file.toString());
    OutputOptions.fileIn(output.file)
        .ifPresent(path -> {
          OutputFile.requireApart(path, file);
          FilterFile.requireApart(path, lines);
        });
    Function<OutputStream, Matches> query = out -> query(lines, out, resources);
    return output.deliver(
        console,
        path -> OutputFile.of(path, FileFormat.TEXT).writeAndGet(query),
        query,
        () -> query.apply(OutputStream.nullOutputStream()),
        Matches::count);
  }

  private Matches query(Lines lines, OutputStream out, Resources resources) {
    var filter = FilterFile.open(file, keyType).filter();
    var kind = keyType == null ? filter.keyKind().orElse(KeyKind.TEXT) : keyType.kind;
    var preview = new Preview(out);
    var query = filter.writeMatches(lines, kind, preview, resources);
    double rate = ThreadLimit.within(resources.threads(), filter::currentRate);
    return new Matches(query.matches(), preview.firstLines(), query.input(), rate);
  }

  /// Keeps the start of what passes through.
  private static final class Preview extends FilterOutputStream {
    private static final int LINES = 10;
    private static final int BYTES = 1 << 16;

    private final ByteArrayOutputStream start = new ByteArrayOutputStream();

    Preview(OutputStream out) {
      super(out);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      start.write(bytes, from, Math.min(length, BYTES - start.size()));
      out.write(bytes, from, length);
    }

    List<String> firstLines() {
      return start.toString(UTF_8).lines().limit(LINES).toList();
    }
  }
}
