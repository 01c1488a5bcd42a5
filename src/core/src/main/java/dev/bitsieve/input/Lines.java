package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.block.Extent;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.input.read.JoinedLines;
import dev.bitsieve.input.read.StoredLines;
import dev.bitsieve.input.source.Part.Origin;
import dev.bitsieve.input.source.Source;
import dev.bitsieve.input.source.Text;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.OrderedOutput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Keys of bytes: the lines of files, pipes, lists or generators, or a part of each record.
///
/// LF, CRLF and CR all end a line, and empty lines are left out. Byte order marks are dropped, and
/// compression and archives are opened. Every other byte is data. A file that is not text is an
/// error. Each method that says how to read gives new lines, and leaves these as they are.
public abstract class Lines {
  /// Takes blocks in ascending order, from one thread at a time.
  public interface Sink {
    void accept(LineBlock block);

    /// Runs after its last block.
    default void finish() {}
  }

  /// About how many lines there are, and their bytes with one for each line's end.
  public record Size(long lines, long bytes) {}

  private final Selection selection;

  protected Lines(Selection selection) {
    this.selection = selection;
  }

  private static Lines of(Source source) {
    return new StoredLines(source, Selection.LINES, 0);
  }

  /// A file, a named pipe, a folder, a zip or tar archive, or a glob such as `logs/*.gz`.
  public static Lines of(Path file) {
    return of(Source.of(file));
  }

  /// As [#of(Path)], by name.
  public static Lines of(String file) {
    return of(Path.of(file));
  }

  /// The lines of a stream, which is closed once it has been read. Messages call it `name`.
  public static Lines of(InputStream in, String name) {
    return of(Source.of(in, name));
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
    byte[] bytes = text.toByteArray();
    var source =
        Source.of(
            name,
            Origin.TEXT,
            OptionalLong.of(bytes.length),
            () -> new ByteArrayInputStream(bytes));
    return new StoredLines(source, Selection.LINES, emptyCells);
  }

  /// Several inputs, read in turn as one. Each keeps its own header and column.
  public static Lines concat(List<Lines> parts) {
    if (parts.isEmpty()) {
      return of(List.of());
    }
    return parts.size() == 1 ? parts.getFirst() : new JoinedLines(parts);
  }

  /// By the rule of `comm`: only LF ends a line, and every byte and empty line counts. For a column
  /// it means instead that quotes are data.
  public final Lines raw() {
    return with(Flag.RAW);
  }

  /// The cells of a table's column. Empty ones are skipped and counted.
  public final Lines column(CsvColumn column) {
    return selecting(selection -> selection.withColumn(column));
  }

  /// The cells under these headings, in any letter case; tabs join several into one key. In JSON
  /// Lines and Parquet, `user.id` is a field within another.
  public final Lines column(String... names) {
    return column(CsvColumn.named(names));
  }

  /// The run of non-blanks at this place in each line, from 1, as in awk. A line that starts with
  /// `#` or `;` is a comment.
  public final Lines field(int number) {
    return selecting(selection -> selection.withField(number));
  }

  /// Compares keys by Unicode's case folding. Results show them as they were written.
  public final Lines ignoringCase() {
    return with(Flag.IGNORE_CASE);
  }

  /// Drops the spaces around each key, or around each of its cells.
  public final Lines trimmed() {
    return with(Flag.TRIM);
  }

  /// Passes over so many lines at the top of each file, and looks for no other title.
  public final Lines skip(long lines) {
    return selecting(selection -> selection.withSkip(lines));
  }

  /// Fixes a table's separator, which is otherwise whichever of comma, tab, semicolon and bar fits.
  public final Lines separatedBy(char separator) {
    char checked = CsvColumn.parseSeparator(String.valueOf(separator));
    return selecting(selection -> selection.withSeparator(checked));
  }

  /// Allows a table's rows to be of uneven width. A row that is too short has an empty key.
  public final Lines ragged() {
    return with(Flag.RAGGED);
  }

  /// Allows the quoted cells of a TSV to hold tabs and line breaks.
  public final Lines quoted() {
    return with(Flag.QUOTED);
  }

  /// For a table that is compared by whole records: its first is a header, and no key.
  public final Lines withHeader() {
    return with(Flag.HEADER);
  }

  /// Reads keys in this form, such as the one that a filter recorded.
  public final Lines as(KeyForm form) {
    return selecting(selection -> selection.with(form));
  }

  public final KeyForm keyForm() {
    return selection.form();
  }

  /// Whether keys come from a column, so that raw means that quotes are data.
  public final boolean isColumn() {
    return selection.column() != null;
  }

  /// These lines as their files now stand. Reading them is an error once a file has been cut,
  /// replaced or rewritten, and leaves out what has been appended. Otherwise each reading takes the
  /// files as they then are.
  public Lines pinned() {
    return this;
  }

