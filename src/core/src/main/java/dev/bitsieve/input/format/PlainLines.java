package dev.bitsieve.input.format;

import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.block.RecordEnds;
import dev.bitsieve.input.block.Scan;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.FileFormat;
import java.util.List;
import java.util.function.Consumer;

/// Text in which each line is a key, or one of its fields is.
public final class PlainLines {
  private PlainLines() {}

  public static RecordReader open(Head head, Selection selection, Consumer<Batch> dropLines) {
    var ends = RecordEnds.ofLines(selection.has(Flag.RAW) || selection.has(Flag.EXACT));
    var ending = Part.ending(head.part().name());
    var format = JsonLines.ENDINGS.contains(ending) ? FileFormat.JSON_LINES : FileFormat.TEXT;
    Consumer<Batch> pick =
        selection.field() > 0
            ? batch -> pickField(batch, selection.field())
            : dropLines.andThen(batch -> trim(batch, selection));
    return RecordReader.ofText(head, ends, Shape.of(format, List.of(), selection), pick);
  }

  /// Drops the blanks around each key, if that was asked for.
  public static void trim(Batch batch, Selection selection) {
    if (selection.has(Flag.TRIM)) {
      batch.rewriteKeys((row, from, to) -> {
        int start = Scan.afterBlanks(batch.bytes(), from, to);
        batch.addKey(row, start, Scan.beforeBlanks(batch.bytes(), start, to));
      });
    }
  }

  private static void pickField(Batch batch, int field) {
    var lines = batch.records();
    byte[] bytes = batch.bytes();
    batch.startPicking();
    for (int line = 0; line < lines.count(); line++) {
      int end = lines.end(line);
      int start = skip(bytes, lines.start(line), end, true);
      if (start == end || bytes[start] == '#' || bytes[start] == ';') {
        batch.skip(start == end ? Skipped.EMPTY_LINE : Skipped.COMMENT, 1);
        continue;
      }
      for (int passed = 1; passed < field && start < end; passed++) {
        start = skip(bytes, skip(bytes, start, end, false), end, true);
      }
      batch.addKey(batch.addRow(lines.start(line), end), start, skip(bytes, start, end, false));
    }
  }

  /// Past a run of blanks, or of anything else.
  private static int skip(byte[] bytes, int from, int to, boolean blanks) {
    int at = from;
    while (at < to && (bytes[at] == ' ' || bytes[at] == '\t') == blanks) {
      at++;
    }
    return at;
  }
}
