package dev.bitsieve.interop;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.roaringbitmap.Container;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/// Reads and checks the containers of a Roaring file, each of which holds the values that have the
/// same high 16 bits.
final class RoaringContainers {
  /// A thread takes this many neighbours at a time.
  private static final int STRETCH = 256;

  private final ForeignFile file;

  RoaringContainers(Path path) {
    file = new ForeignFile(path, "Roaring bitmap");
  }

  /// Gives each container and its high bits to one thread's sink, in ascending order.
  void forEach(int threads, Supplier<ObjIntConsumer<Container>> sinks) {
    file.read((_, size) -> {
      file.require(
          RoaringFormat.recognises(file.path()), "it does not start with Roaring's cookie");
      file.require(size <= Integer.MAX_VALUE, "it is larger than any can be");
      read(size, threads, sinks);
      return size;
    });
  }

  private void read(long size, int threads, Supplier<ObjIntConsumer<Container>> sinks)
      throws IOException {
    try (var channel = FileChannel.open(file.path());
        var arena = Arena.ofShared()) {
      ByteBuffer bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, size, arena).asByteBuffer();
      var roaring = parsed(() -> new ImmutableRoaringBitmap(bytes));
      file.require(roaring.serializedSizeInBytes() == size, "its size is not what its header says");
      Job.run(
          "Reading " + file.path(),
          0,
          Unit.BYTES,
          job -> job.parallel(threads, thread -> readShare(roaring, thread, threads, sinks.get())));
    }
  }

  private void readShare(
      ImmutableRoaringBitmap roaring, int thread, int threads, ObjIntConsumer<Container> sink) {
    int previous = -1;
    for (var next = roaring.getContainerPointer(); next.hasContainer(); next.advance()) {
      int key = parsed(next::key);
      file.require(key > previous, "its containers are out of order");
      previous = key;
      if (key / STRETCH % threads == thread) {
        Job.checkStop();
        var container = parsed(() -> next.getContainer().toContainer());
        file.require(parsed(container::validate), "its containers do not agree with its header");
        sink.accept(container, key);
      }
    }
  }

  /// The library trusts the header, and fails in many ways if it should not have.
  private <T> T parsed(Supplier<T> parse) {
    try {
      return parse.get();
    } catch (RuntimeException _) {
      throw file.invalid("it is cut short, or its header is damaged");
    }
  }
}
