package dev.bitsieve.kernel;

import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.BloomTheory;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.display.Card;
import dev.bitsieve.display.FilterCards;
import dev.bitsieve.job.Quantities;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// A filter of n made-up words and the user's own keys, drawn and measured anew at each change.
record BloomExplorer(int m, int k, int n) implements Explorer {
  private static final int MAX_M = 1 << 20;
  private static final int MAX_N = 1 << 17;
  private static final int MAX_K = 20;
  private static final int PROBES = 200_000;

  BloomExplorer {
    if (m < 1 || m > MAX_M || k < 1 || k > MAX_K || n < 1 || n > MAX_N) {
      throw new IllegalArgumentException(
          "The explorer takes m up to 1,048,576, k up to 20 and n up to 131,072, each from 1, not m = %d, k = %d, n = %d. Use a Sweep for more."
              .formatted(m, k, n));
    }
  }

  @Override
  public List<Control> controls() {
    return List.of(
        Control.count("k", MAX_K, k),
        Control.count("m", MAX_M, m),
        Control.count("n", MAX_N, n),
        Control.text("add keys", "separated by commas", "apple, pear"),
        Control.text("test a key", "any text", "plum"));
  }

  @Override
  public Card draw(Map<String, String> values) {
    long bits = Control.parseCount("m", values, MAX_M);
    int hashes = (int) Control.parseCount("k", values, MAX_K);
    long made = Control.parseCount("n", values, MAX_N);
    var typed =
        Pattern.compile(",")
            .splitAsStream(values.getOrDefault("add keys", ""))
            .map(String::strip)
            .filter(key -> !key.isEmpty())
            .distinct()
            .toList();
    var filter = BloomFilter.of(bits, hashes);
    filter.addAll(numbered(made, 0));
    filter.addAll(Keys.of(typed));
    long keys = made + typed.size();
    long matches = filter.countMatches(numbered(PROBES, made));
    var card =
        Card.titled(
                "m = %s, k = %d, n = %s%s"
                    .formatted(
                        Quantities.count(bits),
                        hashes,
                        Quantities.count(made),
                        typed.isEmpty() ? "" : " + " + typed.size() + " typed"))
            .figure(
                "Measured rate",
                matches == 0
                    ? "none in " + Quantities.count(PROBES)
                    : Quantities.rate((double) matches / PROBES))
            .figure("Theory", Quantities.rate(BloomTheory.exactRate(bits, keys, hashes)))
            .figure("Fill", Quantities.rate(filter.fill()))
            .figure("Bits a key", Quantities.digits((double) bits / (double) keys))
            .figure("Best k", Integer.toString(BloomTheory.bestK(bits, keys)));
    var asked = values.getOrDefault("test a key", "").strip();
    if (asked.isEmpty()) {
      return FilterCards.withPicture(card, filter, List.of());
    }
    var explanation = filter.explain(asked);
    boolean wrong = explanation.mightBePresent() && !typed.contains(asked);
    return FilterCards.withPicture(card, filter, explanation.positions())
        .with(explanation + (wrong ? " It was never added: a false positive." : ""));
  }

  /// These start with a line feed, so no typed key is one of them.
  private static Keys numbered(long count, long first) {
    return Keys.ofBytes(
        count, i -> ByteBuffer.allocate(5).put((byte) '\n').putInt((int) (first + i)).array());
  }
}
