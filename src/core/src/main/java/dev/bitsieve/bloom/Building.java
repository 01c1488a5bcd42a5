package dev.bitsieve.bloom;

import dev.bitsieve.bloom.internal.key.DistinctHashes;
import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyHasher;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.Scratch;
import dev.bitsieve.job.ScratchSpace;
import java.util.function.Function;

/// What a [FilterType] builds with.
///
/// @param resources its memory includes the filter
/// @param scratch takes the keys' hashes, if a filter needs them all and they do not fit in memory
public record Building(long seed, Resources resources, ScratchSpace scratch) {
  /// Runs `build` with the usual folder for scratch.
  static <T> T byDefault(long seed, Resources resources, Function<Building, T> build) {
    try (var scratch = new ScratchSpace(Scratch.defaultParent(), Long.MAX_VALUE)) {
      return build.apply(new Building(seed, resources, scratch));
    }
  }

  KeyHasher hasher() {
    return new KeyHasher(Hashing.DEFAULT, seed);
  }

  /// The hashes of `keys`, not yet settled, in at most a third of the memory.
  DistinctHashes hashesOf(Keys keys) {
    var hasher = hasher();
    var hashes = new DistinctHashes(keys.maxCount(), Math.ceilDiv(resources.memory(), 3), scratch);
    keys.read(
        "Hashing",
        resources.withThreads(resources.threadsFor(32 << 20)),
        () ->
            new Keys.Sink() {
              private final DistinctHashes.Collector collector = hashes.new Collector();

              @Override
              public void accept(KeyBatch batch) {
                batch.hash(hasher);
                for (int i = 0; i < batch.count; i++) {
                  collector.add(batch.hashes[i]);
                }
              }

              @Override
              public void finish() {
                collector.finish();
              }
            });
    return hashes;
  }
}
