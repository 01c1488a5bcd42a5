package dev.bitsieve.internal;

import java.util.Locale;

/// What a saved file holds. The codes are part of the format.
public enum SavedKind {
  BITMAP(1),
  COUNTING_BITMAP(2),
  BLOOM_FILTER(3),
  BLOCKED_BLOOM_FILTER(4),
  COUNTING_BLOOM_FILTER(5),
  GROWING_FILTER(6),
  FUSE_FILTER(7),
  ALLOW_LIST(8),
  CUCKOO_FILTER(9),
  RIBBON_FILTER(10);

  final int code;

  SavedKind(int code) {
    this.code = code;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ').replace("bloom", "Bloom");
  }
}
