package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.OrderedOutput;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Lines of bytes from a file, a pipe, a column, a list or a generator.
///
/// LF, CRLF and CR all end a line, and empty lines are left out. A byte order mark is dropped, and
/// gzip and zstd are undone. Every other byte is data.
public abstract sealed class Lines permits StoredLines, GeneratedLines {
  /// Takes the blocks that one thread reads.
  public interface Sink {
    void accept(LineBlock block);

    /// Runs on the same thread, after its last block.
    default void finish() {}
  }

  /// About how many lines there are, and their bytes with one for each line's end.
  public record Size(long lines, long bytes) {}

  Lines() {}

  public static Lines of(Path file) {
    return new StoredLines(ByteSource.of(file, true));
  }

  /// The lines of the file with this name.
  public static Lines of(String file) {
    return of(Path.of(file));
  }

  /// The lines of a stream, which is closed once it has been read. Messages call it `name`.
  public static Lines of(InputStream in, String name) {
    return new StoredLines(ByteSource.of(in, name, true));
  }

  /// Whole lines from past the start of a file, for those who divide one among machines. Nothing is
  /// decoded, and no line counts as a title. A job with one thread reads `in` on that thread alone.
  public static Lines ofFragment(InputStream in, String name) {
    return StoredLines.ofFragment(ByteSource.ofFragment(in, name));
  }

  /// Whether a file that starts with these four bytes can be divided into fragments: it is neither
  /// compressed nor in UTF-16 or UTF-32.
  public static boolean canBeDivided(byte[] start) {
    return Decoding.isPlain(start);
  }

  /// These strings, as UTF-8.
  public static Lines of(Collection<String> lines) {
    return of(lines, "list", 0);
  }

  /// The cells of a table's column, from which `emptyCells` were left out.
  public static Lines of(Collection<String> lines, String name, long emptyCells) {
    var text = new ByteArrayOutputStream();
    for (var line : lines) {
      if (line.indexOf('\n') >= 0 || line.indexOf('\r') >= 0) {
        throw new IllegalArgumentException(
            Excerpt.quote(line) + " holds a line break, which a line cannot. Remove it.");
      }
      text.writeBytes((line + "\n").getBytes(UTF_8));
    }
    return new StoredLines(ByteSource.of(text.toByteArray(), name, emptyCells));
  }

  /// By the rule of `comm`: only LF ends a line, and every byte and empty line counts. For a column
  /// it means instead that quotes are data.
  public abstract Lines raw();

  /// The cells of one column. Empty ones are skipped and counted.
  public abstract Lines column(CsvColumn column);

  /// The cells under this heading, in any letter case.
  public final Lines column(String name) {
    return column(CsvColumn.named(name));
  }

  public abstract String name();

  /// The bytes that [#read] will report to its job.
  public abstract Extent extent();

  /// An estimate from the first lines, or none for a long pipe. Lines that have a size can be read
  /// again.
  public abstract Optional<Size> size();

  /// Gives all lines to sinks, one for each thread, which takes its blocks in ascending order. The
  /// memory of `resources` sets the [ReadLimits].
  public abstract InputSummary read(Job job, Resources resources, Supplier<Sink> sinks);

  /// Whether reading needs no decompressing and no parsing of CSV, so that doing it again is cheap.
  public boolean isPlain() {
    return true;
  }

  boolean isColumn() {
    return false;
  }

  boolean isFragment() {
    return false;
  }

  /// All lines, in order, read as UTF-8. For inputs that fit in memory.
  public final List<String> toList() {
    var all = new ArrayList<String>();
    Sink collect =
        block -> IntStream.range(0, block.count()).mapToObj(block::text).forEach(all::add);
    run("Reading", job -> read(job, Resources.defaults().withThreads(1), () -> collect));
    return all;
  }

  /// A sum of the lines' hashes, which does not depend on their order.
  public final long checksum() {
    var sum = new LongAdder();
    run("Summing", job -> read(job, Resources.defaults(), () -> b -> sum.add(LineHash.sum(b))));
    return sum.sum();
  }

  /// Writes the lines in order, each ended by LF.
  public final InputSummary writeTo(Path file) {
    return OutputFile.ofLines(file)
        .writeAndGet(out -> writeTo(out, Resources.defaults(), () -> _ -> {}));
  }

  /// Writes in order the lines that are left in each block after a sink has had it.
  public final InputSummary writeTo(OutputStream out, Resources resources, Supplier<Sink> filters) {
    var ordered = new OrderedOutput(out);
    Supplier<Sink> writers =
        () ->
            new Sink() {
              private final Sink filter = filters.get();
              private byte[] text = new byte[0];

              @Override
              public void accept(LineBlock block) {
                filter.accept(block);
                long room = block.textBytes() + LineBlock.PADDING;
                text = text.length < room ? new byte[(int) (room + room / 8)] : text;
                ordered.write(block.sequence(), text, block.copyTo(text));
              }
            };
    return run("Reading", job -> read(job, resources, writers));
  }

  private InputSummary run(String verb, Function<Job, InputSummary> work) {
    return Job.call(verb + " " + name(), extent().amount(), Unit.BYTES, work);
  }

  @Override
  public String toString() {
    return "Lines of " + name();
  }
}
