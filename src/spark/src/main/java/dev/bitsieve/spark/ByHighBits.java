package dev.bitsieve.spark;

import org.apache.spark.Partitioner;

/// Partitions by the high bits of a `Long`, so that its low bits can sort each partition.
final class ByHighBits extends Partitioner {
  private static final long serialVersionUID = 1;

  private final int count;
  private final int lowBits;

  ByHighBits(int count, int lowBits) {
    this.count = count;
    this.lowBits = lowBits;
  }

  @Override
  public int numPartitions() {
    return count;
  }

  @Override
  public int getPartition(Object key) {
    return (int) ((Long) key >>> lowBits);
  }
}
