package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.internal.BitOperation;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import java.util.List;

/// A set operation on large inputs: one pass for each window of the range that the memory can hold.
final class BitmapPasses {
  /// With the JVM's own needs, this keeps a command within 256 MiB of its bits.
  private static final long MAX_BUFFER_BYTES = 160 << 20;

  private static final int ALL_PIECES = (int) (Integers.RANGE / LazyBitmap.PIECE_VALUES);

  private final IntegerOperation operation;
  private final Resources resources;
  private final int windowPieces;

  BitmapPasses(IntegerOperation operation, Resources resources) {
    this.operation = operation;
    this.resources = resources;
    long forBits = resources.memory() - Math.max(resources.memory() / 8, 8 << 20);
    long most = forBits / LazyBitmap.bytes(operation.bitsPerValue);
    windowPieces = (int) Math.ceilDiv(ALL_PIECES, Math.ceilDiv(ALL_PIECES, most));
  }

  int passes() {
    return Math.ceilDiv(ALL_PIECES, windowPieces);
  }

  List<InputSummary> run(List<Integers> inputs, ScratchSpace scratch, ValueWriter writer) {
    var windows =
        inputs.stream().map(input -> new WindowedIntegers(input, passes(), scratch)).toList();
    long spare = spareBytes(inputs);
    List<InputSummary> read = List.of();
    for (int piece = 0; piece < ALL_PIECES; piece += windowPieces) {
      read = pass(windows, piece, Math.min(windowPieces, ALL_PIECES - piece), spare, writer);
    }
    return read;
  }

  /// Inputs that take less room in queues than in bitmaps get queues for all their values.
  private long spareBytes(List<Integers> inputs) {
    long bits = (long) windowPieces * LazyBitmap.bytes(operation.bitsPerValue);
    long most =
        inputs.stream()
            .mapToLong(input -> input.likelyItems().orElse(Integers.RANGE))
            .max()
            .orElseThrow();
    double queued = (double) most * inputs.size() * Integer.BYTES / passes();
    long wanted = MAX_BUFFER_BYTES + (queued < 0.6 * (double) bits ? (long) (1.5 * queued) : 0);
    return Math.min(wanted, resources.memory() - bits);
  }

  private List<InputSummary> pass(
      List<WindowedIntegers> inputs, int firstPiece, int pieces, long spare, ValueWriter writer) {
    long from = (long) firstPiece * LazyBitmap.PIECE_VALUES;
    inputs.forEach(input -> input.moveTo(from, (long) pieces * LazyBitmap.PIECE_VALUES));
    List<InputSummary> read;
    ValueWriter.PieceSource result;
    if (operation == IntegerOperation.INTERSECT || operation == IntegerOperation.SUBTRACT) {
      var a = new LazyBitmap(pieces, 1, resources, spare / 2);
      var b = new LazyBitmap(pieces, 1, resources, spare / 2);
      read = List.of(a.addAll(inputs.getFirst()), b.addAll(inputs.getLast()));
      result = combined(a, b);
    } else {
      var all = new LazyBitmap(pieces, operation.bitsPerValue, resources, spare);
      read = inputs.stream().map(all::addAll).toList();
      result = all::read;
    }
    writer.writePieces(from, pieces, result, resources.withMemory(spare / 4));
    return read;
  }

  private ValueWriter.PieceSource combined(LazyBitmap a, LazyBitmap b) {
    var bits = operation == IntegerOperation.INTERSECT ? BitOperation.AND : BitOperation.AND_NOT;
    return piece -> {
      var words = a.read(piece);
      if (words.count() > 0) {
        b.combineInto(words, piece, bits);
      }
      return words;
    };
  }
}
