package dev.bitsieve.job;

/// Users' text, cut short and made safe to print in a message.
public final class Excerpt {
  private static final int MAX_CHARS = 60;

  private Excerpt() {}

  public static String quote(String text) {
    var shown = text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) + "..." : text;
    return "'" + shown.replace("\t", "\\t").replaceAll("\\p{Cc}", "?") + "'";
  }
}
