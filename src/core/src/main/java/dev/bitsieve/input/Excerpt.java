package dev.bitsieve.input;

/// Users' text, cut short and made safe to print in a message.
final class Excerpt {
  private static final int MAX_CHARS = 60;

  private Excerpt() {}

  static String quote(String text) {
    var shown = text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "..." : text;
    return "'" + shown.replace("\t", "\\t").replaceAll("\\p{Cc}", "?") + "'";
  }
}
