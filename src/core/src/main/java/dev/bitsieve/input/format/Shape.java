package dev.bitsieve.input.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.FileFormat;
import java.util.List;
import java.util.Objects;

/// What the rows of an input look like.
///
/// @param format of the rows, as a file of them would be named
/// @param header as it is in the file, with a line ending, a character for each byte; or empty
/// @param headings the header's cells, in a form in which those of two files can be compared
/// @param keyNames the columns of a key, whose cells a tab joins; none if they have no names
/// @param again what reads the header and some of the rows as the whole was read
public record Shape(
    FileFormat format,
    String header,
    List<String> headings,
    List<String> keyNames,
    Selection again) {
  /// Rows with no header.
  public static Shape of(FileFormat format, List<String> keyNames, Selection selection) {
    return new Shape(format, "", List.of(), keyNames, selection.withSkip(0));
  }

  /// Whether it is that of a table with no lines, which says nothing of its columns.
  public boolean isUnknown() {
    return format == FileFormat.CSV && again.column() != null && keyNames.isEmpty();
  }

  public byte[] headerBytes() {
    return header.getBytes(ISO_8859_1);
  }

  /// Refuses to put the rows of the file `other` under this header, which is that of `name`.
  public void requireFits(String name, Shape others, String other) {
    boolean differs =
        !headings.equals(others.headings)
            || (again.column() != null
                && (format != others.format
                    || !Objects.equals(again.separator(), others.again.separator())));
    if (differs && !isUnknown() && !others.isUnknown()) {
      throw new BitsieveException(
          "%s and %s have different columns or separators, so their rows cannot go under one header. Ask for the keys alone, or run each file by itself."
              .formatted(name, other));
    }
  }
}
