package dev.bitsieve.job;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;

/// What the name of an output promises: `x.csv.gz` has the ending `csv` under gzip.
record OutputName(Path file, String ending, Compression compression) {
  /// At their tools' usual levels, which need under 4 MB whatever the size of the file.
  enum Compression {
    NONE,
    GZIP,
    ZSTD;

    OutputStream around(OutputStream out) throws IOException {
      return switch (this) {
        case NONE -> out;
        case GZIP -> new GZIPOutputStream(out, 1 << 16);
        case ZSTD -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
      };
    }
  }

  static OutputName of(Path file) {
    var parts = Objects.toString(file.getFileName(), "").toLowerCase(Locale.ROOT).split("\\.", -1);
    int last = parts.length - 1;
    var compression =
        switch (last > 0 ? parts[last] : "") {
          case "gz", "gzip" -> Compression.GZIP;
          case "zst", "zstd" -> Compression.ZSTD;
          default -> Compression.NONE;
        };
    int ending = compression == Compression.NONE ? last : last - 1;
    return new OutputName(file, ending > 0 ? parts[ending] : "", compression);
  }

  /// The format that the name asks for, or the first of `offered` if it asks for none.
  FileFormat chooseFrom(List<FileFormat> offered) {
    var format = FileFormat.named(file).orElse(offered.getFirst());
    if (!offered.contains(format) || FileFormat.isForeign(ending)) {
      throw refusal("a ." + ending + " file", offered);
    }
    if (compression != Compression.NONE && !format.isCompressible()) {
      throw refusal("a compressed file", offered);
    }
    return format;
  }

  private IllegalArgumentException refusal(String promise, List<FileFormat> offered) {
    return new IllegalArgumentException(
        "The name %s promises %s, which this result cannot be. End it with %s%s."
            .formatted(
                file,
                promise,
                String.join(" or ", offered.stream().map(FileFormat::usualEnding).toList()),
                offered.getFirst().isCompressible() ? ", and add .gz or .zst to compress it" : ""));
  }
}
