package dev.bitsieve.input.generate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;

/// Lines of ASCII, each of which `line` appends for its number.
public record SpelledLines(long lines, int meanBytes, ObjLongConsumer<StringBuilder> line)
    implements Recipe {
  @Override
  public Writer newWriter() {
    var block = new StringBuilder();
    return (from, count, text) -> {
      block.setLength(0);
      LongStream.range(from, from + count).forEach(number -> line.accept(block, number));
      System.arraycopy(block.toString().getBytes(US_ASCII), 0, text, 0, block.length());
      return block.length();
    };
  }
}
