package dev.bitsieve.bench;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Mix;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.lucene.util.LongBitSet;
import org.roaringbitmap.RoaringBitmap;

/// Filling and combining bitmaps. All entrants get their values from the same generator, in
/// batches.
final class BitmapBenchmarks {
  private static final long VALUES = 500_000_000;
  private static final Resources ONE_THREAD = Resources.defaults().withThreads(1);

  private BitmapBenchmarks() {}

  static void fill() throws Exception {
    var values = Integers.uniform(VALUES, 1);
    againstLucene(
            "5e8 random",
            VALUES,
            values,
            bits -> feed(values, (batch, count) -> setAll(bits, batch, count)))
        .run(0, 3);
    for (int count : new int[] {200_000_000, 100_000}) {
      againstRoaring(count);
    }
  }

  /// Inputs that stay in the cache by themselves, so that queueing them can gain nothing.
  static void fillShapes() throws Exception {
    fillShape("sorted", i -> 3 * i);
    fillShape(
        "clustered",
        i ->
            (int)
                (Mix.below(Mix.random(1, i), 40) * 100_000_000
                    + Mix.below(Mix.random(2, i), 500_000)));
    fillShape("equal", _ -> 1_234_567);
  }

  private static void fillShape(String shape, IntUnaryOperator value) throws Exception {
    var array = IntStream.range(0, 100_000_000).map(value).toArray();
    againstLucene(
            "1e8 " + shape,
            array.length,
            Integers.of(array),
            bits -> setAll(bits, array, array.length))
        .run(1, 5);
  }

  private static Race againstLucene(
      String what, long count, Integers values, Consumer<LongBitSet> fill) {
    return new Race("Fill 2^32 bits with " + what + " values", count)
        .add(
            "bitsieve, " + Workbench.CORES + " threads",
            clock -> ourFill(clock, values, Resources.defaults()))
        .add("bitsieve, 1 thread", clock -> ourFill(clock, values, ONE_THREAD))
        .add(
            "Lucene LongBitSet, 1 thread",
            clock -> {
              var bits = new LongBitSet(Integers.RANGE);
              return clock.then(() -> fill.accept(bits), bits::cardinality);
            });
  }

  private static long ourFill(Race.Clock clock, Integers values, Resources resources)
      throws Exception {
    var bitmap = Bitmap.unsigned32();
    clock.time(() -> bitmap.addAll(values, resources));
    return bitmap.count();
  }

  private static void setAll(LongBitSet bits, int[] values, int count) {
    for (int i = 0; i < count; i++) {
      bits.set(Integer.toUnsignedLong(values[i]));
    }
  }

  private static void againstRoaring(int count) throws Exception {
    var values = new int[count];
    Arrays.setAll(values, i -> (int) Mix.random(1, i));
    new Race("A new set from an array of " + Quantities.count(count, "random value"), count)
        .add(
            "bitsieve, " + Workbench.CORES + " threads",
            clock -> {
              var bitmap =
                  clock.time(() -> {
                    var made = Bitmap.unsigned32();
                    made.addAll(Integers.of(values));
                    return made;
                  });
              return new Race.Note(bitmap.count(), Quantities.bytes(bitmap.bytes()));
            })
        .add(
            "RoaringBitmap.bitmapOfUnordered, 1 thread",
            clock -> {
              var sortedInPlace = values.clone();
              var roaring = clock.time(() -> RoaringBitmap.bitmapOfUnordered(sortedInPlace));
              return new Race.Note(
                  roaring.getLongCardinality(), Quantities.bytes(roaring.getLongSizeInBytes()));
            })
        .run(count > 1_000_000 ? 0 : 10, 3);
  }

  static void once() throws Exception {
    var values = Integers.uniform(VALUES, 2);
    Function<Resources, Race.Entrant> ours =
        resources ->
            clock ->
                clock.time(() -> {
                  var counts = CountingBitmap.unsigned32();
                  counts.addAll(values, resources);
                  return counts.histogram().once();
                });
    new Race("Once-only among 5e8 random values, from nothing to their number", VALUES)
        .add("bitsieve, " + Workbench.CORES + " threads", ours.apply(Resources.defaults()))
        .add("bitsieve, 1 thread", ours.apply(ONE_THREAD))
        .add(
            "a plain loop over two long[], 1 thread",
            clock -> clock.time(() -> onceInPlanes(values)))
        .run(0, 3);
  }

