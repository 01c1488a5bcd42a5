package dev.bitsieve.bloom.internal.table;

import dev.bitsieve.bloom.Lookup;
import dev.bitsieve.bloom.internal.key.DistinctHashes;
import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.internal.Words;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import dev.bitsieve.support.Mix;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// The layers of a ribbon filter. Each holds about 96% of the keys that reach it, and the last all.
public final class RibbonTable {
  public static final long MAX_KEYS = 100_000_000_000L;
  public static final int MAX_LAYERS = 64;

  /// The measured share of a layer's slots that end up with a key.
  private static final double USED = 0.9973;

  private final RibbonLayer[] layers;

  /// Where a key is judged, and the bits of that layer which give the first bit of its answer.
  public record Row(int layer, List<Long> bits, long found, Lookup.Band band) {}

  public RibbonTable(List<RibbonLayer> layers) {
    this.layers = layers.toArray(RibbonLayer[]::new);
  }

  /// Solves for `keys` settled hashes, which it uses up.
  public static RibbonTable build(
      DistinctHashes hashes,
      long keys,
      int fingerprintBits,
      Resources resources,
      ScratchSpace scratch) {
    var layers = new ArrayList<RibbonLayer>();
    var left = hashes;
    for (long count = keys; count > 0; count = left.settle(resources)) {
      var layer = RibbonLayer.forKeys(count, fingerprintBits);
      var bumped = new DistinctHashes(count / 8, Math.ceilDiv(resources.memory(), 8), scratch);
      left.drain(
          "Solving for the keys",
          layer.shardBits,
          resources,
          () -> new RibbonSolver(layer, bumped.new Collector()));
      layers.add(layer);
      left = bumped;
    }
    return new RibbonTable(layers);
  }

  /// The bits that this many different keys are expected to take.
  public static long expectedBits(long keys, int fingerprintBits) {
    if (keys > MAX_KEYS) {
      throw new IllegalArgumentException(
          "A ribbon filter holds up to 100,000,000,000 keys, not %s. Split the keys between several."
              .formatted(Quantities.count(keys)));
    }
    long slots = 0;
    for (long left = keys; left > 0; ) {
      long more = RibbonLayer.slotsFor(left);
      slots += more;
      left -= Math.round(USED * (double) more) - 20; // a shard's ends are filled less well
    }
    return RibbonLayer.bits(slots, fingerprintBits);
  }

  static long forNextLayer(long hash) {
    return Mix.random(hash, 0);
  }

  public List<RibbonLayer> layers() {
    return List.of(layers);
  }

  public long slots() {
    return Stream.of(layers).mapToLong(RibbonLayer::slots).sum();
  }

  public long bits() {
    return Stream.of(layers).mapToLong(layer -> RibbonLayer.bits(layer.slots(), layer.width)).sum();
  }

  public boolean contains(long hash) {
    return contains(hash, 0);
  }

  private boolean contains(long firstHash, int firstLayer) {
    long hash = firstHash;
    for (int number = firstLayer; number < layers.length; number++) {
      var layer = layers[number];
      long start = layer.start(hash);
      if (layer.isBumped(start) == 0) {
        return layer.matches(hash, start);
      }
      hash = forNextLayer(hash);
    }
    return false;
  }

  /// Lists the hashes that it contains in `batch.matches`, and returns how many there are.
  public int match(KeyBatch batch) {
    if (layers.length == 0) {
      return 0;
    }
    layers[0].test(batch);
    for (int j = layers[0].listBumped(batch.positions, batch.count, batch.matches) - 1;
        j >= 0;
        j--) {
      int i = batch.matches[j];
      batch.passed[i] = contains(forNextLayer(batch.hashes[i]), 1) ? 1 : 0;
    }
    return batch.listPassed();
  }

  /// The row of a key, unless there are no keys. Its bits count through the layers' slots in turn.
  public Optional<Row> rowOf(long keyHash) {
    long hash = keyHash;
    long before = 0;
    for (int number = 0; number < layers.length; number++) {
      var layer = layers[number];
      long start = layer.start(hash);
      if (layer.isBumped(start) == 0) {
        long picks = RibbonLayer.picks(hash);
        long offset = before;
        var bits =
            LongStream.range(start, start + 64)
                .filter(slot -> ((picks >>> (slot - start)) & 1) == 1)
                .mapToObj(slot -> offset + (slot & -64) * layer.width + (slot & 63))
                .toList();
        long fingerprint = PackedBits.fingerprint(hash) & ((1L << layer.width) - 1);
        var values = LongStream.range(start, start + 64).mapToObj(layer::valueOf).toList();
        var band =
            new Lookup.Band(
                slots(), before / layer.width + start, layer.width, fingerprint, picks, values);
        return Optional.of(new Row(number, bits, fingerprint ^ layer.mismatch(hash, start), band));
      }
      hash = forNextLayer(hash);
      before += layer.slots() * layer.width;
    }
    return Optional.empty();
  }

  /// How many bits of the slots from `from` up to `to` are set, with the layers laid end to end.
  public long countSet(long from, long to) {
    long count = 0;
    long start = 0;
    for (var layer : layers) {
      long bits = layer.slots() * layer.width;
      count +=
          Words.countBits(
              layer.words, Math.clamp(from - start, 0, bits), Math.clamp(to - start, 0, bits));
      start += bits;
    }
    return count;
  }
}
