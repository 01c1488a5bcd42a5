package dev.bitsieve.shard;

/// The lines that one pass takes: those whose hashes' low 32 bits lie from `from` up to `to`.
record HashRange(long from, long to) {
  static final long ALL = 1L << 32;

  double share() {
    return (double) (to - from) / (double) ALL;
  }

  void retainIn(LineBatch batch) {
    if (to - from < ALL) {
      int kept = 0;
      for (int i = 0; i < batch.count; i++) {
        batch.listed[kept] = i;
        kept += (int) ((((batch.hashes[i] - from) & (ALL - 1)) - (to - from)) >>> 63);
      }
      batch.retainListed(kept);
    }
  }
}
