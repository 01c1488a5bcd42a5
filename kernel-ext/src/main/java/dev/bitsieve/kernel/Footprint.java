package dev.bitsieve.kernel;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.bloom.Filter;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A quick, rough estimate of the memory that a value keeps alive.
final class Footprint {
  private static final int SAMPLE = 16;
  private static final int MAX_VISITS = 20_000;
  private static final int MAX_DEPTH = 12;
  private static final long OBJECT_BYTES = 16;

  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean cutShort;

  private Footprint() {}

  static long of(@Nullable Object value) {
    try {
      return new Footprint().bytes(value, 0);
    } catch (RuntimeException _) {
      return 0; // a collection that another thread is changing, or one that cannot be walked
    }
  }

  /// Whether the value's links, as of a linked list, go further than the estimate follows them.
  static boolean isDeep(@Nullable Object value) {
    var walk = new Footprint();
    try {
      return walk.bytes(value, 0) > 0 && walk.cutShort;
    } catch (RuntimeException _) {
      return false;
    }
  }

  private long bytes(@Nullable Object value, int depth) {
    if (value == null || !visited.add(value)) {
      return 0;
    }
    if (depth > MAX_DEPTH || visited.size() > MAX_VISITS) {
      cutShort = true;
      return 0;
    }
    return switch (value) {
      // A cell's own collection is not asked for its items, since it might never answer.
      case Object own when isWrittenInACell(own.getClass()) -> OBJECT_BYTES + fields(own, depth);
      case Bitmap bitmap -> bitmap.bytes();
      case CountingBitmap counts -> counts.bytes();
      case Filter filter -> filter.bits() / 8;
      case BitSet bits -> bits.size() / 8;
      case CharSequence text -> OBJECT_BYTES + text.length();
      case ByteBuffer buffer -> buffer.capacity();
      case Optional<?> maybe -> bytes(maybe.orElse(null), depth + 1);
      case Object[] array -> sampled(Stream.of(array), array.length, depth);
      case Collection<?> items -> sampled(items.stream(), items.size(), depth);
      case Map<?, ?> map ->
          sampled(map.keySet().stream(), map.size(), depth)
              + sampled(map.values().stream(), map.size(), depth);
      case Object array when array.getClass().isArray() ->
          Array.getLength(array) * elementBytes(array);
      default -> OBJECT_BYTES + fields(value, depth);
    };
  }

  /// A subclass of, say, `HashMap` still answers with the JDK's code.
  private static boolean isWrittenInACell(Class<?> type) {
    var parent = type.getSuperclass();
    return type.getName().startsWith("REPL.")
        && (parent == Object.class || Modifier.isAbstract(parent.getModifiers()));
  }

  private long sampled(Stream<?> items, int size, int depth) {
    double each = items.limit(SAMPLE).mapToLong(item -> bytes(item, depth + 1)).average().orElse(0);
    return (long) (size * (8 + each));
  }

  private static long elementBytes(Object array) {
    return switch (array) {
      case long[] _, double[] _ -> 8;
      case int[] _, float[] _ -> 4;
      case char[] _, short[] _ -> 2;
      default -> 1;
    };
  }

  /// The JDK's own classes are closed to this, and count as small.
  private long fields(Object value, int depth) {
    long sum = 0;
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      for (var field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())
            && !field.getType().isPrimitive()
            && field.trySetAccessible()) {
          try {
            sum += bytes(field.get(value), depth + 1);
          } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
          }
        }
      }
    }
    return sum;
  }
}
