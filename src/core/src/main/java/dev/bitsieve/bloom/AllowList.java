package dev.bitsieve.bloom;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.bloom.internal.key.KeyBatch;
import dev.bitsieve.bloom.internal.key.KeyBytes;
import dev.bitsieve.bloom.internal.key.KeyReading;
import dev.bitsieve.bloom.internal.key.KeyText;
import dev.bitsieve.internal.SavedKind;
import dev.bitsieve.internal.SavedWriter;
import dev.bitsieve.job.Quantities;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A filter with exact exceptions: keys that are known to be false positives test absent.
///
/// The list keeps whole keys, so it never overrules another key by accident. It follows later
/// changes to the filter that it wraps: if an allowed key is really added there, [#revoke] it here.
/// Not safe for concurrent changes.
public final class AllowList extends Filter {
  private final Filter filter;

  // Latin-1 maps each byte to one character, so a string stands for any bytes.
  private final Set<String> allowed = new HashSet<>();
  private @Nullable KeyKind allowedKind;

  private AllowList(Filter filter) {
    this.filter = filter;
  }

  public static AllowList over(Filter filter) {
    if (filter instanceof AllowList) {
      throw new IllegalArgumentException("This filter has an allow-list already. Add to that one.");
    }
    return new AllowList(filter);
  }

  public static AllowList load(Path file) {
    return load(file, AllowList.class);
  }

  public Filter filter() {
    return filter;
  }

  public int allowedCount() {
    return allowed.size();
  }

  /// Makes `key` test absent, whatever the filter says.
  public void allow(long key) {
    allow(KeyKind.INTEGER, KeyBytes.ofThread().set(key));
  }

  public void allow(double key) {
    allow(KeyKind.DOUBLE, KeyBytes.ofThread().set(KeyText.bitsOf(key)));
  }

  public void allow(String key) {
    allow(KeyKind.TEXT, bytesOf(key));
  }

  public void allow(byte[] key) {
    allow(KeyKind.TEXT, bytesOf(key));
  }

  public void allow(UUID key) {
    allow(KeyKind.UUID, bytesOf(key));
  }

  void allow(KeyKind kind, KeyBytes key) {
    allowed.add(entry(kind, key));
    allowedKind = kind;
  }

  /// Lets the filter answer for `key` again. Returns whether it was on the list.
  public boolean revoke(long key) {
    return allowed.remove(entry(KeyKind.INTEGER, KeyBytes.ofThread().set(key)));
  }

  public boolean revoke(double key) {
    return allowed.remove(entry(KeyKind.DOUBLE, KeyBytes.ofThread().set(KeyText.bitsOf(key))));
  }

  public boolean revoke(String key) {
    return allowed.remove(entry(KeyKind.TEXT, bytesOf(key)));
  }

  public boolean revoke(byte[] key) {
    return allowed.remove(entry(KeyKind.TEXT, bytesOf(key)));
  }

  public boolean revoke(UUID key) {
    return allowed.remove(entry(KeyKind.UUID, bytesOf(key)));
  }

  private String entry(KeyKind kind, KeyBytes key) {
    requireKind(kind);
    return new String(key.bytes, key.start, key.length, ISO_8859_1);
  }

  private boolean isAllowed(KeyBytes key) {
    return allowedKind != null
        && allowedKind == kind()
        && allowed.contains(entry(allowedKind, key));
  }

  @Override
  @Nullable KeyKind kind() {
    return filter.kind() == null ? allowedKind : filter.kind();
  }

  @Override
  @Nullable KeyReading reading() {
    return filter.reading();
  }

  @Override
  boolean test(long number) {
    return filter.test(number) && !isAllowed(KeyBytes.ofThread().set(number));
  }

  @Override
  boolean test(KeyBytes key) {
    return filter.test(key) && !isAllowed(key);
  }

  @Override
  int match(KeyBatch batch) {
    int matched = filter.match(batch);
    int kept = 0;
    var key = KeyBytes.ofThread();
    for (int i = 0; i < matched; i++) {
      if (!isAllowed(batch.key(batch.matches[i], key))) {
        batch.matches[kept++] = batch.matches[i];
      }
    }
    return kept;
  }

  @Override
  public FilterType type() {
    return filter.type();
  }

  @Override
  public List<Figure> figures() {
    var own = new Figure("Allow-list", Quantities.count(allowedCount(), "key"));
    return Stream.concat(filter.figures().stream(), Stream.of(own)).toList();
  }

  @Override
  public long places() {
    return filter.places();
  }

  @Override
  public long countSet(long from, long to) {
    return filter.countSet(from, to);
  }

  @Override
  public long bits() {
    return filter.bits();
  }

  @Override
  public double fill() {
    return filter.fill();
  }

  @Override
  public double estimatedKeys() {
    return filter.estimatedKeys();
  }

  @Override
  public double currentRate() {
    return filter.currentRate();
  }

  @Override
  public boolean isOverfull() {
    return filter.isOverfull();
  }

  @Override
  void write(SavedWriter out) {
    filter.write(out.kind(SavedKind.ALLOW_LIST));
    boolean applies = allowedKind != null && allowedKind == kind();
    out.number(SavedFilters.code(kind())).number(applies ? allowed.size() : 0);
    allowed.stream()
        .filter(_ -> applies)
        .sorted()
        .forEach(key -> out.bytes(key.getBytes(ISO_8859_1)));
  }
}
