package dev.bitsieve.input.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ReaderInputStream;

/// Takes a part as text, or refuses it.
public final class Text {
  private static final List<ByteOrderMark> WIDE_MARKS =
      List.of(
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /// What some files are, by their first bytes, to name them in an error.
  private static final Map<String, String> KNOWN =
      Map.of(
          "PAR1\u0015", "a Parquet file. Add bitsieve-interop to read it",
          "SQLite format 3\0", "an SQLite database. Export the column as CSV",
          "\u00D0\u00CF\u0011\u00E0", "a workbook or an office document. Save it as CSV",
          "%PDF-1.", "a PDF document. Export its text",
          "7z\u00BC\u00AF", "a 7-Zip archive. Unpack it",
          "Rar!\u001A", "a RAR archive. Unpack it",
          "\u0089PNG", "a picture",
          "\u0089BSIEVE",
              "a bitmap or filter that bitsieve saved. 'ints' reads a bitmap, and 'bloom query' asks a filter");

  private Text() {}

  /// Whether a file that starts so is text that can be divided at any line end.
  public static boolean isPlain(byte[] start) {
    return Compression.of(start).isEmpty()
        && wideMark(start).isEmpty()
        && !holdsNul(start, 0, start.length);
  }

  /// Whether a file that starts so is text, or may be once it is decoded or decompressed.
  public static boolean mayBeText(byte[] start) {
    return !holdsNul(start, 0, start.length)
        || wideMark(start).isPresent()
        || Compression.of(start).isPresent();
  }

  /// The part's bytes as UTF-8, into which it is strictly transcoded if its byte order mark names
  /// another encoding. UTF-8's own mark stays, for the splitter to drop.
  public static InputStream of(Part part, boolean allowsNul) throws IOException {
    if (part.origin() != Part.Origin.FILE) {
      return part.bytes();
    }
    for (var known : KNOWN.entrySet()) {
      if (part.startsWith(known.getKey())) {
        throw new BitsieveException(part.name() + " is not text, but " + known.getValue() + ".");
      }
    }
    var text = part.bytes();
    var mark = wideMark(part.start());
    if (mark.isPresent()) {
      text.skipNBytes(mark.get().length());
      var reader =
          new InputStreamReader(text, Charset.forName(mark.get().getCharsetName()).newDecoder());
      text = ReaderInputStream.builder().setReader(reader).setCharset(UTF_8).get();
    } else if (!allowsNul && holdsNul(part.start(), 0, part.start().length)) {
      throw notText(part);
    }
    return allowsNul ? text : refusingEarlyNul(text, part);
  }

  private static Optional<ByteOrderMark> wideMark(byte[] start) {
    return WIDE_MARKS.stream()
        .filter(mark -> start.length >= mark.length())
        .filter(mark -> Arrays.equals(mark.getBytes(), Arrays.copyOf(start, mark.length())))
        .findFirst();
  }

  /// A slow pipe gives its first bytes a few at a time, so they are checked as they pass too.
  private static InputStream refusingEarlyNul(InputStream text, Part part) {
    return new FilterInputStream(text) {
      private int unchecked = Part.SNIFFED_BYTES;

      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int read = in.read(bytes, offset, length);
        int checked = Math.clamp(read, 0, unchecked);
        if (holdsNul(bytes, offset, offset + checked)) {
          throw notText(part);
        }
        unchecked -= checked;
        return read;
      }
    };
  }

  private static boolean holdsNul(byte[] bytes, int from, int to) {
    for (int at = from; at < to; at++) {
      if (bytes[at] == 0) {
        return true;
      }
    }
    return false;
  }

  private static BitsieveException notText(Part part) {
    return new BitsieveException(
        "%s is not text: it has a NUL among its first 8,000 bytes. If it is UTF-16, save it as UTF-8; if it is binary, export its keys as text; to compare its bytes as they are, use %s."
            .formatted(part.name(), Caller.terms("--raw", "raw()")));
  }
}
