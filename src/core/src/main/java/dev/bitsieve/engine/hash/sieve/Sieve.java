package dev.bitsieve.engine.hash.sieve;

import static java.util.Objects.requireNonNull;

import dev.bitsieve.engine.Tally;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.sieve.SiftedLines.Recorded;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Pieces;
import dev.bitsieve.support.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Rids the inputs of an intersection of most keys that they do not all share.
///
/// A first reading spills a short fingerprint of each key to one of many lanes. Each lane is small
/// enough to match in the cache, which leaves a mark for each fingerprint. As a lane keeps the
/// order of its input, a later reading finds a key's mark by just taking the next one. If scratch
/// is short, each of several rounds does that first reading for its share of the lanes.
public record Sieve(
    Mesh mesh, LineHasher hasher, Resources resources, ScratchSpace scratch, Tally tally, Job job) {

  /// Past this share of keys that would be kept, matching the other lanes costs more than it saves.
  private static final double MOST_KEPT = 0.75;

  /// One input, and its files for each lane.
  private final class Strand {
    private final Lines input;
    private final List<SpillFile> prints = newFiles();
    private final List<SpillFile> marks = newFiles();
    private final LongAdder marked = new LongAdder();
    private @Nullable Recorded recorded;

    Strand(Lines input) {
      this.input = input;
    }

    void wasRead(Recorded now) {
      if (recorded != null && !recorded.equals(now)) {
        throw BitsieveException.changedBetweenPasses(input.name());
      }
      recorded = now;
    }

    Recorded recorded() {
      return requireNonNull(recorded);
    }

    Lines sifted() {
      return new SiftedLines(recorded(), mesh, hasher, marks, marked.sum());
    }

    void discard() {
      Stream.concat(prints.stream(), marks.stream()).forEach(SpillFile::delete);
    }
  }

  /// The inputs without those keys, unless they are few, or their fingerprints do not fit in
  /// scratch after all.
  public Optional<List<Lines>> sift(List<Lines> inputs) {
    var strands = inputs.stream().map(Strand::new).toList();
    if (!mark(strands)) {
      strands.forEach(Strand::discard);
      return Optional.empty();
    }
    tally.addFlow(lines(strands) - strands.stream().mapToLong(s -> s.marked.sum()).sum(), 0, 0);
    return Optional.of(strands.stream().map(Strand::sifted).toList());
  }

  private boolean mark(List<Strand> strands) {
    try {
      for (int round = 0; round < mesh.rounds(); round++) {
        record(strands, round);
        if (round == 0 && new PrintMatcher(mesh).shareInCommon(lane(strands, 0)) > MOST_KEPT) {
          return false;
        }
        match(strands, round);
      }
      return true;
    } catch (ScratchSpace.Full _) {
      return false;
    }
  }

  private List<SpillFile> newFiles() {
    return Stream.generate(() -> new SpillFile(scratch)).limit(mesh.lanes()).toList();
  }

  private static List<SpillFile> lane(List<Strand> strands, int lane) {
    return strands.stream().map(strand -> strand.prints.get(lane)).toList();
  }

  private static long lines(List<Strand> strands) {
    return strands.stream().mapToLong(strand -> strand.recorded().size().lines()).sum();
  }

  private String label(int round) {
    return mesh.rounds() > 1 ? " (round " + (round + 1) + " of " + mesh.rounds() + ")" : "";
  }

  private void record(List<Strand> strands, int round) {
    var dealer = new PrintDealer(mesh);
    for (var strand : strands) {
      job.retitle("Taking fingerprints of " + strand.input.name() + label(round));
      strand.wasRead(record(strand.input, round, dealer, strand.prints));
    }
  }

  private Recorded record(Lines input, int round, PrintDealer dealer, List<SpillFile> files) {
    var order = new OrderedHashes(hasher, mesh, mesh.firstLane(round), mesh.firstLane(round + 1));
    var bytes = new LongAdder();
    Supplier<Lines.Sink> sinks =
        () -> {
          var worker = order.new Worker();
          return block -> {
            bytes.add(block.textBytes());
            var full = new ArrayList<Integer>();
            worker.inTurn(block, (hashes, count) -> dealer.add(hashes, count, full::add));
            full.forEach(group -> dealer.empty(group, files));
          };
        };
    long lines = input.read(job, resources, sinks).count();
    shareOut(resources.threads(), mesh.groups(), () -> group -> dealer.finish(group, files));
    return new Recorded(input, new Lines.Size(lines, bytes.sum()), order.checksum());
  }

  /// Replaces fingerprints by marks.
  private void match(List<Strand> strands, int round) {
    job.retitle("Matching fingerprints" + label(round));
    int first = mesh.firstLane(round);
    shareOut(
        matchers(resources.threads()),
        mesh.firstLane(round + 1) - first,
        () -> {
          var matcher = new PrintMatcher(mesh);
          return number -> match(strands, first + number, matcher);
        });
  }

  private void match(List<Strand> strands, int lane, PrintMatcher matcher) {
    matcher.intersect(lane(strands, lane));
    for (var strand : strands) {
      strand.marked.add(matcher.mark(strand.prints.get(lane), strand.marks.get(lane)::append));
      strand.prints.get(lane).delete();
    }
    job.advance(mesh.printBytes(lines(strands)) / mesh.lanes());
  }

  /// A matcher spends half its time waiting for the disk, so a job that may use all cores has two
  /// on each.
  static int matchers(int threads) {
    return threads < Runtime.getRuntime().availableProcessors() ? threads : 2 * threads;
  }

  private void shareOut(int threads, int count, Supplier<IntConsumer> workers) {
    var numbers = new Pieces(count, 1);
    job.parallel(
        numbers.threads(threads),
        _ -> {
          var worker = workers.get();
          numbers.forEach((number, _) -> worker.accept((int) number));
        });
  }
}
