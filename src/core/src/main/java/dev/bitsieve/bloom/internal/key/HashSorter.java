package dev.bitsieve.bloom.internal.key;

import java.util.Arrays;

/// Sorts hashes that share their top bits, and drops repeats, in time that is linear in their
/// count.
///
/// Hashes are spread evenly, so one counting pass puts each within a place or two of where it
/// belongs, and an insertion sort does the rest.
final class HashSorter {
  /// Only repeats crowd a cell like this. Interleaved, they would make insertion quadratic.
  private static final int CROWDED = 32;

  private final int sharedBits;
  private long[] hashes = new long[0];
  private long[] spread = new long[0];
  private int[] ends = new int[0];
  private int count;

  HashSorter(int sharedBits) {
    this.sharedBits = sharedBits;
  }

  /// Starts anew, with room for `room` hashes. It takes more only for different ones.
  void restart(int room) {
    count = 0;
    hashes = hashes.length < room ? new long[room + room / 16] : hashes;
  }

  void add(long[] more) {
    if (count + more.length > hashes.length) {
      compact();
      if (2L * (count + more.length) > hashes.length) {
        hashes = Arrays.copyOf(hashes, 2 * (count + more.length));
      }
    }
    System.arraycopy(more, 0, hashes, count, more.length);
    count += more.length;
  }

  long[] distinct() {
    compact();
    return Arrays.copyOf(hashes, count);
  }

  private void compact() {
    int cellBits = 32 - Integer.numberOfLeadingZeros(count);
    spread = spread.length < count ? new long[hashes.length] : spread;
    ends = ends.length < 1 << cellBits ? new int[1 << cellBits] : ends;
    Arrays.fill(ends, 0, 1 << cellBits, 0);
    for (int i = 0; i < count; i++) {
      ends[cell(hashes[i], cellBits)]++;
    }
    int fullest = toStarts(ends, 1 << cellBits);
    for (int i = 0; i < count; i++) {
      spread[ends[cell(hashes[i], cellBits)]++] = hashes[i];
    }
    for (int cell = 0, from = 0; fullest > CROWDED && cell < 1 << cellBits; from = ends[cell++]) {
      if (ends[cell] - from > CROWDED) {
        Arrays.sort(spread, from, ends[cell]);
      }
    }
    insertionSort(spread, count);
    count = copyDistinct(spread, count, hashes);
  }

  private int cell(long hash, int cellBits) {
    return (int) DistinctHashes.topBits(hash << sharedBits, cellBits);
  }

  /// Turns counts into starts, and returns the largest count.
  private static int toStarts(int[] counts, int cells) {
    int largest = 0;
    for (int cell = 0, start = 0; cell < cells; cell++) {
      int count = counts[cell];
      counts[cell] = start;
      start += count;
      largest = Math.max(largest, count);
    }
    return largest;
  }

  private static void insertionSort(long[] hashes, int count) {
    for (int i = 1; i < count; i++) {
      long hash = hashes[i];
      int at = i;
      for (; at > 0 && Long.compareUnsigned(hashes[at - 1], hash) > 0; at--) {
        hashes[at] = hashes[at - 1];
      }
      hashes[at] = hash;
    }
  }

  private static int copyDistinct(long[] sorted, int count, long[] to) {
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      if (i == 0 || sorted[i] != sorted[i - 1]) {
        to[distinct++] = sorted[i];
      }
    }
    return distinct;
  }
}