  public abstract String name();

  /// The regular files that these lines come from.
  public List<Path> files() {
    return List.of();
  }

  /// An estimate from the first lines, or none for a long pipe. Lines that have a size can be read
  /// again.
  public abstract Optional<Size> size();

  /// All keys as they were written, in order, read as UTF-8. For inputs that fit in memory.
  public final List<String> toList() {
    var all = new ArrayList<String>();
    Sink collect =
        block ->
            IntStream.range(0, block.count()).mapToObj(block.written()::text).forEach(all::add);
    run("Reading", job -> read(job, Resources.defaults().withThreads(1), () -> collect));
    return all;
  }

  /// A sum of the keys' hashes, which does not depend on their order.
  public final long checksum() {
    var sum = new LongAdder();
    run("Summing", job -> read(job, Resources.defaults(), () -> b -> sum.add(LineHash.sum(b))));
    return sum.sum();
  }

  /// Writes the keys in order, each ended by LF. Cells are plain text, and not a table.
  public final InputSummary writeTo(Path file) {
    return (selection.picksCells()
            ? OutputFile.of(file, FileFormat.TEXT)
            : OutputFile.ofLines(file))
        .writeAndGet(out -> writeTo(out, Resources.defaults(), () -> _ -> {}));
  }

  // The rest is for engines.

  /// Whole lines from past the start of a file, for those who divide one among machines. Nothing is
  /// decoded, and no line counts as a title. A job with one thread reads `in` on that thread alone.
  public static Lines ofFragment(InputStream in, String name) {
    return of(Source.of(name, Origin.FRAGMENT, OptionalLong.empty(), () -> in));
  }

  /// Whether a file that starts with these 8,000 bytes can be divided into fragments: it is text,
  /// and neither packed nor in UTF-16 or UTF-32.
  public static boolean canBeDivided(byte[] start) {
    return Text.isPlain(start);
  }

  /// Keys that an engine wrote, each ended by LF.
  public static Lines ofOwn(String name, long bytes, Supplier<InputStream> opener) {
    return of(Source.of(name, Origin.TEXT, OptionalLong.of(bytes), opener)).with(Flag.EXACT);
  }

  /// Reads the header and some rows of these lines, which an engine wrote, as these are read.
  public final Lines over(String name, long bytes, Supplier<InputStream> opener) {
    var again = shape().again().with(Flag.ROWS, false).with(Flag.NO_KEYS, false);
    return new StoredLines(Source.of(name, Origin.TEXT, OptionalLong.of(bytes), opener), again, 0);
  }

  public final Selection selection() {
    return selection;
  }

  /// The same source, with another selection.
  public abstract Lines selecting(UnaryOperator<Selection> change);

  private Lines with(Flag flag) {
    return selecting(selection -> selection.with(flag));
  }

  /// Lines whose blocks give their [LineBlock#rows()] byte for byte.
  public final Lines withRows() {
    return with(Flag.ROWS);
  }

  /// As [#withRows()], for a second reading, in which the keys are neither picked nor checked.
  public final Lines rowsOnly() {
    return withRows().with(Flag.NO_KEYS);
  }

  /// The header, the names of the key's columns, and the format of the rows.
  public Shape shape() {
    return Shape.of(FileFormat.TEXT, List.of(), selection);
  }

  /// Whether keys are a table's whole records, which may hold line breaks.
  public boolean isWholeRecords() {
    return false;
  }

  /// Pinned lines that can be read again. `spool` keeps a long pipe's bytes, and gives them back.
  public Lines rereadable(Function<InputStream, Supplier<InputStream>> spool) {
    return this;
  }

  /// The work that [#read] will report to its job.
  public abstract Extent extent();

  /// What decompressing takes beside the memory that [#read] is given.
  public long readingMemory() {
    return 0;
  }

  /// Whether reading needs no decompressing and no picking of cells, so that doing it again is
  /// cheap.
  public boolean isPlain() {
    return true;
  }

  /// Gives all keys to sinks, at most one for each thread. The memory of `resources` sets the
  /// `ReadLimits`.
  public abstract InputSummary read(Job job, Resources resources, Supplier<Sink> sinks);

  /// Writes in order the keys that are left in each block after a sink has had it.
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
                long room = block.written().textBytes() + LineBlock.PADDING;
                text = text.length < room ? new byte[(int) (room + room / 8)] : text;
                ordered.write(block.sequence(), text, block.written().copyTo(text));
              }

              @Override
              public void finish() {
                filter.finish();
              }
            };
    return run("Reading", job -> read(job, resources, writers));
  }

  private InputSummary run(String verb, Function<Job, InputSummary> work) {
    return Job.call(verb + " " + name(), extent().amount(), extent().unit(), work);
  }

  @Override
  public String toString() {
    return "Lines of " + name();
  }
}
