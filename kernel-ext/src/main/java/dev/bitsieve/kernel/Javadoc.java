package dev.bitsieve.kernel;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.SourceCodeAnalysis.Documentation;

/// Signatures and their Javadoc as plain text, for a tooltip.
record Javadoc(SourceCodeAnalysis analysis) {
  private static final Pattern METHOD =
      Pattern.compile(
          "(?<owner>[\\w.]+)(?:<(?:[^<>]|<[^<>]*>)*>)?\\.(?:<(?:[^<>]|<[^<>]*>)*>)?(?<name>\\w+)\\(");
  private static final Pattern MARKUP =
      Pattern.compile(
          String.join(
              "|",
              "\\{@(?:code|literal)\\s+(?<code>(?:[^{}]|\\{[^{}]*})*+)}",
              "\\{@link\\w*\\s+#?(?<target>[^\\s(}]+(?:\\([^)]*\\))?)\\s*(?<label>[^}]*)}",
              "\\{@\\w+\\s*(?<other>(?:[^{}]|\\{[^{}]*})*+)}",
              "`(?<ticked>[^`]*)`",
              "</?(?:p|a|b|i|em|strong|code|tt|pre|[uod]l|li|d[td]|h\\d|br|blockquote|su[bp])\\b[^>]*>"));

  /// Methods that have no Javadoc get that of their class.
  Optional<String> atEndOf(String code) {
    var overloads = find(code).stream().map(this::fromDeclaringClass).toList();
    if (overloads.isEmpty()) {
      return Optional.empty();
    }
    var method = METHOD.matcher(overloads.getFirst().signature());
    var owner =
        overloads.stream().allMatch(overload -> overload.javadoc() == null) && method.find()
            ? find(method.group("owner"))
            : List.<Documentation>of();
    return Optional.of(
        Stream.concat(overloads.stream(), owner.stream())
            .map(Javadoc::text)
            .collect(Collectors.joining("\n\n")));
  }

  private List<Documentation> find(String code) {
    return analysis.documentation(code, code.length(), true);
  }

  /// JShell finds no source for a method that is reached through a subclass.
  private Documentation fromDeclaringClass(Documentation found) {
    var method = METHOD.matcher(found.signature());
    if (found.javadoc() != null || !method.find()) {
      return found;
    }
    return find("((%s) null).%s(".formatted(method.group("owner"), method.group("name"))).stream()
        .filter(declared -> withoutNames(declared).equals(withoutNames(found)))
        .findFirst()
        .orElse(found);
  }

  private static String withoutNames(Documentation method) {
    return method.signature().replaceAll("(?<=[\\w\\]>.]) \\w+(?=[,)])", "");
  }

  private static String text(Documentation found) {
    var javadoc = plain(Objects.requireNonNullElse(found.javadoc(), "")).strip();
    var signature = found.signature().replaceAll("\\b(?:[a-z]\\w*\\.)+(?=[A-Z])", "");
    // The JDK's comments keep the space after each line's asterisk.
    return (signature + "\n" + javadoc.replaceAll("\n (?! )", "\n").indent(4)).strip();
  }

  private static String plain(String javadoc) {
    return MARKUP
        .matcher(javadoc)
        .replaceAll(markup -> {
          var text =
              markup.group("target") != null
                  ? markup.group("label").isBlank()
                      ? markup.group("target").replace('#', '.')
                      : plain(markup.group("label"))
                  : markup.group("other") != null
                      ? plain(markup.group("other"))
                      : Objects.requireNonNullElse(
                          markup.group("code"),
                          Objects.requireNonNullElse(markup.group("ticked"), ""));
          return Matcher.quoteReplacement(text);
        })
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&nbsp;", " ")
        .replace("&amp;", "&");
  }
}
