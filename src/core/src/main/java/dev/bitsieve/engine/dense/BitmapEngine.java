package dev.bitsieve.engine.dense;

import dev.bitsieve.engine.KeyRange;
import dev.bitsieve.engine.Passes;
import dev.bitsieve.engine.Tally;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.Plan;
import java.util.List;

/// A set operation on large inputs: a bitmap for each side, and a pass for each window of the range
/// that the memory can hold.
final class BitmapEngine implements Passes.Engine {
  /// With the JVM's own needs, this keeps a command within 256 MiB of its bits.
  private static final long MAX_BUFFER_BYTES = 160 << 20;

  /// The least that a side needs beyond its bits.
  static final long SIDE_BYTES = 4 << 20;

  private final Operation operation;
  private final KeyRange all;
  private final Resources resources;
  private final Tally tally;
  private final DenseResult result;
  private final List<List<WindowedIntegers>> sides;
  private final long pieceBytes;
  private final long mostPieces;

  BitmapEngine(
      Operation operation,
      List<List<Integers>> inputs,
      KeyRange all,
      Resources resources,
      ScratchSpace scratch,
      Tally tally,
      DenseResult result) {
    this.operation = operation;
    this.resources = resources;
    this.all = all;
    this.tally = tally;
    this.result = result;
    pieceBytes = (long) inputs.size() * LazyBitmap.bytes(LazyBitmap.bitsPerValue(operation));
    long beside = Math.max(resources.memory() / 8, SIDE_BYTES * Math.max(2, inputs.size()));
    mostPieces = (resources.memory() - beside) / pieceBytes;
    boolean again = mostPieces * grain() < all.size();
    sides =
        inputs.stream()
            .map(side ->
                side.stream().map(in -> new WindowedIntegers(in, again, scratch, tally)).toList())
            .toList();
  }

  @Override
  public long grain() {
    return LazyBitmap.PIECE_VALUES;
  }

  @Override
  public Plan plan(KeyRange left, int leastPasses) {
    long pieces = left.size() / grain();
    int passes = (int) Math.ceilDiv(pieces, mostPieces);
    long scratch = sides.stream().flatMap(List::stream).mapToLong(in -> in.scratchBytes()).sum();
    return IntegerJob.plan(
        Plan.Method.BITMAPS, (int) Math.ceilDiv(pieces, passes), passes, scratch, resources);
  }

  @Override
  public Runnable read(Passes.Pass pass) {
    int pieces = (int) (pass.range().size() / grain());
    long spare =
        spareBytes(pieces * pieceBytes, (double) pass.range().size() / (double) all.size());
    var bitmaps =
        sides.stream()
            .map(_ -> new LazyBitmap(pieces, operation, resources, spare / sides.size()))
            .toList();
    for (int side = 0; side < sides.size(); side++) {
      var bitmap = bitmaps.get(side);
      for (var input : sides.get(side)) {
        tally.time("fill", () -> bitmap.addAll(input.during(pass)));
      }
    }
    tally.holdOnly(bitmaps.stream().mapToLong(LazyBitmap::heldBytes).sum());
    return () ->
        tally.time(
            "write", () -> result.bitmaps(pass.range(), bitmaps, resources.withMemory(spare / 4)));
  }

  /// Inputs that take less room in queues than in bitmaps get queues for all their values.
  private long spareBytes(long bits, double share) {
    long most =
        sides.stream()
            .mapToLong(side ->
                side.stream().mapToLong(in -> in.likelyItems().orElse(Integers.RANGE)).sum())
            .max()
            .orElseThrow();
    double queued = (double) most * sides.size() * Integer.BYTES * share;
    long wanted = MAX_BUFFER_BYTES + (queued < 0.6 * (double) bits ? (long) (1.5 * queued) : 0);
    return Math.min(wanted, resources.memory() - bits);
  }

  /// Scratch holds a pipe for later passes, and smaller windows would need no less.
  @Override
  public void requireRetry(ScratchSpace.Full full) {
    throw full;
  }
}
