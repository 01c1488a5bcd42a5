package dev.bitsieve.bloom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.Integers;
import dev.bitsieve.input.KeyForm;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.Resources;
import dev.bitsieve.job.ScratchSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// What holds for every kind of filter.
class FilterTypeTest {
  @TempDir Path folder;

  private HashedFilter build(FilterType type, Keys keys) {
    try (var scratch = new ScratchSpace(folder, Long.MAX_VALUE)) {
      var capacity = new FilterType.Capacity(OptionalLong.of(2000), () -> 0);
      return type.build(keys, 1e-6, capacity, new Building(0, Resources.defaults(), scratch));
    }
  }

  private Filter reloaded(Filter filter) {
    filter.save(folder.resolve("saved"));
    return Filter.load(folder.resolve("saved"));
  }

  private Lines file(String text) throws IOException {
    return Lines.of(Files.writeString(Files.createTempFile(folder, "keys", ".txt"), text));
  }

  @ParameterizedTest
  @EnumSource
  void itExplainsWhatItAnswers(FilterType type) {
    var filter = build(type, Keys.range(0, 1000));
    assertThat(filter.type()).isEqualTo(type);
    for (long key = 900; key < 1100; key++) {
      var explanation = filter.explain(key);
      assertThat(explanation.mightBePresent()).isEqualTo(key < 1000);
      assertThat(explanation.positions()).isNotEmpty().allMatch(place -> place < filter.places());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSavedFilterReadsQueriesAsItsKeysWereRead(FilterType type) throws IOException {
    var crlf = file("a\r\nb\r\n");
    assertThat(reloaded(build(type, Keys.of(crlf.raw()))).countMatches(crlf)).isEqualTo(2);
    var plain = reloaded(build(type, Keys.of(crlf)));
    assertThatThrownBy(() -> plain.countMatches(crlf.raw()))
        .hasMessageContainingAll("plainly", "raw");

    var folded = reloaded(build(type, Keys.of(file(" Ann\nBOB \n").ignoringCase().trimmed())));
    assertThat(folded.keyForm()).contains(new KeyForm(false, true, true));
    assertThat(folded.countMatches(file("ANN \nbob\nCy\n"))).isEqualTo(2);
    assertThat(folded.mightContainEach(new String[] {"aNN", "Cy"})).containsExactly(true, false);
    assertThat(folded.mightContain(" Bob")).isTrue();
  }

  @Test
  void rawCellsAndRawLinesAreDifferentThings() throws IOException {
    var table = file("id\tnote\r\n\"a\"\tx\r\nb\ty\r\n");
    var filter = reloaded(build(FilterType.CLASSIC, Keys.of(table.column("id").raw())));
    assertThat(filter.countMatches(table.column("id"))).isEqualTo(2);
    assertThat(filter.countMatches(file("b\r\n"))).isOne();
    assertThat(
            build(FilterType.CLASSIC, Keys.of(file("b\n"))).countMatches(table.column("id").raw()))
        .isOne();
  }

  @ParameterizedTest
  @EnumSource
  void keysMayBeUuidsUnsignedOrIntegers(FilterType type) throws IOException {
    var id = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");
    var uuids =
        reloaded(build(type, Keys.of(file("123E4567E89B12D3A456426614174000\n"), KeyKind.UUID)));
    assertThat(List.of(uuids.mightContain(id), uuids.mightContain(new UUID(1, 2))))
        .containsExactly(true, false);
    assertThatThrownBy(() -> uuids.mightContain(id.toString())).hasMessageContaining("UUIDs");
    var malformed = Keys.of(file(id + "\n1-2-3-4-5\n"), KeyKind.UUID);
    assertThatThrownBy(() -> uuids.countMatches(malformed)).hasMessageContaining("line 2");
    assertThat(
            build(type, Keys.of(file("18446744073709551615\n"), KeyKind.INTEGER)).mightContain(-1L))
        .isTrue();
    var addresses = build(type, Keys.of(Integers.of(file("255.0.0.0/22\n7\n"))));
    assertThat(addresses.countMatches(Keys.range(0xFF000000L - 9, 0xFF000000L + 2000)))
        .isEqualTo(1024);
    assertThat(addresses.countMatches(Integers.of(7, 8))).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"CLASSIC", "BLOCKED", "COUNTING", "CUCKOO"})
  void filtersOfOneShapeMerge(FilterType type) throws IOException {
    var union = (MutableFilter) build(type, Keys.range(0, 1000));
    union.merge(reloaded(build(type, Keys.range(1000, 2000))));
    assertThat(union.countMatches(Keys.range(0, 3000))).isEqualTo(2000);
    assertThatThrownBy(() -> union.merge(build(FilterType.FUSE, Keys.range(0, 1))))
        .hasMessageContaining("type");
    var text = (MutableFilter) build(type, Keys.of(file("A\n")));
    var folded = build(type, Keys.of(file("A\n").ignoringCase()));
    assertThatThrownBy(() -> text.merge(folded)).hasMessageContaining("ignoring case");
  }

  @Test
  void keysAsGivenDoNotMixWithFoldedOnes() throws IOException {
    var filter = BloomFilter.forCapacity(10, 0.01);
    filter.add("Ann");
    var folded = file("Bob\n").ignoringCase();
    assertThatThrownBy(() -> filter.addAll(folded)).hasMessageContaining("ignoring case");
    assertThat(filter.mightContain("Ann")).isTrue();
  }
}
