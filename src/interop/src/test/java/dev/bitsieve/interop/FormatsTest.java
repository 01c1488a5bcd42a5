package dev.bitsieve.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.hash.Funnels;
import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.bloom.KeyKind;
import dev.bitsieve.bloom.Keys;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class FormatsTest {
  @TempDir Path folder;

  private Path written(OutputFile.Content content) {
    var file = folder.resolve("theirs");
    OutputFile.of(file, FileFormat.SAVED).write(content);
    return file;
  }

  private static RoaringBitmap mixedRoaring() {
    var roaring = RoaringBitmap.bitmapOf(new Random(1).ints(3000).toArray());
    new Random(2).ints(20_000, 1 << 20, 17 << 16).forEach(roaring::add);
    roaring.add(4_294_000_000L, 1L << 32);
    roaring.runOptimize();
    return roaring;
  }

  @Test
  void roaringGoesBothWays() throws IOException {
    var theirs = mixedRoaring();
    var file = written(out -> theirs.serialize(new DataOutputStream(out)));
    var bitmap = RoaringFormat.read(file);
    assertThat(bitmap.stream().mapToInt(value -> (int) value).toArray())
        .isEqualTo(theirs.toArray());
    RoaringFormat.write(bitmap, folder.resolve("ours"));
    var streamed = new ByteArrayOutputStream();
    RoaringFormat.write(IntegerSets.distinct(RoaringFormat.integers(file)), streamed);
    for (byte[] bytes :
        List.of(Files.readAllBytes(folder.resolve("ours")), streamed.toByteArray())) {
      var back = new RoaringBitmap();
      back.deserialize(ByteBuffer.wrap(bytes));
      assertThat(back).isEqualTo(theirs);
    }
    assertThat(RoaringFormat.recognises(Files.writeString(folder.resolve("text"), ";0;1;2;3;4\n")))
        .isFalse();
  }

  @Test
  void guavaGivesTheSameAnswersForLongs() throws IOException {
    var theirs = com.google.common.hash.BloomFilter.create(Funnels.longFunnel(), 1000, 0.05);
    LongStream.range(-500, 500).forEach(theirs::put);
    var ours = GuavaFormat.read(written(theirs::writeTo), KeyKind.INTEGER);
    assertThat(LongStream.range(-10_000, 10_000))
        .allMatch(key -> ours.mightContain(key) == theirs.mightContain(key));
    GuavaFormat.write(ours, folder.resolve("ours"));
    assertThat(folder.resolve("ours")).hasSameBinaryContentAs(folder.resolve("theirs"));
  }

  @Test
  void guavaGivesTheSameAnswersForInts() throws IOException {
    var theirs = com.google.common.hash.BloomFilter.create(Funnels.integerFunnel(), 1000, 0.05);
    IntStream.range(-500, 500).forEach(theirs::put);
    var read = GuavaFormat.readInt32(written(theirs::writeTo));
    assertThat(IntStream.range(-10_000, 10_000))
        .allMatch(key -> read.mightContain(key) == theirs.mightContain(key));
    var ours = GuavaFormat.forInt32(1000, 0.05);
    ours.addAll(Keys.range(-500, 500));
    var bytes = new ByteArrayOutputStream();
    GuavaFormat.write(ours, bytes);
    var back =
        com.google.common.hash.BloomFilter.readFrom(
            new ByteArrayInputStream(bytes.toByteArray()), Funnels.integerFunnel());
    assertThat(IntStream.range(-500, 500)).allMatch(back::mightContain);
  }

  @Test
  void aFilterOfInt32RefusesWhatIsNotOne() {
    for (var filter :
        List.of(
            GuavaFormat.forInt32(10, 0.01),
            ParquetFormat.forCapacity(10, 0.01, ParquetFormat.ColumnType.INT32))) {
      assertThatThrownBy(() -> filter.add("5")).hasMessageContaining("holds integers");
      filter.add(5);
      assertThatThrownBy(() -> filter.mightContain(4_294_967_301L)).hasMessageContaining("32-bit");
      assertThatThrownBy(() -> filter.addAll(new long[] {-1L << 40}))
          .hasMessageContaining("32-bit");
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.1, 0.03, 0.01, 0.001})
  void aForeignFilterAtItsCapacityIsNotOverfull(double rate) {
    var theirs = com.google.common.hash.BloomFilter.create(Funnels.longFunnel(), 300_000, rate);
    LongStream.range(0, 300_000).forEach(theirs::put);
    var ours = GuavaFormat.read(written(theirs::writeTo), KeyKind.INTEGER);
    var parquet = ParquetFormat.forCapacity(300_000, rate, ParquetFormat.ColumnType.INT64);
    parquet.addAll(Keys.range(0, 300_000));
    assertThat(List.of(ours.isOverfull(), parquet.isOverfull())).containsOnly(false);
    ours.addAll(Keys.range(-150_000, 0));
    assertThat(ours.isOverfull()).isTrue();
  }

  @Test
  void aParquetFilterStaysWithinWhatParquetReads() {
    assertThat(BlockSplitBloomFilter.UPPER_BOUND_BYTES).isEqualTo(128 << 20);
    assertThatThrownBy(
            () -> ParquetFormat.forCapacity(110_000_000, 0.01, ParquetFormat.ColumnType.INT64))
        .hasMessageContainingAll("256 MiB", "128 MiB");
  }

  @Test
  void parquetHashesAUuidAsItsSixteenBytes() throws IOException {
    var ours = ParquetFormat.forCapacity(10, 0.01, ParquetFormat.ColumnType.UUID);
    var theirs = new BlockSplitBloomFilter((int) (ours.bits() / 8));
    ours.add(UUID.fromString("00112233-4455-6677-8899-aabbccddeeff"));
    theirs.insertHash(
        theirs.hash(
            Binary.fromConstantByteArray(
                HexFormat.of().parseHex("00112233445566778899aabbccddeeff"))));
    ParquetFormat.write(ours, folder.resolve("ours"));
    assertThat(Files.readAllBytes(folder.resolve("ours")))
        .endsWith(Files.readAllBytes(written(theirs::writeTo)));
  }

  @Test
  void guavaGivesTheSameAnswersForText() throws IOException {
    var keys =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "clé\uD83D\uDE00\uD800".repeat(i % 5) + i)
            .toList();
    var ours = GuavaFormat.forCapacity(1000, 0.05);
    ours.addAll(Keys.of(keys.subList(0, 1000)));
    GuavaFormat.write(ours, folder.resolve("ours"));
    var theirs =
        com.google.common.hash.BloomFilter.readFrom(
            new ByteArrayInputStream(Files.readAllBytes(folder.resolve("ours"))),
            Funnels.stringFunnel(UTF_8));
    assertThat(keys).allMatch(key -> ours.mightContain(key) == theirs.mightContain(key));
    assertThatThrownBy(() -> GuavaFormat.write(BloomFilter.of(64, 2), folder.resolve("x")))
        .hasMessageContaining("GuavaFormat.forCapacity");
  }

  @ParameterizedTest
  @EnumSource(names = {"BYTE_ARRAY", "INT64", "INT32"})
  void parquetHasTheSameBitsAndAnswers(ParquetFormat.ColumnType type) throws IOException {
    var built = ParquetFormat.forCapacity(1000, 0.05, type);
    var theirs = new BlockSplitBloomFilter((int) (built.bits() / 8));
    boolean text = type == ParquetFormat.ColumnType.BYTE_ARRAY;
    IntToLongFunction hash =
        i ->
            text
                ? theirs.hash(Binary.fromString("é" + i))
                : type == ParquetFormat.ColumnType.INT32 ? theirs.hash(i) : theirs.hash((long) i);
    IntStream.range(-500, 500).forEach(i -> theirs.insertHash(hash.applyAsLong(i)));
    built.addAll(
        text
            ? Keys.of(IntStream.range(-500, 500).mapToObj(i -> "é" + i).toList())
            : Keys.range(-500, 500));
    var file = folder.resolve("ours");
    ParquetFormat.write(built, file);
    assertThat(Files.readAllBytes(file)).endsWith(Files.readAllBytes(written(theirs::writeTo)));
    var ours = ParquetFormat.read(file, type);
    assertThat(IntStream.range(-10_000, 10_000))
        .allMatch(i ->
            (text ? ours.mightContain("é" + i) : ours.mightContain(i))
                == theirs.findHash(hash.applyAsLong(i)));
  }

  @Test
  void damagedFilesLoadOrGiveAClearError() throws IOException {
    fuzz(
        file -> GuavaFormat.write(GuavaFormat.forCapacity(50, 0.1), file),
        file -> GuavaFormat.read(file, KeyKind.TEXT).mightContain("a"));
    var type = ParquetFormat.ColumnType.INT64;
    fuzz(
        file -> ParquetFormat.write(ParquetFormat.forCapacity(50, 0.1, type), file),
        file -> ParquetFormat.read(file, type).mightContain(1));
    var small = Bitmap.ofSize(300_000);
    small.addRange(5, 70_000);
    small.add(200_000);
    fuzz(
        file -> RoaringFormat.write(small, file),
        file -> RoaringFormat.integers(file).forEach(_ -> {}));
  }

  private void fuzz(Consumer<Path> write, Consumer<Path> read) throws IOException {
    var file = folder.resolve("fuzzed");
    write.accept(file);
    byte[] whole = Files.readAllBytes(file);
    var random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      byte[] bytes =
          Arrays.copyOf(whole, i % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
      bytes[random.nextInt(Math.min(bytes.length, 32))] = (byte) random.nextInt();
      Files.write(file, bytes);
      var failure = catchThrowable(() -> read.accept(file));
      assertThat(failure == null ? BitsieveException.class : failure.getClass())
          .as("%s", failure)
          .isEqualTo(BitsieveException.class);
    }
  }
}
