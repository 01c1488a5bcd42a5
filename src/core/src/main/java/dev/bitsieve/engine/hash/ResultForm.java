package dev.bitsieve.engine.hash;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.engine.Store;
import dev.bitsieve.engine.hash.result.Layout;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.format.Shape;
import dev.bitsieve.input.table.Table;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.sets.Kept;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Outcome;
import dev.bitsieve.sets.Request;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// What the result of a request on lines looks like, given how its inputs are read.
public final class ResultForm {
  /// What a result's lines are.
  enum Kind {
    KEYS,
    ROWS,
    /// The rows of a table that is compared by whole records, and so are their own keys.
    RECORDS
  }

  private final Request<Lines> request;
  private final List<Lines> firstSide;
  private final boolean ignoresCase;
  private final boolean areRecords;

  public ResultForm(Request<Lines> request) {
    this.request = request;
    firstSide = request.sides().getFirst();
    ignoresCase = request.inputs().stream().anyMatch(input -> input.keyForm().ignoreCase());
    areRecords = firstSide.stream().anyMatch(Lines::isWholeRecords);
  }

  /// Letter case belongs to a comparison, so if one input ignores it, all do.
  List<Lines> inputs() {
    return request.inputs().stream().map(in -> ignoresCase ? in.ignoringCase() : in).toList();
  }

  Kind kind() {
    if (request.shape() == Request.Shape.ROWS) {
      return Kind.ROWS;
    }
    return areRecords && request.operation() != Operation.COUNTS ? Kind.RECORDS : Kind.KEYS;
  }

  /// Whether the result is in the order of the first side, or spelt as it is there.
  public boolean readsTwice() {
    return request.operation() != Operation.OVERLAP
        && (request.shape() != Request.Shape.KEYS || ignoresCase || areRecords);
  }

  RowRule rowRule() {
    return RowRule.of(request.operation(), request.shape());
  }

  String unit() {
    return kind() == Kind.KEYS ? "line" : "row";
  }

  /// Checks that the result can be what the name of `file` says. Rows are never converted.
  public OutputFile outputNamed(Path file) {
    if (kind() != Kind.KEYS) {
      var format = shapeOf(firstSide).format();
      return format == FileFormat.TEXT
          ? OutputFile.ofLines(file)
          : OutputFile.of(file, format, FileFormat.TEXT);
    }
    boolean areWholeLines =
        request.operation() != Operation.COUNTS
            && firstSide.stream().noneMatch(input -> input.selection().picksCells());
    return areWholeLines
        ? OutputFile.ofLines(file)
        : OutputFile.of(file, FileFormat.TEXT, FileFormat.CSV, FileFormat.TSV);
  }

  /// @param counts where the counts go, if there are any
  Layout layout(FileFormat format, Layout.Counts counts) {
    boolean asCells = kind() == Kind.KEYS && (format == FileFormat.CSV || format == FileFormat.TSV);
    return new Layout(
        request.operation() == Operation.COUNTS ? counts : Layout.Counts.NONE,
        (byte) (format == FileFormat.CSV ? ',' : '\t'),
        asCells ? keyNames(firstSide) : List.of());
  }

  /// What stands above the result. `side` is the first side, as it is read.
  byte[] header(List<Lines> side, Layout layout) {
    if (kind() == Kind.KEYS && !(areRecords && layout.counts() == Layout.Counts.APART)) {
      return layout.header();
    }
    var shape = shapeOf(side);
    side.forEach(other -> shape.requireFits(model(side).name(), other.shape(), other.name()));
    return shape.headerBytes();
  }

  /// The result as an input, which is read as the first side was.
  Kept<Lines> kept(
      Outcome outcome, List<Lines> side, Store store, Optional<Supplier<LongStream>> counts) {
    var name = request.resultName();
    if (kind() == Kind.KEYS && !areRecords) {
      var keys =
          Lines.ofOwn(name, store.bytes(), store::input).as(new KeyForm(false, ignoresCase, false));
      return new Kept<>(outcome, keys, keyNames(side), Optional.empty(), counts);
    }
    var rows = model(side).over(name, store.bytes(), store::input);
    var shape = shapeOf(side);
    boolean isTable = shape.format() == FileFormat.CSV || shape.format() == FileFormat.TSV;
    Supplier<Stream<List<String>>> reading =
        isTable
            ? () -> Table.cellsOf(store.input(), shape)
            : () ->
                new BufferedReader(new InputStreamReader(store.input(), UTF_8))
                    .lines()
                    .map(List::of);
    var cells = new Kept.Rows(reading, store.bytes(), isTable, !shape.header().isEmpty());
    return new Kept<>(
        outcome, rows, List.of("key"), Optional.of(cells).filter(_ -> kind() != Kind.KEYS), counts);
  }

  /// The input that says most about the rows.
  private static Lines model(List<Lines> side) {
    return side.stream()
        .filter(Lines::isWholeRecords)
        .findFirst()
        .orElseGet(() -> Lines.concat(side));
  }

  private static Shape shapeOf(List<Lines> side) {
    return model(side).shape();
  }

  /// A key is cut into its columns again only if every input has as many.
  private static List<String> keyNames(List<Lines> side) {
    var all =
        side.stream()
            .map(input -> input.isColumn() ? input.shape().keyNames() : List.<String>of())
            .toList();
    var names = all.getFirst();
    boolean agree = all.stream().allMatch(other -> other.size() == names.size());
    return names.size() == 1 || (agree && !names.isEmpty()) ? names : List.of("key");
  }
}
