package dev.bitsieve.kernel;

/// A cell as it was typed, and as Java. A line magic stays on its line.
record CellText(int number, String typed, String java) {
  private static final int MAX_SHOWN = 300;

  /// A position in a cell's Java.
  record Place(CellText cell, int offset) {
    Place plus(long characters) {
      return new Place(cell, Math.clamp(offset + characters, 0, cell.java.length()));
    }

    /// The first character, from here on, that is not blank.
    Place atCode() {
      var rest = cell.java.substring(offset);
      return plus(rest.length() - rest.stripLeading().length());
    }

    Place linesOn(int lines) {
      int start = offset;
      for (int line = 0; line < lines && cell.java.indexOf('\n', start) >= 0; line++) {
        start = cell.java.indexOf('\n', start) + 1;
      }
      return new Place(cell, start);
    }

    /// Names this line and quotes it, with `width` characters from here underlined.
    String quote(long width) {
      int line = (int) cell.java.chars().limit(offset).filter(c -> c == '\n').count();
      int column = offset - cell.java.lastIndexOf('\n', offset - 1) - 1;
      var text = lineOf(cell.typed, line);
      var quote =
          "Cell %d, line %d\n    %s"
              .formatted(
                  cell.number,
                  line + 1,
                  text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text);
      if (width == 0 || column > MAX_SHOWN || !text.equals(lineOf(cell.java, line))) {
        return quote;
      }
      column = Math.min(column, text.length());
      return quote
          + "\n    "
          + text.substring(0, column).replaceAll("[^\t]", " ")
          + "^".repeat(Math.clamp(width, 1, Math.max(1, text.length() - column)));
    }

    private static String lineOf(String text, int line) {
      return text.lines().skip(line).findFirst().orElse("");
    }
  }
}
