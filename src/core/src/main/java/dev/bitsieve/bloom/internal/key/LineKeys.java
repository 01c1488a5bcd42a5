package dev.bitsieve.bloom.internal.key;

import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.job.Excerpt;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/// Reads blocks of lines as keys of one kind, for one thread.
public final class LineKeys {
  private final KeyKind kind;
  private final KeyBatch batch;
  private LineBlock block = new LineBlock();

  public LineKeys(KeyKind kind) {
    this.kind = kind;
    batch =
        switch (kind) {
          case TEXT -> new Text();
          case INTEGER, DOUBLE -> new Numbers();
          case UUID -> new Uuids();
        };
  }

  /// Gives `action` the lines as batches, whose `first` counts from the start of the block.
  public void forEachBatch(LineBlock lines, Consumer<KeyBatch> action) {
    block = lines;
    batch.forEachIn(0, lines.count(), action);
  }

  private <T> T parse(int line, Function<String, T> parser) {
    var text = block.text(line).strip();
    try {
      return parser.apply(text);
    } catch (NumberFormatException e) {
      throw new BitsieveException(
          "%s: %s is not a key for a filter of %s. If it is a header, name it with %s."
              .formatted(
                  block.place(line),
                  Excerpt.quote(text),
                  kind.plural(),
                  Caller.terms("--column", "column(name)")),
          e);
    }
  }

  private final class Text extends KeyBatch {
    @Override
    public KeyBytes key(int i, KeyBytes into) {
      return into.set(block.bytes(), block.start((int) first + i), block.length((int) first + i));
    }
  }

  private final class Numbers extends KeyBatch.OfNumbers {
    @Override
    public long number(int i) {
      int line = (int) first + i;
      if (kind == KeyKind.DOUBLE) {
        return KeyText.bitsOf(parse(line, Double::parseDouble));
      }
      long plain = block.plainNumber(line);
      return plain >= 0 ? plain : parse(line, KeyText::integer);
    }
  }

  private final class Uuids extends KeyBatch {
    @Override
    public KeyBytes key(int i, KeyBytes into) {
      return into.set(parse((int) first + i, KeyText::uuid));
    }
  }
}
