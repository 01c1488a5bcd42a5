package dev.bitsieve.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Each input is refused. The words that its error suggests are then added, and give the right
/// keys.
class AdviceTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  private static Result run(List<String> words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    int status =
        Main.run(
            words,
            new Console.Terminal(InputStream.nullInputStream(), out),
            new PrintStream(err, true, UTF_8));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static String spelled(String text) {
    return text.replace('¶', '\n').replace('→', '\t').replace('∅', '\0');
  }

  /// An advised option takes the place of one of the same name, and may need a value.
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '`',
      textBlock =
          """
          a∅b¶c                              ! lines                       ! --raw                      !          ! a∅b¶c
          id→t¶1→"Wait¶2→b¶3→left."¶4→c      ! lines --column id           ! --raw                      !          ! 1¶2¶3¶4
          id→t¶1→"two¶lines"¶2→c             ! lines --column id           ! --quoted                   !          ! 1¶2
          id,t¶1,"5 inch¶2,b                 ! lines --column id           ! --raw                      !          ! 1¶2
          id,t¶1,"a" b¶2,b                   ! lines --column id           ! --raw                      !          ! 1¶2
          id,t¶1¶2,b,c                       ! lines --column id           ! --ragged                   !          ! 1¶2
          id¶a,b¶c                           ! lines --column id           ! --separator tab            !          ! a,b¶c
          id¶a,b¶c                           ! lines --column id           ! --ragged                   !          ! a¶c
          Made,today¶id,t¶1,a                ! lines --column id           ! --skip 1                   !          ! 1
          1 2¶¶id,t¶3,a                      ! lines --column id           ! --skip 2                   !          ! 3
          Report¶id¶a¶b                      ! lines --column id           ! --skip 1                   !          ! a¶b
          id:t¶1:a                           ! lines --column id           ! --separator                ! :        ! 1
          id,¶n,id¶1,a                       ! lines --column id           ! --skip 1 --separator ','   !          ! a
          id,id¶1,a                          ! lines --column id           ! --column 1 --header        !          ! 1
          `# x¶id,t¶# of things,5`           ! lines --column id           ! --skip 1                   !          ! # of things
          a,b¶b,a¶c,d                        ! lines --column 1 --header   ! --no-header --skip 1       !          ! b¶c
          tag¶red¶blue;green¶cyan;teal       ! lines --column 1 --header   ! --skip 0 --separator ','   !          ! red¶blue;green¶cyan;teal
          Title¶a;b¶c;d                      ! lines --column 1 --header   ! --skip 1 --separator ';'   !          ! c
          red¶blue;green                     ! lines --column 1 --no-header ! --separator ','           !          ! red¶blue;green
          Title¶a;b¶c;d                      ! lines --column 1 --no-header ! --skip 1                  !          ! a¶c
          Title¶a;b¶c;d                      ! lines --column 2 --no-header ! --skip 1                  !          ! b¶d
          1,5;2                              ! lines --column 2 --no-header ! --skip 0 --separator ';'  !          ! 2
          1,a¶2,b                            ! lines --column 1            ! --no-header                !          ! 1¶2
          `# IP→count¶0.0.0.1→10`            ! ints                        ! --column 1                 !          ! 1
          `# IP→count¶10→0.0.0.1`            ! ints --separator tab        ! --column 2                 !          ! 1
          deny 0.0.0.1¶deny 0.0.0.2          ! ints                        ! --field 2                  !          ! 1¶2
          1,234                              ! ints                        ! --separator                ! ,        ! 1¶234
          id,n¶1,234                         ! ints                        ! --column                   ! n        ! 234
          2024 export¶7                      ! ints                        ! --skip 1                   !          ! 7
          7¶2001:db8::1                      ! ints                        ! --skip-ipv6                !          ! 7
          1234567890123456789                ! ints                        ! 'lines'                    !          ! 1234567890123456789
          """)
  void followingAnErrorsAdviceGivesTheRightKeys(
      String text, String command, String advice, String value, String keys) throws IOException {
    var file = Files.writeString(folder.resolve("input"), spelled(text));
    var words = new ArrayList<>(List.of(command.split(" ", -1)));
    words.addAll(1, List.of("distinct", file.toString()));

    var refused = run(words);
    assertThat(refused.status).as(refused.out).isNotZero();
    assertThat(refused.err).contains(advice);

    var advised = new ArrayList<>(List.of(advice.replace("'", "").split(" ", -1)));
    Optional.ofNullable(value).ifPresent(advised::add);
    if (advice.equals("'lines'")) {
      words.set(0, advised.removeFirst());
    }
    if (advised.contains("--column") && words.contains("--column")) {
      words.subList(words.indexOf("--column"), words.indexOf("--column") + 2).clear();
    }
    words.removeIf(word -> word.equals("--header") && advised.contains("--no-header"));
    words.addAll(advised);
    var followed = run(words);
    assertThat(followed.status).as(followed.err).isZero();
    assertThat(followed.out.lines())
        .containsExactlyInAnyOrderElementsOf(spelled(keys).lines().toList());
  }

  @Test
  void eachInputMayHaveAColumnOfItsOwn() throws IOException {
    var table =
        Files.writeString(folder.resolve("a"), "Users\nn;user_id\nx;1\ny;2\nz;3\n").toString();
    var list = Files.writeString(folder.resolve("b"), "2\n3\n").toString();
    var json = Files.writeString(folder.resolve("c"), "{\"id\":3}\n{\"id\":1}\n").toString();
    for (var command : List.of("lines", "ints")) {
      var words =
          List.of(
              command,
              "intersect",
              table,
              list,
              json,
              "--column",
              "2",
              "--column",
              "-",
              "--column",
              "id",
              "--header",
              "--skip",
              "1",
              "--skip",
              "-",
              "--skip",
              "-");
      assertThat(run(words).out).isEqualTo("3\n");
      assertThat(run(words.subList(0, 9)).err).contains("2 times for 3 inputs");
    }
  }
}
