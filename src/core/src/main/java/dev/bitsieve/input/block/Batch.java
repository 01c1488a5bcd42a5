package dev.bitsieve.input.block;

import dev.bitsieve.input.Skipped;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.BitsieveException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import java.util.function.ToIntFunction;

/// One thread's stretch of an input, on its way from text to keys.
///
/// A reader fills it with records. A format then says of each whether it is a row, and adds the
/// row's key. Keys stay where they lie; one that must be composed goes behind the text, in the same
/// array.
public final class Batch {
  private final LineBlock records = new LineBlock();
  private final LineBlock quotes = new LineBlock();
  private final LineBlock rows = new LineBlock();
  private final LineBlock picked = new LineBlock();
  private final LineBlock written = new LineBlock();
  private final Map<Skipped, long[]> skipped = new EnumMap<>(Skipped.class);
  private final Marks marks = new Marks();
  private final ReadLimits limits;

  private byte[] bytes = new byte[0];
  private int[] rowOfKey = new int[64];

  private int length;
  private int free;
  private boolean picks;
  private boolean raw;
  private String file = "";
  private LongSupplier linesBefore = () -> 0;

  public Batch(ReadLimits limits) {
    this.limits = limits;
  }

  /// Says how much text is about to be read, so that the quickest search can be chosen for it.
  public static void expect(long bytes) {
    Marks.expect(bytes);
  }

  public ReadLimits limits() {
    return limits;
  }

  /// The text and composed keys. Making room replaces the array, but keeps all positions.
  public byte[] bytes() {
    return bytes;
  }

  /// The bytes of the text.
  public int length() {
    return length;
  }

  /// The lines that are not empty; in a table, those that a quoted cell spans are one.
  public LineBlock records() {
    return records;
  }

  /// The quoted cells, each from its opening quote up to its closing one.
  public LineBlock quotes() {
    return quotes;
  }

  void findQuotes(int length, RecordEnds ends) {
    ends.findQuotes(bytes, length, quotes, marks);
  }

  /// Starts on the first `length` of [#bytes()], whose [#quotes()] have been found. Returns the
  /// number of line ends.
  int split(int length, boolean raw) {
    this.raw = raw;
    setText(length);
    int lineEnds = LineSplitter.split(records, length, raw, marks);
    boolean lastIsOpen =
        length > 0 && bytes[length - 1] != '\n' && (raw || bytes[length - 1] != '\r');
    int lines = lineEnds + (lastIsOpen ? 1 : 0);
    if (quotes.count > 0) {
      lines -= joinQuotedLines();
    }
    skip(Skipped.EMPTY_LINE, lines - records.count);
    return lineEnds;
  }

  /// Returns how many line ends lie within records.
  private int joinQuotedLines() {
    int joined = 0;
    int inside = 0;
    int quote = 0;
    for (int line = 0; line < records.count; line++) {
      int start = records.starts[line];
      int first = line;
      for (; quote < quotes.count && quotes.starts[quote] < records.ends[line]; quote++) {
        while (quotes.ends[quote] >= records.ends[line] && line + 1 < records.count) {
          line++;
        }
      }
      if (line > first) {
        inside += LineSplitter.lineEndsIn(bytes, start, records.ends[line], false);
      }
      records.starts[joined] = start;
      records.ends[joined++] = records.ends[line];
    }
    records.count = joined;
    return inside;
  }

  /// Starts on a copy of some text.
  public void load(byte[] text, int from, int to, RecordEnds ends) {
    ensure(to - from);
    System.arraycopy(text, from, bytes, 0, to - from);
    findQuotes(to - from, ends);
    split(to - from, ends.raw());
  }

  /// Starts on the lines that `writer` puts in an array of `room` bytes. It returns their length.
  public void compose(int room, ToIntFunction<byte[]> writer) {
    ensure(room);
    quotes.count = 0;
    split(writer.applyAsInt(bytes), false);
  }

  /// One bit for each byte of the text that is `wanted`, outside quoted cells. A spare word
  /// follows.
  public long[] mark(char wanted) {
    long[] found = marks.equalTo(wanted, bytes, length);
    for (int quote = 0; quote < quotes.count; quote++) {
      int from = quotes.starts[quote];
      for (int word = from >>> 6; word <= (quotes.ends[quote] - 1) >>> 6; word++) {
        found[word] &= ~Words.mask(word, from, quotes.ends[quote]);
      }
    }
    return found;
  }

  /// Starts with no text, for a format that composes its rows.
  public void clear() {
    setText(0);
    quotes.count = 0;
  }

  private void setText(int length) {
    this.length = length;
    free = length;
    picks = false;
    records.reset(bytes);
  }

  /// Says where the text lies in its file, for messages.
  public void locate(String file, LongSupplier linesBefore) {
    this.file = file;
    this.linesBefore = linesBefore;
  }

  /// Leaves it to the caller to add rows and keys. Otherwise each record is a row and its own key.
  public void startPicking() {
    picks = true;
    rows.reset(bytes);
    rows.speller = _ -> {};
    picked.reset(bytes);
  }

  /// Has `append` put a row's text behind the keys, once that row is asked for.
  public void spellRowsWith(IntConsumer append) {
    rows.speller =
        row -> {
          rows.starts[row] = free;
          append.accept(row);
          rows.ends[row] = free;
        };
  }

  /// Returns the row's index.
  public int addRow(int start, int end) {
    rows.add(start, end);
    return rows.count - 1;
  }

