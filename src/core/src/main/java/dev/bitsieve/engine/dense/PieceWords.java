package dev.bitsieve.engine.dense;

/// The words of a piece of a bitmap that may hold a value, each with its place in the piece, in
/// ascending order. The arrays are reused for the next piece.
@SuppressWarnings("ArrayRecordComponent") // never compared
record PieceWords(int[] places, long[] words, int count) {
  static final PieceWords NONE = new PieceWords(new int[0], new long[0], 0);
}
