package dev.bitsieve.job;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// What bitsieve can write, and the endings of a file's name that ask for it.
public enum FileFormat {
  TEXT(true, "txt", "text", "log"),
  CSV(true, "csv"),
  TSV(true, "tsv", "tab"),
  JSON_LINES(true, "jsonl", "ndjson"),
  U32(true, "u32"),
  ROARING(false, "roaring"),
  /// A saved filter or bitmap, in our format or another library's. It has no ending of its own.
  SAVED(false),
  PNG(false, "png"),
  SVG(false, "svg"),
  PDF(false, "pdf");

  /// Endings that promise what nothing here writes.
  private static final Set<String> FOREIGN =
      Set.of(
          """
          jpg jpeg gif webp bmp tif tiff avif heic eps ps \
          xls xlsx xlsm xlsb ods doc docx odt rtf ppt pptx htm html xml json yaml yml \
          parquet orc avro arrow feather sqlite sqlite3 duckdb npy npz pkl pickle h5 hdf5 \
          gz gzip zst zstd bgz xz lzma lz bz2 lz4 lzo sz snappy br z deflate \
          zip jar 7z rar tar tgz tbz2 txz tzst\
          """
              .split(" ", -1));

  private final boolean compressible;

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> endings;

  FileFormat(boolean compressible, String... endings) {
    this.compressible = compressible;
    this.endings = List.of(endings);
  }

  /// The format that a name asks for, in any letter case and beneath `.gz` or `.zst`.
  public static Optional<FileFormat> named(Path file) {
    var ending = OutputName.of(file).ending();
    return Arrays.stream(values()).filter(format -> format.endings.contains(ending)).findAny();
  }

  /// Refuses a name that promises anything else.
  public void requireNamedBy(Path file) {
    var _ = OutputName.of(file).chooseFrom(List.of(this));
  }

  static boolean isForeign(String ending) {
    return FOREIGN.contains(ending);
  }

  boolean isCompressible() {
    return compressible;
  }

  /// Such as `.csv`.
  public String usualEnding() {
    return "." + (endings.isEmpty() ? "bin" : endings.getFirst());
  }
}
