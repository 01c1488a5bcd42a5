package dev.bitsieve.bloom;

import java.util.Arrays;
import java.util.List;

/// Why a filter gives its answer for one key: the places that it looks at, and what it finds there.
public final class Explanation {
  private static final int MAX_KEY_CHARS = 80;

  private final HashedFilter filter;
  private final String key;
  private final List<Long> positions;
  private final List<Long> clear;
  private final boolean mightBePresent;
  private final String reason;

  Explanation(
      HashedFilter filter, String key, long[] positions, boolean mightBePresent, String reason) {
    this.filter = filter;
    this.key = key.length() > MAX_KEY_CHARS ? key.substring(0, MAX_KEY_CHARS) + "..." : key;
    this.positions = Arrays.stream(positions).boxed().toList();
    clear =
        this.positions.stream().filter(place -> filter.countSet(place, place + 1) == 0).toList();
    this.mightBePresent = mightBePresent;
    this.reason = reason;
  }

  public HashedFilter filter() {
    return filter;
  }

  /// The key, as it would be typed.
  public String key() {
    return key;
  }

  /// The key's places, among the filter's [Filter#places()].
  public List<Long> positions() {
    return positions;
  }

  /// The key's places that were not set. In a Bloom filter, any one of them proves it absent.
  public List<Long> clearPositions() {
    return clear;
  }

  public boolean mightBePresent() {
    return mightBePresent;
  }

  /// The verdict, as a sentence.
  @Override
  public String toString() {
    return "%s %s: %s."
        .formatted(key, mightBePresent ? "might be present" : "is certainly absent", reason);
  }
}
