package dev.bitsieve.input.read;

import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.format.Format;
import dev.bitsieve.input.format.JsonLines;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.PlainLines;
import dev.bitsieve.input.format.RecordReader;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.input.number.IntegerText;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.input.source.Text;
import dev.bitsieve.input.table.Table;
import java.io.IOException;
import java.util.ServiceLoader;

/// The list of formats: which of them reads a file.
final class Formats {
  private Formats() {}

  static RecordReader open(Part part, Selection selection, Ledger ledger) throws IOException {
    var column = selection.column();
    boolean isRaw = selection.has(Flag.RAW);
    boolean takesBytes = column == null && (isRaw || selection.has(Flag.EXACT));
    if (!takesBytes && !Text.mayBeText(part.start())) {
      for (var format : ServiceLoader.load(Format.class, Format.class.getClassLoader())) {
        var reader = format.open(part, selection, ledger);
        if (reader.isPresent()) {
          return reader.get();
        }
      }
    }
    var head = new Head(part, takesBytes ? part.bytes() : Text.of(part, isRaw), takesBytes);
    if (selection.skip() != null && part.origin() != Part.Origin.FRAGMENT) {
      head.dropLines(selection.skip(), line -> ledger.skipAbove(Titles.text(line)));
    }
    if (column != null) {
      return JsonLines.recognises(head)
          ? JsonLines.open(head, column, selection, ledger)
          : Table.byColumn(head, column, selection, ledger);
    }
    if (selection.has(Flag.RECORDS)
        && (selection.separator() != null || isTable(part.name()) || selection.has(Flag.HEADER))) {
      return Table.byRecords(head, selection, ledger);
    }
    boolean hasTitles = selection.has(Flag.INTEGERS) && selection.field() == 0;
    return PlainLines.open(
        head, selection, hasTitles ? IntegerText.dropTitles(head, selection, ledger) : _ -> {});
  }

  /// Whether a table of this name is compared by whole records when no column is picked.
  static boolean isTable(String name) {
    return Part.ending(name).matches("[ct]sv");
  }
}
