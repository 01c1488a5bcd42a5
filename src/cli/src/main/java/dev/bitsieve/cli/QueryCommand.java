package dev.bitsieve.cli;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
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
  private static final int PREVIEW = 10;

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

  @Option(
      names = "--keys",
      paramLabel = "TYPE",
      description =
          "What a Guava or Parquet filter holds: text, integer, or int32 for such a Parquet column.")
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
    var saved = FilterFile.open(file, keyType == null ? KeyType.TEXT : keyType);
    var lines = input.lines(operand, console);
    Function<OutputStream, Matches> query = out -> query(saved, lines, out, resources);
    return output.deliver(
        console,
        path -> OutputFile.ofLines(path).writeAndGet(query),
        query,
        () -> query.apply(OutputStream.nullOutputStream()),
        Matches::count);
  }

  private Matches query(FilterFile saved, Lines lines, OutputStream out, Resources resources) {
    var filter = saved.filter();
    var kind = keyType == null ? filter.keyKind().orElse(KeyKind.TEXT) : keyType.kind;
    var count = new LongAdder();
    var first = new CopyOnWriteArrayList<String>();
    Lines.Sink keepMatches =
        block -> {
          if (keyType == null && !saved.knowsItsKeys() && block.sequence() == 0) {
            requireClearlyText(block, saved);
          }
          filter.retainMatches(block, kind, lines.name());
          count.add(block.count());
          for (int line = 0; line < block.count() && first.size() < PREVIEW; line++) {
            first.add(block.text(line));
          }
        };
    var read = lines.writeTo(out, resources, () -> keepMatches);
    return new Matches(count.sum(), List.copyOf(first), read, filter.currentRate());
  }

  /// Asking a filter of integers for their text would give a false "no" for every key.
  private void requireClearlyText(LineBlock block, FilterFile saved) {
    if (block.count() > 0 && block.text(block.count() - 1).matches("\\s*-?\\d+\\s*")) {
      throw new IllegalArgumentException(
          "The keys look like numbers, and a %s file does not say whether it holds integers or their text. Say which with --keys."
              .formatted(saved.format()));
    }
  }
}
