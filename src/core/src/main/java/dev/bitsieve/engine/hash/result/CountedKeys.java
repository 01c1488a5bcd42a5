package dev.bitsieve.engine.hash.result;

/// Takes the keys of a result that one thread has, each with how often it appears if that is known.
public interface CountedKeys {
  /// The array extends `LineBlock.PADDING` past the key, and is reused.
  void accept(byte[] bytes, int start, int length, long times);

  void finish();
}
