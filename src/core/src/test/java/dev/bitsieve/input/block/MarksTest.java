package dev.bitsieve.input.block;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The build runs this twice: without the Vector API, and with it.
class MarksTest {
  private final byte[] bytes = new byte[64 * 200];

  MarksTest() {
    new Random(1).nextBytes(bytes);
  }

  @Test
  void aSearchFindsWhatAPlainLoopDoes() {
    Marks.Search search =
        Boolean.getBoolean("expect.vector") ? new VectorSearch() : new ScalarSearch();
    var words = new long[bytes.length / 64];
    for (int ascii = 0; ascii < 128; ascii++) {
      int wanted = ascii;
      search.equalTo(wanted, bytes, words, words.length);
      assertThat(BitSet.valueOf(words).stream().toArray())
          .isEqualTo(IntStream.range(0, bytes.length).filter(i -> bytes[i] == wanted).toArray());
      search.atMost(wanted, bytes, words, words.length);
      assertThat(BitSet.valueOf(words).stream().toArray())
          .isEqualTo(
              IntStream.range(0, bytes.length)
                  .filter(i -> bytes[i] >= 0 && bytes[i] <= wanted)
                  .toArray());
    }
  }

  @Test
  void nothingIsMarkedPastTheEnd() {
    var marks = new Marks();
    for (int length = 700; length >= 0; length--) {
      int end = length;
      marks.controls(bytes, end);
      assertThat(
              IntStream.iterate(marks.next(0), at -> at < end, at -> marks.next(at + 1)).toArray())
          .isEqualTo(
              IntStream.range(0, end).filter(i -> bytes[i] >= 0 && bytes[i] <= '\r').toArray());
    }
  }
}
