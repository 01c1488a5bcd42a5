package dev.bitsieve.bloom;

import java.util.Arrays;
import java.util.List;

/// Why a filter gives its answer for one key: the key's places, and which of them were in use.
public final class Explanation {
  private final FixedFilter filter;
  private final String key;
  private final List<Long> positions;
  private final List<Long> clear;

  Explanation(FixedFilter filter, String key, long[] positions) {
    this.filter = filter;
    this.key = key.length() > 80 ? key.substring(0, 80) + "..." : key;
    this.positions = Arrays.stream(positions, 0, filter.k).boxed().toList();
    clear = this.positions.stream().filter(position -> filter.isSet(position) == 0).toList();
  }

  public FixedFilter filter() {
    return filter;
  }

  /// The key, as it would be typed.
  public String key() {
    return key;
  }

  public List<Long> positions() {
    return positions;
  }

  /// The key's places that were not in use. Any one of them proves it absent.
  public List<Long> clearPositions() {
    return clear;
  }

  public boolean mightBePresent() {
    return clear.isEmpty();
  }

  /// The verdict, as a sentence.
  @Override
  public String toString() {
    var place = filter instanceof CountingBloomFilter ? "counter" : "bit";
    return mightBePresent()
        ? "%s might be present: all its %ss are set.".formatted(key, place)
        : "%s is certainly absent: %s %d is 0.".formatted(key, place, clear.getFirst());
  }
}
