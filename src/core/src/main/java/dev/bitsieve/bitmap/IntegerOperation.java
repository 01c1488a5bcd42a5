package dev.bitsieve.bitmap;

import java.util.Locale;

/// Which values a set operation keeps.
enum IntegerOperation {
  INTERSECT(2),
  SUBTRACT(2),
  UNION(1),
  DISTINCT(1),
  ONCE(2);

  /// The bits that it needs for each value of the range.
  final int bitsPerValue;

  IntegerOperation(int bitsPerValue) {
    this.bitsPerValue = bitsPerValue;
  }

  boolean keeps(int timesInFirst, int timesInSecond) {
    return switch (this) {
      case INTERSECT -> timesInFirst > 0 && timesInSecond > 0;
      case SUBTRACT -> timesInFirst > 0 && timesInSecond == 0;
      case UNION, DISTINCT -> timesInFirst + timesInSecond > 0;
      case ONCE -> timesInFirst == 1;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
