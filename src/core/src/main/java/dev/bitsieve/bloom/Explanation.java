package dev.bitsieve.bloom;

import dev.bitsieve.job.Resources;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/// Why a filter gives its answer for one key: the places that it looks at, and what it finds there.
public final class Explanation {
  private static final int MAX_KEY_CHARS = 80;

  private final HashedFilter filter;
  private final String key;
  private final List<Long> positions;
  private final List<Long> clear;
  private final boolean mightBePresent;
  private final String reason;
  private final OptionalLong hash;
  private final Map<Long, Setters> setters;

  /// The keys that set a place: the first few, and how many there are.
  public record Setters(List<String> first, long count) {
    private static final int NAMED = 3;

    private Setters plus(Setters later) {
      return new Setters(
          Stream.concat(first.stream(), later.first.stream()).limit(NAMED).toList(),
          count + later.count);
    }

    @Override
    public String toString() {
      return String.join(", ", first)
          + (count > first.size() ? " and " + (count - first.size()) + " more" : "");
    }
  }

  Explanation(
      HashedFilter filter, String key, long[] positions, boolean mightBePresent, String reason) {
    this.filter = filter;
    this.key = key.length() > MAX_KEY_CHARS ? key.substring(0, MAX_KEY_CHARS) + "..." : key;
    this.positions = Arrays.stream(positions).boxed().toList();
    clear =
        this.positions.stream().filter(place -> filter.countSet(place, place + 1) == 0).toList();
    this.mightBePresent = mightBePresent;
    this.reason = reason;
    hash = OptionalLong.empty();
    setters = Map.of();
  }

  private Explanation(Explanation other, OptionalLong hash, Map<Long, Setters> setters) {
    filter = other.filter;
    key = other.key;
    positions = other.positions;
    clear = other.clear;
    mightBePresent = other.mightBePresent;
    reason = other.reason;
    this.hash = hash;
    this.setters = setters;
  }

  Explanation hashedAs(long keyHash) {
    return new Explanation(this, OptionalLong.of(keyHash), setters);
  }

  /// Also names those of `added`, the filter's keys, that set this key's places. It reads them all,
  /// on one thread. A fuse or ribbon filter's slots are solved together, so no key is named.
  public Explanation among(Keys added) {
    var found = new HashMap<Long, Setters>();
    Keys.Sink sink =
        batch -> {
          for (int i = 0; i < batch.count; i++) {
            var other = filter.explain(batch, i, added.kind());
            for (long place : other.mightBePresent ? placesSetBy(other) : List.<Long>of()) {
              found.merge(place, new Setters(List.of(other.key), 1), Setters::plus);
            }
          }
        };
    filter.readAlike(added).read("Searching", Resources.defaults().withThreads(1), () -> sink);
    return new Explanation(this, hash, found);
  }

  public Explanation among(Collection<String> added) {
    return among(Keys.of(added));
  }

  private List<Long> placesSetBy(Explanation other) {
    var shared = other.positions.stream().filter(positions::contains).distinct().toList();
    if (shared.isEmpty() || filter instanceof StaticFilter) {
      return List.of();
    }
    return switch (other.lookup()) {
      // A key goes into no stage if an older one matches it.
      case Lookup.Stages(var stages) ->
          stages.stream()
              .filter(stage -> Collections.disjoint(stage.positions(), other.clear))
              .limit(1)
              .flatMap(stage -> shared.stream().filter(stage.positions()::contains))
              .toList();
      case Lookup.Buckets(var _, long fingerprint, var two) -> {
        var held = two.stream().flatMap(bucket -> bucket.fingerprints().stream()).toList();
        yield shared.stream()
            .filter(slot -> held.get(other.positions.indexOf(slot)) == fingerprint)
            .toList();
      }
      default -> shared;
    };
  }

  /// The keys that [#among] found for one of its places.
  public Optional<Setters> setters(long place) {
    return Optional.ofNullable(setters.get(place));
  }

  /// The hash that its places follow from, unless its [Hashing] has several.
  public OptionalLong hash() {
    return hash;
  }

  /// What the filter holds at those places now.
  public Lookup lookup() {
    return hash.isPresent() ? filter.lookup(hash.getAsLong()) : new Lookup.Scattered();
  }

  public HashedFilter filter() {
    return filter;
  }

  /// The key, as it would be typed.
  public String key() {
    return key;
  }

  /// The key's places, among the filter's [Filter#places()].
  public List<Long> positions() {
    return positions;
  }

  /// The key's places that were not set. In a Bloom filter, any one of them proves it absent.
  public List<Long> clearPositions() {
    return clear;
  }

  public boolean mightBePresent() {
    return mightBePresent;
  }

  /// The verdict, as a sentence.
  @Override
  public String toString() {
    return "%s %s: %s."
        .formatted(key, mightBePresent ? "might be present" : "is certainly absent", reason);
  }
}
