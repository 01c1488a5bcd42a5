package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.number.IntegerParser;
import dev.bitsieve.job.Resources;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Answers `contains` in one reading. The ends of all that is asked cut the range into stretches,
/// and it counts the values that are found in each.
final class MembershipScan implements Integers.Sink {
  private static final int SIEVE_BITS = 1 << 16;

  private final long[] cuts;
  private final long[] found;
  private final Bitmap sieve = Bitmap.ofSize(SIEVE_BITS);

  private MembershipScan(List<long[]> ranges) {
    cuts = ranges.stream().flatMapToLong(LongStream::of).sorted().distinct().toArray();
    found = new long[cuts.length];
    for (long[] range : ranges) {
      LongStream.range(range[0], range[1])
          .limit(SIEVE_BITS)
          .forEach(v -> sieve.add(v % SIEVE_BITS));
    }
  }

  static Membership run(Integers values, Resources resources, List<String> asked) {
    var ranges = asked.stream().map(IntegerParser::parseRange).toList();
    var scan = new MembershipScan(ranges);
    InputSummary input;
    if (ranges.stream().allMatch(range -> range[1] - range[0] == 1)) {
      input = values.read("Scanning " + values.name(), resources, () -> scan);
    } else {
      // A range is counted, so each value must come only once.
      var wanted =
          Integers.of(Lines.of(ranges.stream().map(r -> r[0] + "-" + (r[1] - 1)).toList()));
      input =
          IntegerSets.intersect(values, wanted)
              .resources(resources)
              .writeTo(scan)
              .inputs()
              .getFirst();
    }
    var answers =
        IntStream.range(0, asked.size()).mapToObj(i -> scan.answer(asked.get(i), ranges.get(i)));
    return new Membership(answers.toList(), input);
  }

  private Membership.Answer answer(String asked, long[] range) {
    int from = Arrays.binarySearch(cuts, range[0]);
    int to = Arrays.binarySearch(cuts, range[1]);
    long size = range[1] - range[0];
    return new Membership.Answer(asked, Math.min(size, Arrays.stream(found, from, to).sum()), size);
  }

  @Override
  public void values(int[] batch, int count) {
    for (int i = 0; i < count; i++) {
      if (sieve.contains(batch[i] & (SIEVE_BITS - 1))) {
        range(Integer.toUnsignedLong(batch[i]), Integer.toUnsignedLong(batch[i]) + 1);
      }
    }
  }

  @Override
  public synchronized void range(long from, long to) {
    int place = Arrays.binarySearch(cuts, from);
    for (int i = Math.max(0, place < 0 ? ~place - 1 : place);
        i + 1 < cuts.length && cuts[i] < to;
        i++) {
      found[i] += Math.min(to, cuts[i + 1]) - Math.max(from, cuts[i]);
    }
  }
}
