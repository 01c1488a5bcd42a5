package dev.bitsieve.input.format;

import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.BlockReader;
import dev.bitsieve.input.block.Head;
import dev.bitsieve.input.block.RecordEnds;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One reading of one file.
public interface RecordReader extends Closeable {
  /// Takes the next stretch for `batch`, and returns the work that finds its rows and keys; none at
  /// the end. Threads claim one at a time, and work side by side.
  @Nullable Runnable claim(Batch batch) throws IOException;

  Shape shape();

  /// What it holds beside the batches, if that can be much.
  default long memory() {
    return 0;
  }

  /// Tells a reader that decodes on threads of its own how many it may have.
  default void useThreads(int threads) {}

  /// The stored bytes that it has read other than through the part's stream.
  default long bytesSought() {
    return 0;
  }

  @Override
  default void close() throws IOException {}

  /// A reader of the text that is left after `head`, with a step that picks from its records.
  static RecordReader ofText(Head head, RecordEnds ends, Shape shape, Consumer<Batch> pick) {
    var blocks = new BlockReader(head, ends);
    return new RecordReader() {
      @Override
      public @Nullable Runnable claim(Batch batch) throws IOException {
        var split = blocks.claim(batch);
        return split == null
            ? null
            : () -> {
              split.run();
              pick.accept(batch);
            };
      }

      @Override
      public Shape shape() {
        return shape;
      }
    };
  }
}
