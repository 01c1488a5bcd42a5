package dev.bitsieve.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.bloom.AllowList;
import dev.bitsieve.bloom.BlockedBloomFilter;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.CountingBloomFilter;
import dev.bitsieve.bloom.CuckooFilter;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.FuseFilter;
import dev.bitsieve.bloom.GrowingFilter;
import dev.bitsieve.bloom.Hashing;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.bloom.MutableFilter;
import dev.bitsieve.bloom.RibbonFilter;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedFilesTest {
  private static final Path GOLDEN = Path.of("src/test/resources/saved/v1");
  private static final Path GOLDEN_2 = GOLDEN.resolveSibling("v2");
  private static final List<String> KEYS =
      IntStream.range(0, 200).mapToObj(i -> "key " + i).toList();

  @TempDir Path folder;

  private static <T extends MutableFilter> T filled(T filter) {
    KEYS.forEach(filter::add);
    return filter;
  }

  /// What each golden file holds. The files never change: every later version must open them.
  private static Map<String, Object> samples() {
    var bitmap = Bitmap.unsigned32();
    bitmap.addAll(Integers.of(new Random(1).ints(100)));
    bitmap.addRange(4_000_000_000L, 1L << 32);
    var counts = CountingBitmap.ofSize(1001);
    counts.addAll(Integers.of(LongStream.range(0, 1500).map(i -> i * i % 1001)));
    var integers = BloomFilter.of(3000, 5, 7);
    integers.addAll(Keys.range(0, 200));
    var allowList = AllowList.over(filled(BloomFilter.of(500, 2)));
    IntStream.range(200, 240).forEach(i -> allowList.allow("key " + i));
    return Map.of(
        "bitmap", bitmap,
        "counting-bitmap", counts,
        "bloom", filled(BloomFilter.forCapacity(200, 0.05, 42)),
        "bloom-integers", integers,
        "bloom-textbook", filled(BloomFilter.of(800, 3, Hashing.TEXTBOOK, 0)),
        "blocked", filled(BlockedBloomFilter.forCapacity(200, 0.05)),
        "counting-bloom", filled(CountingBloomFilter.forCapacity(200, 0.05)),
        "growing", filled(GrowingFilter.withRate(0.1, 20, 0)),
        "fuse", FuseFilter.of(Keys.of(KEYS), 0.05),
        "allow-list", allowList);
  }

  /// Version 2 has all those, and these.
  private static Map<String, Object> samplesOfVersion2() {
    var samples = new HashMap<>(samples());
    var folded = BloomFilter.forCapacity(200, 0.05);
    folded.addAll(
        Lines.of(KEYS.stream().map(key -> " " + key.toUpperCase(Locale.ROOT)).toList())
            .as(new KeyForm(true, true, true)));
    var int32 = BloomFilter.of(1280, 4, Hashing.GUAVA_INT32, 0);
    int32.addAll(Keys.range(0, 200));
    samples.put("bloom-folded", folded);
    samples.put("bloom-guava-int32", int32);
    samples.put("cuckoo", filled(CuckooFilter.forCapacity(200, 0.05, 3)));
    var sharded = CuckooFilter.forCapacity(400_000, 0.05);
    sharded.addAll(Keys.range(0, 200));
    samples.put("cuckoo-shards", sharded);
    samples.put("cuckoo-wide", filled(CuckooFilter.forCapacity(200, 1e-6)));
    samples.put(
        "ribbon", RibbonFilter.of(Keys.ofBytes(2000, i -> ("key " + i).getBytes(UTF_8)), 0.05));
    samples.put("ribbon-uuids", RibbonFilter.of(Keys.ofUuids(200, i -> new UUID(1, i)), 0.05));
    return samples;
  }

  private static void save(Object value, Path file) {
    switch (value) {
      case Bitmap bitmap -> bitmap.save(file);
      case CountingBitmap counts -> counts.save(file);
      default -> ((Filter) value).save(file);
    }
  }

  private static Object load(String name, Path file) {
    return name.equals("bitmap")
        ? Bitmap.load(file)
        : name.equals("counting-bitmap") ? CountingBitmap.load(file) : Filter.load(file);
  }

  private static Object answers(Object value) {
    if (!(value instanceof Filter filter)) {
      return value;
    }
    IntPredicate matches =
        switch (filter.keyKind().orElse(KeyKind.TEXT)) {
          case TEXT -> i -> filter.mightContain("key " + i);
          case INTEGER -> filter::mightContain;
          case DOUBLE -> i -> filter.mightContain((double) i);
          case UUID -> i -> filter.mightContain(new UUID(1, i));
        };
    return filter
        + " "
        + filter.keyForm()
        + IntStream.range(0, 2500)
            .mapToObj(i -> matches.test(i) ? "1" : "0")
            .collect(Collectors.joining());
  }

  @Test
  void newAndGoldenFilesGiveTheSameAnswers() {
    samples()
        .forEach((name, value) ->
            assertThat(answers(load(name, GOLDEN.resolve(name)))).isEqualTo(answers(value)));
    samplesOfVersion2()
        .forEach((name, value) -> {
          save(value, folder.resolve(name));

          assertThat(folder.resolve(name).toFile().length()).isLessThan(6000);
          assertThat(answers(load(name, folder.resolve(name)))).isEqualTo(answers(value));
          assertThat(answers(load(name, GOLDEN_2.resolve(name)))).isEqualTo(answers(value));
        });
  }

  @Test
  void aLoadedGrowingFilterGrowsAsTheOriginalDoes() {
    var original = filled(GrowingFilter.withRate(0.1, 20, 0));
    var loaded = GrowingFilter.load(GOLDEN.resolve("growing"));
    IntStream.range(0, 1000)
        .forEach(i -> List.of(original, loaded).forEach(filter -> filter.add("more " + i)));
    assertThat(answers(loaded)).isEqualTo(answers(original));
  }

  @Test
  void anyDamageIsAClearError() throws IOException {
    var random = new Random(1);
    for (var name : GOLDEN_2.toFile().list()) {
      byte[] whole = Files.readAllBytes(GOLDEN_2.resolve(name));
      for (int i = 0; i < 60; i++) {
        byte[] bytes =
            i % 2 == 0 ? whole.clone() : Arrays.copyOf(whole, random.nextInt(whole.length));
        if (i % 2 == 0) {
          bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
        }
        var file = Files.write(folder.resolve("damaged"), bytes);
        assertThatThrownBy(() -> load(name, file))
            .isInstanceOf(BitsieveException.class)
            .hasMessageContaining("damaged");
      }
    }
  }

  /// With the checksum mended, the reader's own checks are all that stands in the way.
  @Test
  void nonsenseWithARightChecksumLoadsOrIsAClearError() throws IOException {
    var random = new Random(2);
    for (var name : new TreeSet<>(List.of(GOLDEN_2.toFile().list()))) {
      byte[] whole = Files.readAllBytes(GOLDEN_2.resolve(name));
      for (int i = 0; i < (name.matches("bitmap|cuckoo-shards") ? 0 : 100); i++) {
        byte[] bytes = whole.clone();
        bytes[random.nextInt(Math.min(i % 2 == 0 ? 120 : bytes.length, bytes.length))] =
            (byte) random.nextInt();
        var file = withRightChecksum(bytes);
        var failure = catchThrowable(() -> answers(load(name, file)));
        assertThat(failure == null ? BitsieveException.class : failure.getClass())
            .as("%s: %s", name, failure)
            .isEqualTo(BitsieveException.class);
      }
    }
  }

  private Path withRightChecksum(byte[] bytes) throws IOException {
    var checksum = new CRC32C();
    checksum.update(bytes, 0, bytes.length - 8);
    Bytes.putLong(bytes, bytes.length - 8, checksum.getValue());
    return Files.write(folder.resolve("changed"), bytes);
  }

  @ParameterizedTest
  @CsvSource({"8, 3, format version 3", "48, 33, way of reading keys"})
  void whatALaterVersionMayAddIsAClearError(int at, long value, String message) throws IOException {
    byte[] bytes = Files.readAllBytes(GOLDEN_2.resolve("bloom"));
    Bytes.putLong(bytes, at, value);
    var file = withRightChecksum(bytes);
    assertThatThrownBy(() -> Filter.load(file)).hasMessageContainingAll(message, "Upgrade");
  }

  @Test
  void theWrongKindIsNamed() {
    assertThatThrownBy(() -> Bitmap.load(GOLDEN.resolve("fuse")))
        .hasMessageContainingAll("fuse filter", "a bitmap");
    assertThatThrownBy(() -> BloomFilter.load(GOLDEN.resolve("fuse")))
        .hasMessageContaining("FuseFilter");
    assertThatThrownBy(() -> Filter.load(Path.of("pom.xml")))
        .hasMessageContaining("not a file that bitsieve saved");
  }
}
