package dev.bitsieve.input.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Caller;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/// One file of a source, unpacked and open.
public final class Part {
  /// As in git, a NUL among so many first bytes means that a file is not text.
  public static final int SNIFFED_BYTES = 8000;

  private static final Pattern COMPRESSED_ENDING =
      Pattern.compile("(?i)\\.(gz|bgz|zstd?|xz|bz2|lz4|sz|snappy|deflate|z)$");

  /// How much is known of a part's bytes.
  public enum Origin {
    /// A user's file, which may be anything.
    FILE,
    /// Text that needs no decoding.
    TEXT,
    /// Likewise, but from past the start of a file, so that no line is a title.
    FRAGMENT
  }

  private final String name;
  private final Origin origin;
  private final byte[] start;
  private final InputStream in;
  private final @Nullable Path file;
  private final Stored stored;
  private boolean isShort;

  /// The stored bytes that a part comes from.
  interface Stored {
    /// How many of the whole source's have been read.
    long position();

    default boolean isStalled() {
      return false;
    }
  }

  Part(String name, Origin origin, InputStream bytes, @Nullable Path file, Stored stored)
      throws IOException {
    this.name = name;
    this.origin = origin;
    this.file = file;
    this.stored = stored;
    start = origin == Origin.FILE ? sniff(bytes) : new byte[0];
    in =
        new SequenceInputStream(
            new ByteArrayInputStream(start), CloseShieldInputStream.wrap(bytes));
  }

  /// A slow pipe is not waited for once it has given a whole line, as no packed format starts so.
  private byte[] sniff(InputStream bytes) throws IOException {
    var first = new byte[SNIFFED_BYTES];
    int length = 0;
    while (length < first.length && !isShort) {
      int read = bytes.read(first, length, first.length - length);
      isShort = read < 0;
      length += Math.max(0, read);
      if (length > 1 && first[length - 1] == '\n' && first[0] >= '\t' && stored.isStalled()) {
        break;
      }
    }
    return Arrays.copyOf(first, length);
  }

  /// What the part holds, once `bytes` have been unpacked from it.
  Part unpacked(String name, InputStream bytes) throws IOException {
    return new Part(name, Origin.FILE, bytes, null, stored);
  }

  public String name() {
    return name;
  }

  public Origin origin() {
    return origin;
  }

  /// Its first bytes, which [#bytes()] gives too.
  public byte[] start() {
    return start;
  }

  /// Whether [#start()] is all of it.
  public boolean isShort() {
    return isShort;
  }

  public boolean startsWith(String latin1) {
    return new String(start, 0, Math.min(start.length, latin1.length()), ISO_8859_1).equals(latin1);
  }

  public InputStream bytes() {
    return in;
  }

  /// The regular file that holds these very bytes, for a format that must seek.
  public Optional<Path> file() {
    return Optional.ofNullable(file);
  }

  /// Whether it was compressed, or in an archive, or came through a pipe.
  public boolean isUnpacked() {
    return file == null && origin == Origin.FILE;
  }

  /// The stored bytes of the whole source that have been read so far.
  public long position() {
    return stored.position();
  }

  /// Whether it comes from a pipe that has nothing more just now.
  public boolean isStalled() {
    return stored.isStalled();
  }

  /// The last part of a name in lower case, such as `csv` for `X.CSV.gz`.
  public static String ending(String name) {
    var plain = COMPRESSED_ENDING.matcher(name).replaceFirst("");
    int dot = plain.lastIndexOf('.');
    return dot < 0 ? "" : plain.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /// The error for a failure to read the file of this name.
  public static BitsieveException failure(String name, IOException cause) {
    return switch (cause) {
      case EOFException _ ->
          new BitsieveException(
              "Cannot read " + name + ": its packed data is cut short. Get a whole copy.", cause);
      case CharacterCodingException _ ->
          new BitsieveException(
              "Cannot read %s: its byte order mark says UTF-16 or UTF-32, but the rest is not valid as that. Save it as UTF-8, or compare its bytes with %s."
                  .formatted(name, Caller.terms("--raw", "raw()")),
              cause);
      default -> BitsieveException.cannot("read " + name, cause);
    };
  }
}
