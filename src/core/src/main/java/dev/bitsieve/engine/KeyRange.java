package dev.bitsieve.engine;

/// The keys that one pass settles: the integers, or the lines whose hashes' low 32 bits, lie from
/// `from` up to `to`.
public record KeyRange(long from, long to) {
  public static final long ALL = 1L << 32;

  public long size() {
    return to - from;
  }

  public double share() {
    return (double) size() / (double) ALL;
  }

  /// The first of so many equal parts, each a multiple of `grain`.
  KeyRange firstOf(int parts, long grain) {
    return new KeyRange(from, from + Math.ceilDiv(size() / grain, parts) * grain);
  }
}
