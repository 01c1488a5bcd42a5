package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.support.SpillFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// The shape of a [Sieve]. The high bits of a line's hash choose a lane, and the next bits are its
/// fingerprint. Both tell lines apart, but only the fingerprint takes scratch.
///
/// @param framePrints how many fingerprints a lane writes at a time: a multiple of 64
/// @param rounds the readings in which they are taken, each for its share of the lanes
public record Mesh(int laneBits, int printBits, int framePrints, int rounds) {
  /// With 32 hash values for each line, 3% of the lines that should be dropped get through.
  private static final int SPARE_BITS = 5;

  /// With 4, it is 22%.
  private static final int LEAST_SPARE_BITS = 2;

  /// A bitmap of fingerprints of this many bits stays in a core's own cache.
  private static final int CACHED_PRINT_BITS = 22;

  /// From a byte up, the length of a frame tells how many it holds.
  private static final int LEAST_PRINT_BITS = 8;

  private static final int MOST_PRINT_BITS = 32;

  /// A lane is a file for each input.
  private static final int MOST_LANE_BITS = 14;

  private static final int BYTES_A_FILE = 300;

  /// Marks are smaller than fingerprints, so those of several frames make one.
  private static final int FRAMES_OF_MARKS = 4;

  /// What a sieve may use.
  ///
  /// @param frameBytes the least that is worth a write
  public record Room(long memory, int threads, int frameBytes, long scratch) {}

  /// The best for inputs of so many lines each, if any that fits would be of use.
  public static Optional<Mesh> of(List<Long> lines, Room room, int mostRounds) {
    return IntStream.rangeClosed(1, mostRounds)
        .boxed()
        .flatMap(rounds -> inRounds(lines, room, rounds).stream())
        .findFirst();
  }

  private static Optional<Mesh> inRounds(List<Long> lines, Room room, int rounds) {
    int needed = log2(2 * lines.stream().mapToLong(n -> n).min().orElseThrow() - 1);
    int wanted = needed + SPARE_BITS;
    // Estimates of lines are a little off, and frames have headers.
    double total = 1.03 * (double) lines.stream().mapToLong(n -> n).sum();
    // The marks of earlier rounds take a bit a line.
    double fitting = rounds * (8.0 * (double) room.scratch / total - (rounds > 1 ? 1 : 0));
    int widest =
        Math.min(
            (int) Math.min(MOST_PRINT_BITS, fitting),
            log2(2 * room.memory / Sieve.matchers(room.threads)));
    int mostLanes =
        Math.min(
            MOST_LANE_BITS, log2(room.memory / (room.frameBytes + BYTES_A_FILE * lines.size())));
    int laneBits =
        Math.min(
            mostLanes,
            Math.max(log2(4L * room.threads), wanted - Math.min(widest, CACHED_PRINT_BITS)));
    int printBits = Math.min(widest, Math.max(LEAST_PRINT_BITS, wanted - laneBits));
    if (1 << laneBits < 2 * rounds
        || printBits < LEAST_PRINT_BITS
        || laneBits + printBits < needed + LEAST_SPARE_BITS) {
      return Optional.empty();
    }
    int frameBytes =
        Math.clamp((room.memory >> laneBits) / 2, room.frameBytes, SpillFile.FRAME_BYTES);
    return Optional.of(
        new Mesh(laneBits, printBits, 64 * Math.max(1, frameBytes / 8 / printBits), rounds));
  }

  private static int log2(long number) {
    return 63 - Long.numberOfLeadingZeros(Math.max(1, number));
  }

  int lanes() {
    return 1 << laneBits;
  }

  int laneOf(long hash) {
    return (int) (hash >>> -laneBits);
  }

  int firstLane(int round) {
    return round * lanes() / rounds;
  }

  int frameBytes() {
    return framePrints / 8 * printBits;
  }

  /// The room for a frame: an odd number of cache lines, or buffers that fill evenly would compete
  /// for one cache set.
  int stride() {
    return 64 * (Math.ceilDiv(frameBytes() + Long.BYTES, 64) | 1);
  }

  /// About as many groups of lanes as each has lanes.
  int groups() {
    return 1 << Math.ceilDiv(laneBits, 2);
  }

  /// The hashes that gather for a group: enough for each of its lanes to fill a few cache lines.
  int trayLength() {
    return framePrints / 2;
  }

  int markFrameBytes() {
    return FRAMES_OF_MARKS * framePrints / 8;
  }

  /// The scratch that the fingerprints of so many lines take.
  public long printBytes(long lines) {
    return lines * printBits / 8;
  }

  /// The most scratch in use at once.
  public long scratchBytes(long lines) {
    return printBytes(lines) / rounds + (rounds > 1 ? lines / 8 : 0);
  }

  /// The memory that it takes to write the fingerprints of so many inputs.
  public long bytesToRecord(int inputs) {
    return (long) lanes() * (stride() + BYTES_A_FILE * inputs) + 16L * groups() * trayLength();
  }

  /// Likewise, to read them by their marks.
  public long bytesToSift(int inputs) {
    return (long) lanes() * (markFrameBytes() + BYTES_A_FILE * inputs);
  }
}
