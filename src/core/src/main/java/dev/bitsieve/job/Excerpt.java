package dev.bitsieve.job;

import java.util.List;

/// Users' text, cut short and made safe to print in a message.
public final class Excerpt {
  private static final int MAX_CHARS = 60;

  private Excerpt() {}

  /// The first few of some names.
  public static String list(List<String> names) {
    return names.size() <= 3
        ? String.join(", ", names)
        : names.getFirst() + " and " + (names.size() - 1) + " more";
  }

  public static String quote(String text) {
    var shown = text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "..." : text;
    return "'" + shown.replace("\t", "\\t").replaceAll("\\p{Cc}", "?") + "'";
  }
}
