package dev.bitsieve.display;

import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Lookup;
import dev.bitsieve.bloom.StaticFilter;
import dev.bitsieve.display.internal.lookup.BitLookups;
import dev.bitsieve.display.internal.lookup.FingerprintLookups;
import dev.bitsieve.job.Quantities;
import java.util.stream.Collectors;

/// The card of a lookup: the verdict, the filter's mechanism at work, and that mechanism in words.
final class ExplanationCard {
  private ExplanationCard() {}

  static Card of(Explanation explanation) {
    var card = Card.titled(explanation.toString());
    var filter = explanation.filter();
    var clearNow =
        explanation.positions().stream().filter(place -> filter.countSet(place, place + 1) == 0);
    if (!clearNow.toList().equals(explanation.clearPositions())) {
      return card.with(
          new Card.Warning(
              "The filter has changed since, so there is no picture. Call explain again."));
    }
    if (filter instanceof StaticFilter && filter.estimatedKeys() == 0) {
      return card;
    }
    return card.with(picture(explanation)).with(mechanism(explanation));
  }

  /// The picture of stages has no room for names.
  private static String setters(Explanation explanation) {
    return explanation.positions().stream()
        .distinct()
        .flatMap(place ->
            explanation.setters(place).stream()
                .map(keys -> " Bit " + place + " was set by " + keys + "."))
        .limit(3L * BitLookups.MAX_ARROWS)
        .collect(Collectors.joining());
  }

  static Picture picture(Explanation explanation) {
    var bits = new BitLookups(explanation, FilterCards.places(explanation.filter()));
    var fingerprints = new FingerprintLookups(explanation);
    return switch (explanation.lookup()) {
      case Lookup.Scattered _ -> bits.scattered();
      case Lookup.Block block -> bits.block(block);
      case Lookup.Stages stages -> bits.stages(stages);
      case Lookup.Buckets buckets -> fingerprints.buckets(buckets);
      case Lookup.Segments segments -> fingerprints.segments(segments);
      case Lookup.Band band -> fingerprints.band(band);
    };
  }

  private static String mechanism(Explanation explanation) {
    int places = explanation.positions().size();
    return switch (explanation.lookup()) {
      case Lookup.Scattered _ ->
          (explanation.mightBePresent()
                  ? "Whether this key set them or others did, the filter cannot tell."
                  : "Adding the key would have set all its places, so one that is clear is proof.")
              + (places > BitLookups.MAX_ARROWS
                  ? " Of its %d places, %d have arrows.".formatted(places, BitLookups.MAX_ARROWS)
                  : "");
      case Lookup.Block _ ->
          "All the key's bits lie in one block of 32 bytes, one in each word, so a lookup waits for memory once.";
      case Lookup.Stages _ ->
          "Each stage is a Bloom filter for twice the keys of the one before. A key goes into the newest, so a lookup asks all. The bars are to scale."
              + setters(explanation);
      case Lookup.Buckets _ ->
          "A key leaves its fingerprint in one of two buckets. Either bucket and the fingerprint give the other, so it can be moved without the key.";
      case Lookup.Segments segments -> solved("three slots", segments.bits());
      case Lookup.Band band -> solved("picked slots", band.bits());
    };
  }

  private static String solved(String slots, int bits) {
    return "The slots were solved for all keys at once, so that each key's %s XOR to its fingerprint. Any other key's do so by chance, once in %s."
        .formatted(slots, Quantities.count(1L << bits));
  }
}
