package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;

/// Which of some values an input holds.
///
/// @param answers for each value asked about, in the order asked
public record Membership(Map<Long, Boolean> answers, InputSummary input) {
  private static final int SIEVE_BITS = 1 << 16;

  static Membership scan(Integers values, Resources resources, long[] wanted) {
    long[] sorted = LongStream.of(wanted).map(Integers::checked).sorted().distinct().toArray();
    var found = new boolean[sorted.length];
    var sieve = Bitmap.ofSize(SIEVE_BITS);
    LongStream.of(sorted).forEach(value -> sieve.add(value % SIEVE_BITS));
    var marker =
        new Integers.Sink() {
          @Override
          public void values(int[] batch, int count) {
            for (int i = 0; i < count; i++) {
              if (sieve.contains(batch[i] & (SIEVE_BITS - 1))) {
                range(Integer.toUnsignedLong(batch[i]), Integer.toUnsignedLong(batch[i]) + 1);
              }
            }
          }

          @Override
          public void range(long from, long to) {
            int place = Arrays.binarySearch(sorted, from);
            for (int i = place < 0 ? ~place : place; i < sorted.length && sorted[i] < to; i++) {
              found[i] = true;
            }
          }
        };
    var input = values.read("Scanning " + values.name(), resources, () -> marker);
    var answers = new LinkedHashMap<Long, Boolean>();
    LongStream.of(wanted)
        .forEach(value -> answers.put(value, found[Arrays.binarySearch(sorted, value)]));
    return new Membership(Collections.unmodifiableMap(answers), input);
  }

  public long count() {
    return answers.values().stream().filter(found -> found).count();
  }

  @Override
  public String toString() {
    return input + "\ncontains: " + count() + " of " + Quantities.count(answers.size(), "value");
  }
}
