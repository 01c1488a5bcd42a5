package dev.bitsieve.shard;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Pieces;
import dev.bitsieve.job.ScratchSpace;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/// What all parts of one run share.
///
/// @param hashes the hash function of each round of sharding
record Run(
    LineOperation operation,
    Budget budget,
    ScratchSpace scratch,
    ResultWriter result,
    Tally tally,
    LongFunction<LineHasher> hashes,
    Job job) {

  LineHasher hasher(int round) {
    return hashes.apply(round);
  }

  /// Runs `worker` on each thread, to take shards by their numbers until none is left.
  void shareOut(int shards, Consumer<Pieces> worker) {
    var numbers = new Pieces(shards, 1);
    job.parallel(numbers.threads(budget.threads()), _ -> worker.accept(numbers));
  }

  ResultWriter.Part newResultPart() {
    return result.new Part(budget.limits().blockBytes());
  }
}
