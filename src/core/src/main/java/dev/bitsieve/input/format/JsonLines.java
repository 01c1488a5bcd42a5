package dev.bitsieve.input.format;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.block.ReadLimits;
import dev.bitsieve.input.block.RecordEnds;
import dev.bitsieve.input.block.Scan;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Excerpt;
import dev.bitsieve.job.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/// Text with one JSON object a line, of which some fields make the key.
public final class JsonLines {
  static final Set<String> ENDINGS = Set.of("jsonl", "ndjson", "json");

  private static final int MAX_DEPTH = 1000;

  private final List<String> names;
  private final List<String> ifNeverSeen;
  private final Selection selection;
  private final Ledger ledger;
  private final JsonFactory json =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // as Python writes them
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(ReadLimits.MAX_LINE_BYTES)
                  .maxNestingDepth(MAX_DEPTH)
                  .build())
          .build();

  private JsonLines(List<String> names, Selection selection, Ledger ledger) {
    this.names = names;
    ifNeverSeen =
        names.stream()
            .map(Excerpt::quote)
            .map(
                "has no field named %s in any record. Check its spelling; a field within another is written like user.id."
                    ::formatted)
            .toList();
    this.selection = selection;
    this.ledger = ledger;
  }

  /// Whether a file is named as JSON, or else starts as an object does.
  public static boolean recognises(Head head) throws IOException {
    var ending = Part.ending(head.part().name());
    return ENDINGS.contains(ending)
        || (!ending.matches("[ct]sv") && firstLine(head).matches("(?s)\\{\\s*[\"}].*"));
  }

  private static String firstLine(Head head) throws IOException {
    var text = "";
    for (int at = 0, length;
        text.isEmpty() && at < Part.SNIFFED_BYTES && (length = head.lineLength(at)) > 0;
        at += length) {
      text = Titles.text(head.copy(at, length)).strip();
    }
    return text;
  }

  public static RecordReader open(Head head, CsvColumn column, Selection selection, Ledger ledger)
      throws IOException {
    if (column.names().isEmpty()) {
      throw new BitsieveException(
          head.part().name()
              + " is JSON, whose fields have no order. Give the column by its name.");
    }
    var first = firstLine(head);
    var names =
        first.contains('"' + column.names().getFirst() + '"')
            ? column.names()
            : column.spellings().getLast();
    var format = new JsonLines(names, selection, ledger);
    return RecordReader.ofText(
        head,
        RecordEnds.ofLines(false),
        Shape.of(FileFormat.JSON_LINES, names, selection),
        format::pick);
  }

  private void pick(Batch batch) {
    var lines = batch.records();
    batch.startPicking();
    try (var picker = new JsonPicker(json, batch, names, selection)) {
      boolean any = false;
      for (int line = 0; line < lines.count(); line++) {
        int start = lines.start(line);
        int end = Scan.beforeBlanks(batch.bytes(), start, lines.end(line));
        if (start == end) {
          batch.skip(Skipped.EMPTY_LINE, 1);
        } else if (selection.has(Flag.NO_KEYS)) {
          batch.addRow(start, lines.end(line));
        } else {
          picker.pick(batch.addRow(start, lines.end(line)), start, end);
          any = true;
        }
      }
      for (int column = 0; any && selection.skip() == null && column < names.size(); column++) {
        ledger.seek(ifNeverSeen.get(column), picker.hasSeen(column));
      }
    }
  }
}
