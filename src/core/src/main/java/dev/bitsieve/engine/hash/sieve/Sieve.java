package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.engine.Tally;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.sieve.SiftedLines.Recorded;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Pieces;
import dev.bitsieve.support.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Rids the inputs of an intersection of most keys that they do not all share.
///
/// A first reading spills a short fingerprint of each key to one of many lanes. Each lane is small
/// enough to match in the cache, which leaves a mark for each fingerprint. As a lane keeps the
/// order of its input, a later reading finds a key's mark by just taking the next one.
public record Sieve(
    Mesh mesh, LineHasher hasher, Resources resources, ScratchSpace scratch, Tally tally, Job job) {

  /// Past this share of keys that would be kept, matching the other lanes costs more than it saves.
  private static final double MOST_KEPT = 0.75;

  /// The inputs without those keys, unless they are few, or their fingerprints do not fit in
  /// scratch after all.
  public Optional<List<Lines>> sift(List<Lines> inputs) {
    var prints = newFiles(inputs.size());
    var marks = newFiles(inputs.size());
    try {
      var recorded = record(inputs, prints);
      if (new PrintMatcher(mesh).shareInCommon(laneOf(prints, 0)) <= MOST_KEPT) {
        return Optional.of(match(recorded, prints, marks));
      }
    } catch (ScratchSpace.Full _) {
      // Passes need less.
    }
    Stream.concat(prints.stream(), marks.stream()).flatMap(List::stream).forEach(SpillFile::delete);
    return Optional.empty();
  }

  private static List<SpillFile> laneOf(List<List<SpillFile>> files, int lane) {
    return files.stream().map(input -> input.get(lane)).toList();
  }

  /// For each input, a file for each lane.
  private List<List<SpillFile>> newFiles(int inputs) {
    return Stream.generate(
            () -> Stream.generate(() -> new SpillFile(scratch)).limit(mesh.lanes()).toList())
        .limit(inputs)
        .toList();
  }

  private List<Recorded> record(List<Lines> inputs, List<List<SpillFile>> prints) {
    var dealer = new PrintDealer(mesh);
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> record(inputs.get(i), dealer, prints.get(i)))
        .toList();
  }

  private Recorded record(Lines input, PrintDealer dealer, List<SpillFile> files) {
    job.retitle("Taking fingerprints of " + input.name());
    var order = new OrderedHashes(hasher);
    var bytes = new LongAdder();
    Supplier<Lines.Sink> sinks =
        () -> {
          var worker = order.new Worker();
          return block -> {
            bytes.add(block.textBytes());
            var full = new ArrayList<Integer>();
            worker.inTurn(block, hashes -> dealer.add(hashes, block.count(), full::add));
            full.forEach(group -> dealer.empty(group, files));
          };
        };
    long lines = input.read(job, resources, sinks).count();
    shareOut(resources.threads(), mesh.groups(), () -> group -> dealer.finish(group, files));
    return new Recorded(input, new Lines.Size(lines, bytes.sum()), order.checksum());
  }

  /// Replaces fingerprints by marks.
  private List<Lines> match(
      List<Recorded> inputs, List<List<SpillFile>> prints, List<List<SpillFile>> marks) {
    job.retitle("Matching fingerprints");
    var marked = new AtomicLongArray(inputs.size());
    long lines = inputs.stream().mapToLong(input -> input.size().lines()).sum();
    shareOut(
        matchers(resources.threads()),
        mesh.lanes(),
        () -> {
          var matcher = new PrintMatcher(mesh);
          return lane -> {
            var files = laneOf(prints, lane);
            matcher.intersect(files);
            for (int i = 0; i < files.size(); i++) {
              marked.addAndGet(i, matcher.mark(files.get(i), marks.get(i).get(lane)::append));
              files.get(i).delete();
            }
            job.advance(mesh.printBytes(lines) / mesh.lanes());
          };
        });
    tally.addFlow(lines - IntStream.range(0, inputs.size()).mapToLong(marked::get).sum(), 0, 0);
    return IntStream.range(0, inputs.size())
        .<Lines>mapToObj(
            i -> new SiftedLines(inputs.get(i), mesh, hasher, marks.get(i), marked.get(i)))
        .toList();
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