  private static long onceInPlanes(Integers values) {
    var seen = new long[1 << 26];
    var again = new long[1 << 26];
    feed(values, (batch, count) -> countInPlanes(seen, again, batch, count));
    long once = 0;
    for (int i = 0; i < seen.length; i++) {
      once += Long.bitCount(seen[i] & ~again[i]);
    }
    return once;
  }

  private static void countInPlanes(long[] seen, long[] again, int[] values, int count) {
    for (int i = 0; i < count; i++) {
      int word = values[i] >>> 6;
      long bit = 1L << values[i];
      again[word] |= seen[word] & bit;
      seen[word] |= bit;
    }
  }

  static void onceInText() throws Exception {
    try (var bench = new Workbench()) {
      bench.shell("bitsieve generate ints --n 1e8 -o values");
      new Race("Once-only in a text file of 1e8 values, whole process, result written", 0)
          .add("bitsieve ints once", bench.command("bitsieve ints once values -o out"))
          .add(
              "bitsieve ints once --memory 256M",
              bench.command("bitsieve ints once values -o out --memory 256M"))
          .add(
              "DuckDB GROUP BY",
              bench.duckDb(
                  "12GB",
                  "SELECT v FROM "
                      + bench.table("values", "UINTEGER")
                      + " GROUP BY v HAVING count(*) = 1"))
          .add(
              "sort | uniq -u",
              bench.command(
                  "sort -S 8G -T . --parallel " + Workbench.CORES + " values | uniq -u > out"))
          .run(0, 3);
    }
  }

  /// A plain copy of the same bytes is the yardstick: nothing that saves them can be quicker.
  static void saveAndLoad() throws Exception {
    var bitmap = Bitmap.unsigned32();
    bitmap.addAll(Integers.uniform(VALUES, 3));
    try (var bench = new Workbench()) {
      var file = bench.file("saved");
      var copy = bench.file("copy");
      new Race("Save and load 512 MiB, through the page cache", 0)
          .add("save", clock -> clock.then(() -> bitmap.save(file), () -> true))
          .add("load", clock -> clock.time(() -> Bitmap.load(file)).equals(bitmap))
          .add(
              "cp of the file",
              clock ->
                  Files.mismatch(
                          clock.time(
                              () -> Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING)),
                          file)
                      < 0)
          .run(1, 3);
    }
  }

  static void wholeBitmaps() throws Exception {
    var ours = List.of(Bitmap.unsigned32(), Bitmap.unsigned32());
    var theirs = List.of(new LongBitSet(Integers.RANGE), new LongBitSet(Integers.RANGE));
    for (int i = 0; i < 2; i++) {
      var bits = theirs.get(i);
      ours.get(i).addAll(Integers.uniform(50_000_000, i));
      feed(Integers.uniform(50_000_000, i), (batch, count) -> setAll(bits, batch, count));
    }
    var a = ours.getFirst();
    var luceneA = theirs.getFirst();
    new Race("Count 512 MiB", 0)
        .add("bitsieve", clock -> clock.time(a::count))
        .add("Lucene", clock -> clock.time(luceneA::cardinality))
        .run(5, 9);
    new Race("Or, in place, on 512 MiB", 0)
        .add("bitsieve", clock -> clock.then(() -> a.orInPlace(ours.getLast()), a::count))
        .add(
            "Lucene", clock -> clock.then(() -> luceneA.or(theirs.getLast()), luceneA::cardinality))
        .run(5, 9);
    new Race("And, in place, on 512 MiB", 0)
        .add("bitsieve", clock -> clock.then(() -> a.andInPlace(ours.getLast()), a::count))
        .add(
            "Lucene",
            clock -> clock.then(() -> luceneA.and(theirs.getLast()), luceneA::cardinality))
        .run(5, 9);
  }

  private static InputSummary feed(Integers values, ObjIntConsumer<int[]> peer) {
    var sink =
        new Integers.Sink() {
          @Override
          public void values(int[] batch, int count) {
            peer.accept(batch, count);
          }

          @Override
          public void range(long from, long to) {
            throw new UnsupportedOperationException("Generators give no ranges");
          }
        };
    return values.read("Feeding a peer", ONE_THREAD, () -> sink);
  }
}
