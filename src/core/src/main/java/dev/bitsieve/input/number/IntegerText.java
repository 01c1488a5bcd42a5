package dev.bitsieve.input.number;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.Skipped;
import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.Digits;
import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.input.format.Ledger;
import dev.bitsieve.input.format.Selection;
import dev.bitsieve.input.format.Selection.Flag;
import dev.bitsieve.input.format.Titles;
import dev.bitsieve.input.source.Part;
import dev.bitsieve.job.Job;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// What text needs before its lines can be read as integers, or be compared as such.
public final class IntegerText {
  private IntegerText() {}

  /// Drops the titles above a list's first value, and returns the step that drops them where they
  /// come again, as in files that were joined.
  public static Consumer<Batch> dropTitles(Head head, Selection selection, Ledger ledger)
      throws IOException {
    var titles = new HashSet<String>();
    var parser = new IntegerLine(selection, (_, _) -> {});
    boolean mayHaveTitles =
        selection.skip() == null && head.part().origin() != Part.Origin.FRAGMENT;
    for (int count = 0, length; mayHaveTitles && (length = head.lineLength(0)) > 0; ) {
      Job.checkStop();
      var text = Titles.text(head.copy(0, length));
      byte[] line = text.getBytes(UTF_8);
      byte[] padded = Arrays.copyOf(line, line.length + LineBlock.PADDING);
      if (parser.parse(padded, 0, line.length)) {
        var reason = parser.whySkipped(padded, 0, line.length);
        if (reason == null) {
          break;
        }
        ledger.skip(reason, 1);
      } else if (count++ == Titles.MOST
          || Titles.startsWithValue(text)
          || Titles.holdsAddress(text)) {
        break;
      } else {
        titles.add(text);
        ledger.skipAbove(text);
      }
      head.drop(length);
    }
    return titles.isEmpty() && !selection.has(Flag.ROWS)
        ? _ -> {}
        : batch -> dropLines(batch, titles, selection);
  }

  /// Comments go too, since they are no rows.
  private static void dropLines(Batch batch, Set<String> titles, Selection selection) {
    var lines = batch.records();
    byte[] bytes = batch.bytes();
    var parser = new IntegerLine(selection, (_, _) -> {});
    int kept = 0;
    while (kept < lines.count()
        && bytes[lines.start(kept)] >= '0'
        && bytes[lines.start(kept)] <= '9') {
      kept++;
    }
    if (kept == lines.count()) {
      return;
    }
    batch.startPicking();
    for (int line = 0; line < lines.count(); line++) {
      int start = lines.start(line);
      int end = lines.end(line);
      Skipped reason = null;
      if (!Character.isDigit(bytes[start])) {
        reason =
            parser.parse(bytes, start, end)
                ? parser.whySkipped(bytes, start, end)
                : titles.contains(lines.text(line)) ? Skipped.TITLE : null;
      }
      if (reason == null || reason == Skipped.IPV6) {
        batch.addKey(batch.addRow(start, end), start, end);
      } else {
        batch.skip(reason, 1);
      }
    }
  }

  /// Rewrites each key as its values in decimal, and a range as `first-last`.
  public static void toDecimal(Batch batch, Selection selection) {
    int[] current = {0};
    var parser =
        new IntegerLine(
            selection,
            (first, last) -> {
              int start = batch.free();
              batch.appendDecimal(first);
              if (last > first) {
                batch.append('-');
                batch.appendDecimal(last);
              }
              batch.addKey(current[0], start, batch.free());
            });
    batch.rewriteKeys((row, start, end) -> {
      byte[] bytes = batch.bytes();
      current[0] = row;
      if (Digits.parse(bytes, start, end - start) >>> 32 == 0 && bytes[start] != '0') {
        batch.addKey(row, start, end);
      } else if (!parser.parse(bytes, start, end)) {
        throw batch.errorInRow(row, parser.problem(bytes, start, end));
      } else {
        Optional.ofNullable(parser.whySkipped(bytes, start, end))
            .ifPresent(reason -> batch.skip(reason, 1));
      }
    });
  }
}
