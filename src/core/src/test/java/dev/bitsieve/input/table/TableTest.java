package dev.bitsieve.input.table;

import static dev.bitsieve.input.Inputs.compact;
import static dev.bitsieve.input.Inputs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bitsieve.input.CsvColumn;
import dev.bitsieve.input.Inputs;
import dev.bitsieve.input.Lines;
import dev.bitsieve.job.BitsieveException;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static CsvColumn first() {
    return CsvColumn.numbered(1, true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n,id\n1,a\n2,b\n",
        "n;ID\r\n1,5;a\r\n\r\n2;b",
        "n\t Id \n1\ta\n\t\n2\tb\n",
        "Report, May\n\nn|id\n1|a\n2|b\n",
        "2024 sales,,\nAccount:,17,\n,,\nn,id,x\n1,a,\n2,b,\n",
        "id\nn,id\n1,a\n2,\"b\"\n",
        "\uFEFFid\ra\rb\r",
        "My list\nid\na\nb\n",
        "sep=;\n\"n\nn\";id\n\"x\n\"\"y\";a\n5\" disk;b\n",
        "id,note\na,\"x\ry\"\nb,\n",
        "n,id,\n1,a\n2,b,\n",
        "n,id\n1,a,\n2,b,\n",
        "# a, b\nn,id\n1,a\n# checked\n2,b\n",
        "##v=1\n#ID\tpos\na\t1\nb\t2\n",
        "# id,n\na,1\nb,2\n",
        "\uFEFF\"n\",\"id\"\n1,a\n\uFEFF\"n\",\"id\"\n2,b\n",
        "Report,\nn,id\n1,a\nReport,\nn,id\n2,b\n",
        "id\na\nid\nb\n",
        "n,id\n#1,a\n# of things,b\n"
      })
  void aColumnIsFoundHoweverTheTableWasSaved(String table) {
    assertThat(text(table).column("id").toList()).containsExactly("a", "b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "id,name/1,a,/2,b,/3,c,!1 2 3",
        "id,/1,a/2,b!1 2",
        "Title/id,name/1,a/2,b!1 2",
        "Title;/a;b/1;2!1",
        "'#id,name/1,a/2,b'!1 2",
        "'# note, or two/id,name/1,a'!1",
        "tag/red/blue!red blue"
      })
  void aNumberedColumnLosesNoRow(String table, String keys) {
    assertThat(compact(table).column(first()).toList()).containsExactly(keys.split(" "));
  }

  @Test
  void withNoHeaderTheFirstRowIsData() {
    assertThat(compact("a;b/1;2").column(CsvColumn.numbered(2, false)).toList())
        .containsExactly("b", "2");
    assertThat(
            compact("# list/# IP→count/192.0.2.1→10").column(CsvColumn.parse("1", null)).toList())
        .containsExactly("192.0.2.1");
    assertThat(compact("#fff,white/#000,black").column(CsvColumn.numbered(1, false)).toList())
        .containsExactly("#fff", "#000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tag/red/blue;green/cyan;teal/pink;rose",
        "tag/red/blue,green/cyan,teal",
        "id,/x,a/y,b",
        "Report, May/id,n/1,2/3,4",
        "Report/id/1/2",
        "id/1/2/3/4/5/6/7/8/9/10/11/12,a/13,b/14,c",
        "id,name/a,x/b,x,more/c,x,5/d,x,6",
        "a,b;c/x,y;z",
        "#name,city/ann,rome/bob,oslo"
      })
  void whatCanBeReadInTwoWaysIsAnError(String table) {
    assertThatThrownBy(() -> compact(table).column(first()).toList())
        .isInstanceOf(BitsieveException.class)
        .hasMessageMatching(".*(skip|ragged)\\(.*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "a,b/1,2/3/4,5!line 3: the row has 1 cell",
        "a,b/1,2/3,4,5/6,7!line 3: the row has 3 cells",
        "a,b/1,2/#3,4,5!line 3: the row has 3 cells",
        "a,b/1,2/3,\"4/5,6!line 3: a quote is not closed",
        "a,b/1,\"x/y\"/!line 2: the cell holds a line break",
        "a,b/1,2/3,\"x\" y!line 3: text follows a closing quote",
        "a, b/1, \"2/ 3!line 2: a quote is not closed",
        "a, b/1, \"2\"x/3, 4!line 2: text follows",
        "a, b/1, 2/3/4, 5!line 3: the row has 1 cell",
        "a,b/1,2/b,a/2,1!line 3: the row has the header's names in another order",
        "'# x/a,b/1,2/# y, z'!line 4: '# y, z' may be a comment",
        "b→text/1→a/2→\"Wait/3→b/4→left.\"/5→c!line 3: a quote opens a cell",
        "a,c/1,2!no column named 'b'",
        "name,state/Ann,TX/Bob,B/Cy,CA!no column named 'b'",
        "state/TX/B/CA!whose header may be 'state'",
        "b,/a,b/x,y!can be read in two ways",
        "b,b/1,2!2 columns named"
      })
  void aBrokenTableIsAnErrorThatSaysWhere(String table, String message) {
    assertThatThrownBy(() -> compact(table).column("b").toList()).hasMessageContaining(message);
  }

  @Test
  void optionsSettleWhatIsAmbiguous() {
    var tsv = compact("id→text/1→a/2→\"Wait/3→b/4→left.\"/5→c").column("id");
    assertThat(tsv.raw().toList()).containsExactly("1", "2", "3", "4", "5");
    assertThat(tsv.quoted().toList()).containsExactly("1", "2", "5");
    assertThat(compact("a,b/1/2,x/3,y,z").column("b").ragged().toList()).containsExactly("x", "y");
    assertThat(compact("Made,today/a,b/1,x").skip(1).column("b").toList()).containsExactly("x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id, name, n\n1, oak, 2\n2, , 3\n3, \"ash, elm\", 4\n",
        "Trees, all\n\nid | name     | n\n1  | oak      | 2\n3  | ash, elm | 4\n",
        "id, name\n1, oak\n2,\"ash, elm\"\n",
        "name ; id\r\noak ; 1\r\nash, elm ; 2\r\n",
        "\"id\", \"name\", \"n\"\n\"1\", \"oak\", \"a,b\"\n\"2\", \"ash, elm\", \"x\n\"\"y\"\n"
      })
  void spacesAfterEverySeparatorAreNoData(String table) {
    assertThat(Inputs.keys(text(table).column("name"), 32_000)).containsExactly("oak", "ash, elm");
  }

  @Test
  void otherSpacesInCellsAreData() {
    assertThat(text("id,name\n1, oak\n2, ash \n").column("name").toList())
        .containsExactly(" oak", " ash ");
    assertThat(text("id, name\n1, oak\n").raw().column("name").toList()).containsExactly(" oak");
  }

  @Test
  void manyCommentsColumnsAndCommasAreRead() {
    assertThat(text("## line, of notes\n".repeat(3000) + "id\tx\na\tb\n").column("id").toList())
        .containsExactly("a");
    assertThat(text("id\tlist\na\t" + "1,".repeat(17_000) + "\n").column("id").toList())
        .containsExactly("a");
    var header = IntStream.range(0, 20_000).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
    var row = header.replace('c', 'v');
    assertThat(
            text(header + "\n" + row + "\n\"\"\"\"," + row.substring(3)).column("c19999").toList())
        .containsExactly("v19999", "v19999");
  }

  @Test
  void theSummaryAccountsForEveryLine() {
    assertThat(Inputs.summary(compact("My table/# note//a,b/1,/2,x/,/a,b/3,").column("b")))
        .hasToString(
            "in: 1 read; skipped 'My table', 2 headers, 1 comment, 2 empty lines, 2 empty cells");
  }

  @Test
  void severalColumnsMakeOneKey() {
    var table = compact("a,b,\"b,a\"/x, Y ,1/,z,2/,,3");
    assertThat(table.column("a", "b").toList()).containsExactly("x\t Y ", "\tz");
    assertThat(Inputs.keys(table.column("a,b").trimmed().ignoringCase(), 32_000))
        .containsExactly("x\ty", "\tz");
    assertThat(table.column("b,a").toList()).containsExactly("1", "2", "3");
    assertThatThrownBy(() -> compact("a,b/x→y,z").column("a,b").toList())
        .hasMessageContaining("line 2: the cell holds a tab");
  }

  @Test
  void someRowsAreReadAgainAsTheWholeWas() {
    var whole = compact("Title/n;id/1; a/2;b").column("id");
    byte[] some = (whole.shape().header() + "1; a\n").getBytes(UTF_8);
    assertThat(whole.over("some", some.length, () -> new ByteArrayInputStream(some)).toList())
        .containsExactly(" a");
  }

  @Test
  void rowsWithDifferentHeadersAreNotMixed() {
    var both = Lines.concat(List.of(compact("a,b/1,2"), compact("b,a/3,4"))).column("a");
    assertThat(both.toList()).containsExactly("1", "4");
    assertThatThrownBy(() -> both.withRows().toList()).hasMessageContaining("different columns");
  }

  @Test
  void aTableWithNoColumnIsItsWholeRecords() {
    var csv = Inputs.named("a.CSV", "id;note\n1;\"x\ny\"\nid;note\n");
    assertThat(csv.toList()).containsExactly("id;note", "1;\"x\ny\"", "id;note");
    assertThat(csv.withHeader().toList()).containsExactly("1;\"x\ny\"");
    assertThat(csv.raw().toList()).hasSize(4);
    assertThatThrownBy(() -> Inputs.named("a.tsv", "1\t\"x\n2\ty\"\n").toList())
        .hasMessageContainingAll("raw()", "quoted()");
  }
}
