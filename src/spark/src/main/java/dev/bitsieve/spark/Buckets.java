package dev.bitsieve.spark;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/// Gathers small records into blocks, a bucket for each partition, in a quarter of a task's memory.
final class Buckets {
  private final List<ByteArrayOutputStream> buckets;
  private final int blockBytes;
  private final ObjIntConsumer<byte[]> sink;

  /// `sink` gets each block with its bucket's number, and those of one bucket in order.
  Buckets(int count, Task task, ObjIntConsumer<byte[]> sink) {
    buckets = new ArrayList<>(Stream.generate(ByteArrayOutputStream::new).limit(count).toList());
    blockBytes = Math.clamp(task.memory() / 8 / count, 64, 1 << 16);
    this.sink = sink;
  }

  void add(int number, ByteBuffer record) {
    var bucket = buckets.get(number);
    bucket.write(record.array(), record.arrayOffset(), record.limit());
    if (bucket.size() >= blockBytes) {
      flush(number);
    }
  }

  void finish() {
    for (int number = 0; number < buckets.size(); number++) {
      if (buckets.get(number).size() > 0) {
        flush(number);
      }
    }
  }

  private void flush(int number) {
    sink.accept(buckets.get(number).toByteArray(), number);
    buckets.set(number, new ByteArrayOutputStream());
  }
}
