package dev.bitsieve.shard;

import java.util.Locale;

/// A set operation as a hash join. Lines of the build side go into a table; a line there is marked
/// if the probe side has it or, for `ONCE`, if it is added again. The marks decide the result.
enum LineOperation {
  INTERSECT(true, false),
  SUBTRACT(false, true),
  UNION(true, true),
  DISTINCT(true, true),
  ONCE(false, true);

  private final boolean keepsMarked;
  private final boolean keepsUnmarked;

  LineOperation(boolean keepsMarked, boolean keepsUnmarked) {
    this.keepsMarked = keepsMarked;
    this.keepsUnmarked = keepsUnmarked;
  }

  boolean keeps(boolean marked) {
    return marked ? keepsMarked : keepsUnmarked;
  }

  boolean hasProbeSide() {
    return this == INTERSECT || this == SUBTRACT;
  }

  boolean marksRepeats() {
    return this == ONCE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