  /// Gives a row a key or, if that is empty, counts that it has none. Rows come in order.
  public void addKey(int row, int start, int end) {
    if (start == end) {
      skip(Skipped.EMPTY_CELL, 1);
      return;
    }
    if (picked.count == rowOfKey.length) {
      rowOfKey = Arrays.copyOf(rowOfKey, 2 * picked.count);
    }
    rowOfKey[picked.count] = row;
    picked.add(start, end);
  }

  public void skip(Skipped reason, long count) {
    skipped.computeIfAbsent(reason, _ -> new long[1])[0] += count;
  }

  /// Adds its counts of what was skipped to `totals`, and forgets them.
  public void moveSkippedTo(Map<Skipped, Long> totals) {
    skipped.forEach((reason, count) -> totals.merge(reason, count[0], Long::sum));
    skipped.clear();
  }

  /// Where the next appended byte goes.
  public int free() {
    return free;
  }

  public void append(byte[] from, int start, int end) {
    ensure(free + end - start);
    System.arraycopy(from, start, bytes, free, end - start);
    free += end - start;
  }

  public void append(byte[] all) {
    append(all, 0, all.length);
  }

  public void append(char ascii) {
    ensure(free + 1);
    bytes[free++] = (byte) ascii;
  }

  /// Appends characters for as long as they are ASCII, and returns the index of the first other.
  public int appendAscii(char[] chars, int from, int to) {
    ensure(free + to - from);
    int shift = free - from;
    int at = from;
    for (; at < to && chars[at] < 0x80; at++) {
      bytes[shift + at] = (byte) chars[at];
    }
    free = shift + at;
    return at;
  }

  /// Appends a number that is not negative.
  public void appendDecimal(long number) {
    ensure(free + Digits.MOST);
    free = Digits.write(number, bytes, free);
  }

  /// Forgets what was appended from `position` on.
  public void takeBack(int position) {
    free = position;
  }

  void ensure(int size) {
    if (bytes.length - Marks.OVERREAD < size) {
      int spare = Math.min(size / 2, 8 * limits.blockBytes() + size / 8);
      bytes = Arrays.copyOf(bytes, size + spare + Marks.OVERREAD);
      for (var block : List.of(records, quotes, rows, picked, written)) {
        block.bytes = bytes;
      }
    }
  }

  /// The keys so far.
  private LineBlock keys() {
    var keys = picks ? picked : records;
    keys.rowOfLine = picks ? rowOfKey : null;
    keys.rows = picks ? rows : records;
    keys.written = keys;
    keys.file = file;
    keys.numbering =
        row -> length > 0 ? lineAt(keys.rows.starts[row]) : linesBefore.getAsLong() + 1 + row;
    return keys;
  }

  /// Takes a key of some row.
  public interface KeyVisitor {
    void accept(int row, int start, int end);
  }

  /// Takes all keys away, and gives each to `replace`, which adds any number in its place.
  public void rewriteKeys(KeyVisitor replace) {
    separateKeysFromRows();
    written.copyFrom(picked);
    int[] rowOfOld = Arrays.copyOf(rowOfKey, picked.count);
    picked.count = 0;
    for (int key = 0; key < written.count; key++) {
      replace.accept(rowOfOld[key], written.starts[key], written.ends[key]);
    }
  }

  private void separateKeysFromRows() {
    if (!picks) {
      startPicking();
      rows.copyFrom(records);
      picked.copyFrom(records);
      if (rowOfKey.length < records.count) {
        rowOfKey = new int[records.starts.length];
      }
      for (int key = 0; key < records.count; key++) {
        rowOfKey[key] = key;
      }
    }
  }

  /// Folds the letter case of the keys, and returns them as they were.
  private LineBlock foldKeys() {
    separateKeysFromRows();
    written.copyFrom(picked);
    for (int key = 0; key < picked.count; key++) {
      if (CaseFolding.mayChange(bytes, picked.starts[key], picked.ends[key])) {
        int start = free;
        append(bytes, picked.starts[key], picked.ends[key]);
        if (!CaseFolding.foldAscii(bytes, start, free)) {
          int end = free;
          takeBack(start);
          append(CaseFolding.fold(bytes, start, end));
        }
        picked.starts[key] = start;
        picked.ends[key] = free;
      }
    }
    return written;
  }

  /// The finished block, for a sink.
  public LineBlock finish(long sequence, LongSupplier firstRow, boolean folds, boolean withRows) {
    var asWritten = folds ? foldKeys() : null;
    if (withRows && length > 0) {
      separateKeysFromRows();
      for (int row = 0; row < rows.count; row++) {
        rows.ends[row] = Scan.afterLineEnd(bytes, rows.ends[row], length);
      }
    }
    var keys = keys();
    keys.written = asWritten == null ? keys : asWritten;
    keys.sequence = sequence;
    keys.firstRow = firstRow;
    for (int key = 0; free > limits.maxLineBytes() && key < keys.count; key++) {
      if (keys.length(key) > limits.maxLineBytes()) {
        throw limits.tooLong(keys.place(key));
      }
    }
    return keys;
  }

  /// The error for the record that starts at `position`.
  public BitsieveException error(int position, String problem) {
    return new BitsieveException(file + ", line " + lineAt(position) + ": " + problem);
  }

  /// The error for one of the rows that have been added.
  public BitsieveException errorInRow(int row, String problem) {
    return new BitsieveException(
        file + ", line " + keys().numbering.applyAsLong(row) + ": " + problem);
  }

  private long lineAt(int position) {
    return linesBefore.getAsLong() + 1 + LineSplitter.lineEndsIn(bytes, 0, position, raw);
  }
}
