package dev.bitsieve.spark;

import static dev.bitsieve.sets.Operation.COUNTS;
import static dev.bitsieve.sets.Operation.INTERSECT;
import static dev.bitsieve.sets.Operation.OVERLAP;
import static dev.bitsieve.sets.Operation.SUBTRACT;
import static dev.bitsieve.sets.Operation.UNION;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import com.github.luben.zstd.ZstdOutputStream;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bloom.BloomFilter;
import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Integers;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import dev.bitsieve.sets.IntegerFormat;
import dev.bitsieve.sets.Operation;
import dev.bitsieve.sets.SetJob;
import dev.bitsieve.shard.LineSets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Spark within this process, held against the local engines.
@Timeout(120)
class SameAsLocalIT {
  @TempDir static Path home;
  private static JavaSparkContext spark;
  private static SparkSets sets;

  /// The local disk under another scheme, so that it is read as a remote system is.
  public static final class Remote extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("remote:///");
    }
  }

  @BeforeAll
  static void start() throws IOException {
    var settings =
        new SparkConf()
            .setMaster("local[2]")
            .setAppName("test")
            .set("spark.ui.enabled", "false")
            .set("spark.default.parallelism", "3")
            .set("spark.local.dir", Files.createDirectory(home.resolve("local")).toString())
            .set("spark.hadoop.fs.remote.impl", Remote.class.getName())
            .set("spark.bitsieve.splitSize", "3001");
    spark = new JavaSparkContext(settings);
    sets = SparkSets.on(spark);
    var random = new Random(2);
    for (var name : List.of("a", "b", "c")) {
      Supplier<IntStream> ids = () -> random.ints(500, 0, 700);
      write(name + ".txt", "", ids.get(), id -> id * 6_000_011L + (id % 3 == 0 ? "\r\n" : "\n"));
      write(
          name + ".csv",
          "id,note\r\n",
          ids.get(),
          id ->
              (id % 50 == 0 ? "" : (id % 2 == 0 ? "É " : "é ") + id / 2)
                  + ",\"x\n"
                  + id % 2
                  + "\"\r\n");
      write(
          name + ".jsonl",
          "",
          ids.get(),
          id -> id % 50 == 0 ? "{}\n" : "{\"user\":{\"id\":" + id + "}}\n");
    }
  }

  @AfterAll
  static void stop() {
    spark.close();
  }

  private static void write(String name, String head, IntStream ids, IntFunction<String> row)
      throws IOException {
    Files.writeString(
        home.resolve(name), ids.mapToObj(row).collect(Collectors.joining("", head, "")));
  }

  private static SparkInput input(String name) {
    return SparkInput.of(home.resolve(name).toString());
  }

  private static SparkInput[] inputs(
      String ending, UnaryOperator<SparkInput> how, String... names) {
    return Stream.of(names).map(name -> how.apply(input(name + ending))).toArray(SparkInput[]::new);
  }

  private static List<Lines> local(String ending, UnaryOperator<Lines> how) {
    return Stream.of("a", "b", "c")
        .map(name -> how.apply(Lines.of(home.resolve(name + ending))))
        .toList();
  }

  private static SparkResult onSpark(
      Operation operation, String ending, UnaryOperator<SparkInput> how) {
    return sets.lines(operation, how.apply(input("a" + ending)), inputs(ending, how, "b", "c"));
  }

  private static Path newFolder() {
    return home.resolve("out" + System.nanoTime());
  }

  /// The part files as one text, with `header` only at its top.
  private static String text(Path folder, String header) {
    return Stream.of(folder.toFile().listFiles((_, name) -> name.startsWith("part")))
        .sorted()
        .map(file -> contentOf(file, UTF_8))
        .map(part -> part.startsWith(header) ? part.substring(header.length()) : "no header")
        .collect(Collectors.joining("", header, ""));
  }

  private static List<String> written(SparkResult result) {
    var folder = newFolder();
    long count = result.writeTo(folder.toString());
    var lines =
        text(folder, "").isEmpty()
            ? List.<String>of()
            : List.of(text(folder, "").replaceFirst("\n\\z", "").split("\n", -1));
    assertThat(lines).hasSize((int) count);
    return lines;
  }

  private static void assertSame(SparkResult result, LineSets local) {
    assertThat(written(result).stream().sorted().toList()).isEqualTo(local.toList());
  }

  /// Returns the folder that Spark wrote.
  private static Path assertSameText(
      SparkResult result, SetJob<?, ?, ?> local, String header, boolean inOrder) {
    var expected = new ByteArrayOutputStream();
    long count = local.writeTo(expected).count();
    var folder = newFolder();
    assertThat(result.writeTo(folder.toString())).isPositive().isEqualTo(count);
    UnaryOperator<String> form = text -> inOrder ? text : text.lines().sorted().toList().toString();
    assertThat(form.apply(text(folder, header))).isEqualTo(form.apply(expected.toString(UTF_8)));
    return folder;
  }

  @ParameterizedTest
  @EnumSource
  void everyOperationOnLines(Operation operation) {
    assertSameText(
        onSpark(operation, ".txt", in -> in),
        LineSets.of(operation, local(".txt", in -> in)),
        "",
        false);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "COUNTS")
  void everyOperationOnIntegers(Operation operation) {
    assertSameText(
        sets.integers(operation, input("a.txt"), input("b.txt"), input("c.txt"))
            .format(IntegerFormat.IPV4),
        IntegerSets.of(operation, local(".txt", in -> in).stream().map(Integers::of).toList())
            .format(IntegerFormat.IPV4),
        "",
        true);
  }

  @Test
  void rangesAreJoinedAcrossAnyBorder() throws IOException {
    Files.writeString(home.resolve("ranges"), "0.0.0.0/2\n64.0.0.0/2\n200.0.0.1\n");
    var folder = newFolder();
    sets.distinctIntegers(input("ranges")).format(IntegerFormat.CIDR).writeTo(folder.toString());
    assertThat(text(folder, "").lines()).first().isEqualTo("0.0.0.0/1");
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"COUNTS", "OVERLAP"})
  void rowsAreTheSameAndInOrder(Operation operation) {
    var folder =
        assertSameText(
            onSpark(operation, ".csv", in -> in.column("id").ignoringCase()).rows(),
            LineSets.of(operation, local(".csv", in -> in.column("id").ignoringCase())).rows(),
            "id,note\r\n",
            true);
    assertThat(folder.resolve("part-r-00000.csv")).exists();
  }

  @Test
  void dividedFilesKeepTheirOrder() {
    assertSameText(
        onSpark(SUBTRACT, ".jsonl", in -> in.column("user.id")).rows(),
        LineSets.of(SUBTRACT, local(".jsonl", in -> in.column("user.id"))).rows(),
        "",
        true);
    assertSameText(
        onSpark(UNION, ".txt", in -> in).rows(),
        LineSets.of(UNION, local(".txt", in -> in)).rows(),
        "",
        true);
    assertSameText(
        onSpark(INTERSECT, ".txt", in -> in).ordered(),
        LineSets.of(INTERSECT, local(".txt", in -> in)).ordered(),
        "",
        true);
  }

  @Test
  void rowsOfIntegersMatchByValue() throws IOException {
    var visits =
        Files.writeString(home.resolve("visits.csv"), "ip,n\n0.0.0.7,a\n8,b\n,c\n0.0.1.0,d\n");
    var known = Files.writeString(home.resolve("known"), "7\n256\n");
    assertSameText(
        sets.integers(SUBTRACT, input("visits.csv").column("ip"), input("known")).rows(),
        IntegerSets.subtract(Integers.of(Lines.of(visits).column("ip")), Integers.of(known)).rows(),
        "ip,n\n",
        true);
    Files.writeString(known, "0.0.0.0/24\n");
    assertThatThrownBy(
            sets.integers(SUBTRACT, input("visits.csv").column("ip"), input("known")).rows()::count)
        .hasMessageContaining("holds a range");
  }

  @Test
  void marksSpanManyPagesOfRows() throws IOException {
    write(
        "long.csv",
        "id\n",
        IntStream.range(0, 900_000),
        id -> (id < 300_000 || id > 600_000 ? id % 400_000 : 0) + "\n");
    assertSameText(
        sets.distinct(input("long.csv").column("id")).ordered(),
        LineSets.distinct(Lines.of(home.resolve("long.csv")).column("id")).ordered(),
        "",
        true);
  }

  @Test
  void aFilterIsTheLocalOneAndKnowsHowItsKeysWereRead() throws IOException {
    var file = home.resolve("ids.bloom");
    var command =
        "bloom build %s/[abc].csv %s 1e3 1%% --column id --ignore-case".formatted(home, file);
    var _ = Submit.parse(new Words(List.of(command.split(" ")), spark.getConf())).apply(spark);
    var local = BloomFilter.forCapacity(1000, 0.01);
    local.addAll(Lines.of(home + "/[abc].csv").column("id").ignoringCase());
    var built = BloomFilter.load(file);
    assertThat(List.of(built.fill(), built.union(local).fill())).containsOnly(local.fill());
    assertThat(Lines.of(home.resolve("a.csv")).column("id").toList()).allMatch(built::mightContain);
  }

  @Test
  void wholeRecordsKeepTheirOrderAndTheirLineBreaks() {
    assertSameText(
        sets.distinct(input("a.csv")),
        LineSets.distinct(Lines.of(home.resolve("a.csv"))),
        "",
        true);
    assertThat(onSpark(OVERLAP, ".csv", in -> in).overlap().regions())
        .isEqualTo(LineSets.of(OVERLAP, local(".csv", in -> in)).run().overlap().regions());
  }

  @Test
  void theMostFrequentComeFirst() {
    assertSameText(
        onSpark(COUNTS, ".jsonl", in -> in.column("user.id")).min(2).top(40),
        LineSets.of(COUNTS, local(".jsonl", in -> in.column("user.id"))).min(2).top(40),
        "",
        true);
    assertSameText(
        onSpark(COUNTS, ".csv", in -> in.column("id").ignoringCase()).min(5),
        LineSets.of(COUNTS, local(".csv", in -> in.column("id").ignoringCase())).min(5),
        "",
        true);
    assertSameText(
        onSpark(COUNTS, ".csv", in -> in).top(9),
        LineSets.of(COUNTS, local(".csv", in -> in)).top(9),
        "",
        true);
  }

  @Test
  void inputsMeanWhatTheyMeanLocally() throws IOException {
    var random = new Random(1);
    Supplier<String> text =
        () ->
            random
                .ints(1500, 0, 2000)
                .mapToObj(id -> (id * 2_000_003L) + List.of("\n", "\r\n", "\r", "\n\n").get(id % 4))
                .collect(Collectors.joining("", "\uFEFFid\n", "7"));
    var plain = Files.writeString(home.resolve("plain.txt"), text.get());
    var wide = Files.writeString(home.resolve("wide.txt"), text.get(), UTF_16LE);
    var zipped = home.resolve("zipped.gz");
    try (var gzip = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      gzip.write((text.get() + "\n127.255.255.0/24\n128.0.0.0/24\n").getBytes(UTF_8));
    }
    var binary = home.resolve("values.u32");
    IntegerSets.distinct(Integers.of(plain)).writeTo(binary);
    assertSame(
        sets.intersect(input("plain.txt"), input("wide.txt")),
        LineSets.intersect(Lines.of(plain), Lines.of(wide)));
    assertSame(
        sets.subtract(input("plain.txt"), input("zipped.gz")),
        LineSets.subtract(Lines.of(plain), Lines.of(zipped)));
    assertSame(
        sets.union(input("plain.txt").raw(), input("wide.txt")),
        LineSets.union(Lines.of(plain).raw(), Lines.of(wide)));
    assertSame(sets.once(input("plain.txt")), LineSets.once(Lines.of(plain)));
    assertSame(
        sets.distinct(input("wide.txt").column(CsvColumn.named("ID"))),
        LineSets.distinct(Lines.of(wide).column("ID")));
    for (var file : List.of(plain, zipped, binary)) {
      var local = new ByteArrayOutputStream();
      IntegerSets.once(Integers.of(file)).writeTo(local);
      assertThat(written(sets.onceIntegers(SparkInput.of(file.toString()))))
          .isEqualTo(local.toString(UTF_8).lines().toList());
    }
    assertThat(sets.distinctIntegers(input("plain.txt")).count()).isEqualTo(Files.size(binary) / 4);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        BZip2Codec.class,
        DefaultCodec.class,
        GzipCodec.class,
        SnappyCodec.class,
        Lz4Codec.class
      })
  void sparksOwnOutputIsReadInEveryCodec(Class<? extends CompressionCodec> codec) {
    var keys = Lines.of(home.resolve("a.txt"));
    var folder = newFolder().toString();
    spark.parallelize(keys.toList(), 2).saveAsTextFile(folder, codec);
    assertSame(sets.once(SparkInput.of(folder)), LineSets.once(keys));
  }

  @Test
  void pathsAreReadAsSparkReadsThem() throws IOException {
    for (var name : List.of("_d/x/1", "_d/x/_temporary/1", "_d/_temporary/1", "_d/y/2", "_d/p,q")) {
      Files.createDirectories(home.resolve(name).getParent());
      Files.writeString(home.resolve(name), name + "\n");
    }
    assertThat(written(sets.once(input("_d/*"))))
        .containsExactlyInAnyOrder("_d/x/1", "_d/y/2", "_d/p,q");
    assertThat(written(sets.once(input("_d/*/1")))).containsExactly("_d/x/1");
    assertThat(written(sets.once(input("_d/p,q")))).containsExactly("_d/p,q");
    assertThat(written(sets.once(input("_d/{x,y}," + home + "/_d/_temporary"))))
        .containsExactlyInAnyOrder("_d/x/1", "_d/y/2", "_d/_temporary/1");
  }

  @Test
  void aRemoteArchiveIsReadAndWhatIsNotTextIsRefused() throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(home.resolve("a.zip")))) {
      zip.putNextEntry(new ZipEntry("a.txt"));
      Files.copy(home.resolve("a.txt"), zip);
    }
    assertSame(
        sets.once(SparkInput.of("remote://" + home + "/a.zip")),
        LineSets.once(Lines.of(home.resolve("a.txt"))));
    Files.write(home.resolve("binary"), new byte[9000]);
    assertThatThrownBy(sets.once(input("binary"))::count)
        .isInstanceOf(BitsieveException.class)
        .hasMessageContainingAll("is not text", "raw()");
  }

  @Test
  void submitTakesTheCommandLinesOptions() throws IOException {
    Files.writeString(
        home.resolve("uneven.tsv"), "a title\twith a tab\nk\tv\n1\t\"x\ny\"\n2\n3\tz\tmore\n");
    Files.writeString(home.resolve("list"), "skipped\n2\n3\n4\n");
    var folder = newFolder();
    Function<String, String> submit =
        options -> {
          var line = "lines intersect @/uneven.tsv @/list " + folder + options;
          var words =
              new Words(List.of(line.replace("@", home.toString()).split(" ")), spark.getConf());
          return Caller.withFlags(() -> Submit.parse(words).apply(spark));
        };
    assertThatThrownBy(() -> submit.apply(" --colum k")).hasMessageContaining("--colum");
    assertThatThrownBy(() -> submit.apply(" --column k --column - --skip 1 --quoted"))
        .hasMessageContaining("--ragged");
    assertThat(submit.apply(" --column k --column - --skip 1 --quoted --ragged"))
        .isEqualTo("Wrote 2 lines");
    assertThat(text(folder, "").lines()).containsExactlyInAnyOrder("2", "3");
  }

  @Test
  void aCancelledTaskStopsAndClearsItsScratch() throws Exception {
    // A hundred gigabytes of text, which no task gets through in the time allowed.
    var member = new ByteArrayOutputStream();
    try (var zstd = new ZstdOutputStream(member)) {
      zstd.write("a\n".repeat(5_000_000).getBytes(UTF_8));
    }
    try (var out = Files.newOutputStream(home.resolve("endless.zst"))) {
      for (int i = 0; i < 10_000; i++) {
        member.writeTo(out);
      }
    }
    var counting = new FutureTask<>(sets.once(input("endless.zst"))::count);
    Thread.ofPlatform().start(counting);
    var local = home.resolve("local").toFile();
    Supplier<Boolean> hasScratch =
        () -> local.list((_, name) -> name.startsWith(".bitsieve")).length > 0;
    while (!hasScratch.get()) {
      Thread.sleep(20);
    }
    spark.cancelAllJobs();
    assertThatThrownBy(counting::get).hasMessageContaining("cancelled");
    while (hasScratch.get()) {
      Thread.sleep(20);
    }
  }
}
