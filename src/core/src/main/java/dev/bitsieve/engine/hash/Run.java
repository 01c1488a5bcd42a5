package dev.bitsieve.engine.hash;

import dev.bitsieve.engine.Tally;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Pieces;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/// What all parts of one run share.
///
/// @param findings makes the receiver of one thread's part of the result
/// @param copiers likewise, for a side that asks and is answered block by block
/// @param keyCheck sees each block whose rows are numbered
/// @param hashes the hash function of each round of sharding
record Run(
    Budget budget,
    Sizes sizes,
    ScratchSpace scratch,
    Supplier<Findings> findings,
    Supplier<Findings> copiers,
    Consumer<LineBlock> keyCheck,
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
}
