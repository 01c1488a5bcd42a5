package dev.bitsieve.engine.dense;

import dev.bitsieve.cells.BulkFill;
import dev.bitsieve.cells.Cells;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.internal.PartitionedFill;
import dev.bitsieve.job.Resources;
import dev.bitsieve.sets.Operation;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A bitmap that is filled, then read once, piece by piece. A piece takes memory only if its values
/// do not fit in the queues. Otherwise they wait there until it is read, and are then set in one
/// piece that all share. So a sparse or clustered input never pays for the whole range.
final class LazyBitmap implements PartitionedFill.Target {
  private static final int SHIFT = 22;
  static final int PIECE_VALUES = 1 << SHIFT;
  static final int PIECE_WORDS = PIECE_VALUES / 64;

  /// Not a power of two, so that an array and its header nearly fill the collector's regions.
  private static final int PIECES_PER_ARRAY = 15;

  private final int bitsPerValue;

  // A bit for each count that a value may have to be read.
  private final int keptCounts;
  private final long spareBytes;
  private final Resources resources;
  private final @Nullable Piece[] pieces;
  private final Deque<Piece> unused = new ArrayDeque<>();
  private final Piece shared;
  private final PartitionedFill fill;
  private final TouchedWords touched = new TouchedWords();
  private final long[] wordsRead = new long[PIECE_WORDS];
  private int piecesMade;

  /// A stretch of `cells`, from the value `first`.
  private record Piece(Cells cells, int first) {
    void add(int[] values, int count) {
      for (int i = 0; i < count; i++) {
        values[i] = (values[i] & (PIECE_VALUES - 1)) + first;
      }
      cells.addAll(values, count);
    }

    long word(int place, int counts) {
      return cells.select(first / 64 + place, counts);
    }

    MemorySegment memory() {
      return MemorySegment.ofArray(cells.words())
          .asSlice((long) first / 8 * cells.bitsPerValue(), bytes(cells.bitsPerValue()));
    }
  }

  /// @param spareBytes the memory beyond what all pieces could take
  LazyBitmap(int pieceCount, Operation operation, Resources resources, long spareBytes) {
    bitsPerValue = bitsPerValue(operation);
    keptCounts =
        operation.marksRepeats()
            ? (operation.keeps(1, 1) ? 0b0010 : 0)
                | (operation.keeps(1 | Operation.AGAIN, 1) ? 0b1100 : 0)
            : 0b10;
    this.resources = resources;
    this.spareBytes = spareBytes;
    pieces = new Piece[pieceCount];
    shared = new Piece(newCells(1), 0);
    fill =
        new PartitionedFill(
            pieceCount,
            bytes(bitsPerValue),
            resources.withMemory(BulkFill.forQueues(spareBytes)),
            this);
  }

  static int bitsPerValue(Operation operation) {
    return operation.marksRepeats() ? 2 : 1;
  }

  synchronized long heldBytes() {
    return (piecesMade + 1L) * bytes(bitsPerValue) + fill.queueBytes();
  }

  static int bytes(int bitsPerValue) {
    return PIECE_VALUES / 8 * bitsPerValue;
  }

  InputSummary addAll(Integers source) {
    return new BulkFill(
            fill, (long) pieces.length * PIECE_VALUES, bitsPerValue, SHIFT, this::addRange)
        .read(source, resources, spareBytes, PartitionedFill.Stage::flush);
  }

  /// The kept values of a piece.
  PieceWords read(int number) {
    var piece = complete(number);
    var result = touched.take(wordsRead);
    int[] places = result.places();
    for (int i = 0; i < result.count(); i++) {
      wordsRead[i] = piece.word(places[i], keptCounts);
    }
    clearShared(number, result);
    return result;
  }

  /// Combines each word of `result` with the same word of this bitmap's piece.
  void combineInto(PieceWords result, int number, Operation operation) {
    var piece = complete(number);
    int[] places = result.places();
    long[] words = result.words();
    for (int i = 0; i < result.count(); i++) {
      words[i] = operation.combine(words[i], piece.word(places[i], keptCounts));
    }
    clearShared(number, touched.take(wordsRead));
  }

  /// Sets the values that still wait for a piece.
  private Piece complete(int number) {
    var own = pieces[number];
    if (own != null) {
      touched.touchAll();
      fill.drain(number, own::add);
      return own;
    }
    fill.drain(
        number,
        (values, count) -> {
          shared.add(values, count); // which leaves them counting from the start of the piece
          touched.touch(values, count);
        });
    return shared;
  }

  private void clearShared(int number, PieceWords used) {
    if (pieces[number] != null) {
      return;
    }
    long[] cells = shared.cells.words();
    if (used.count() == PIECE_WORDS) {
      Arrays.fill(cells, 0);
      return;
    }
    for (int i = 0; i < used.count(); i++) {
      int first = used.places()[i] * bitsPerValue;
      cells[first] = 0;
      cells[first + bitsPerValue - 1] = 0;
    }
  }

  @Override
  public MemorySegment memory(int piece) {
    return piece(piece).memory();
  }

  @Override
  public void apply(int piece, int[] updates, int count) {
    piece(piece).add(updates, count);
  }

  private void addRange(long from, long to) {
    var piece = piece((int) (from >>> SHIFT));
    long start = piece.first + from % PIECE_VALUES;
    piece.cells.addRange(start, start + to - from);
  }

  /// The fill lets one thread at a time into a piece.
  private Piece piece(int number) {
    var piece = pieces[number];
    if (piece == null) {
      piece = newPiece();
      pieces[number] = piece;
    }
    return piece;
  }

  private synchronized Piece newPiece() {
    if (unused.isEmpty()) {
      int count = Math.min(PIECES_PER_ARRAY, pieces.length - piecesMade);
      var cells = newCells(count);
      IntStream.range(0, count).forEach(i -> unused.add(new Piece(cells, i * PIECE_VALUES)));
      piecesMade += count;
    }
    return unused.remove();
  }

  private Cells newCells(int pieceCount) {
    return Cells.allocate((long) pieceCount * PIECE_VALUES, bitsPerValue);
  }
}
