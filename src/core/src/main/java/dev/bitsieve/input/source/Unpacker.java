package dev.bitsieve.input.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.InputStreamStatistics;
import org.apache.commons.io.IOUtils;

/// Undoes compression and opens archives, one within another, down to the files that they hold.
final class Unpacker {
  /// What a decompressor may take without being charged to a job: the heap keeps this in reserve.
  static final long FREE_MEMORY = 4 << 20;

  private static final int BUFFER = 1 << 16;
  private static final int MAX_DEPTH = 8;
  private static final Set<String> OFFICE_FILES = Set.of("[Content_Types].xml", "mimetype");

  private final Source.Visitor visitor;
  private long mostMemory;

  Unpacker(Source.Visitor visitor) {
    this.visitor = visitor;
  }

  /// The most that the decompressors on the way to one file have needed.
  long memory() {
    return mostMemory;
  }

  /// Returns whether the visitor wants more.
  boolean visit(Part part) {
    return visit(part, 0, 0);
  }

  private boolean visit(Part part, int depth, long memory) {
    if (depth > MAX_DEPTH) {
      throw new BitsieveException(
          part.name() + " is packed more than " + MAX_DEPTH + " times over. Unpack it first.");
    }
    try {
      byte[] start = part.start();
      // Raw values can start with any bytes.
      if (part.origin() != Part.Origin.FILE
          || part.name().toLowerCase(Locale.ROOT).endsWith(".u32")) {
        return visitor.visit(part);
      }
      var compression = Compression.of(start);
      if (compression.isPresent()) {
        return decompress(part, compression.get(), depth + 1, memory);
      }
      if (ZipArchiveInputStream.matches(start, start.length)) {
        return part.file().isPresent()
            ? unzip(part, part.file().get(), depth + 1)
            : unzip(part, depth + 1, memory);
      }
      return TarArchiveInputStream.matches(start, start.length)
          ? untar(part, depth + 1, memory)
          : visitor.visit(part);
    } catch (IOException e) {
      throw Part.failure(part.name(), e);
    }
  }

  private boolean decompress(Part part, Compression kind, int depth, long held) throws IOException {
    long need = kind.memory(part.start());
    if (need > Heap.usable() - held) {
      throw new BitsieveException(
          "Decompressing %s needs %s, but the memory budget is %s. %s Or decompress it into a pipe."
              .formatted(
                  part.name(),
                  Quantities.bytes(need),
                  Quantities.bytes(Heap.usable()),
                  Heap.remedy()));
    }
    long memory = need > FREE_MEMORY ? held + need : held;
    mostMemory = Math.max(mostMemory, memory);
    // A later frame or stream may have been packed with other settings than the first.
    long allowed = Math.max(need, Math.max(2 * FREE_MEMORY + BUFFER * 4L, Heap.usable() / 6));
    try (var in = kind.open(new BufferedInputStream(part.bytes(), BUFFER), allowed)) {
      var name = part.name();
      boolean holdsValues = Part.ending(name).equals("u32");
      var unpacked = part.unpacked(name, in);
      return holdsValues ? visitor.visit(unpacked) : visit(unpacked, depth, memory);
    }
  }

  private boolean unzip(Part archive, Path file, int depth) throws IOException {
    try (var zip = ZipFile.builder().setPath(file).get()) {
      var entries = Collections.list(zip.getEntries());
      entries.forEach(entry -> requireNoDocument(archive, entry));
      entries.sort(Comparator.comparing(ZipArchiveEntry::getName));
      var files =
          entries.stream().filter(entry -> isData(archive, entry, entry.isUnixSymlink())).toList();
      long before = archive.position() - archive.start().length;
      for (var entry : files) {
        try (var in = zip.getInputStream(entry)) {
          long base = before;
          var checked = new CheckedInputStream(in, new CRC32());
          Part.Stored stored = () -> base + ((InputStreamStatistics) in).getCompressedCount();
          if (!visit(
              new Part(nameOf(archive, entry), Part.Origin.FILE, checked, null, stored),
              depth,
              0)) {
            return false;
          }
          requireWhole(archive, entry, checked);
          before += entry.getCompressedSize();
        }
      }
      return requireFiles(archive, files.size());
    }
  }

  private boolean unzip(Part archive, int depth, long memory) throws IOException {
    var stored = new BufferedInputStream(archive.bytes(), BUFFER);
    try (var zip = new ZipArchiveInputStream(stored, UTF_8.name(), true, true)) {
      int files = 0;
      for (var entry = zip.getNextEntry(); entry != null; ) {
        requireNoDocument(archive, entry);
        var checked = new CheckedInputStream(zip, new CRC32());
        boolean isData = isData(archive, entry, false);
        if (isData && !visit(archive.unpacked(nameOf(archive, entry), checked), depth, memory)) {
          return false;
        }
        var done = entry;
        entry = zip.getNextEntry(); // which reads the checksum that follows the data
        if (isData) {
          requireWhole(archive, done, checked);
          files++;
        }
      }
      IOUtils.consume(stored);
      return requireFiles(archive, files);
    }
  }

  private boolean untar(Part archive, int depth, long memory) throws IOException {
    var stored = new BufferedInputStream(archive.bytes(), BUFFER);
    try (var tar = new TarArchiveInputStream(stored, UTF_8.name())) {
      int files = 0;
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (isData(archive, entry, entry.isLink() || entry.isSymbolicLink())) {
          if (!visit(archive.unpacked(nameOf(archive, entry), tar), depth, memory)) {
            return false;
          }
          files++;
        }
      }
      // Reading on also brings a decompressor to its checksum.
      for (int next; (next = stored.read()) >= 0; ) {
        if (next != 0) {
          throw new BitsieveException(
              archive.name()
                  + " goes on past the end of its tar archive. Give each archive as an input of its own.");
        }
      }
      return requireFiles(archive, files);
    }
  }

  private static String nameOf(Part archive, ArchiveEntry entry) {
    return archive.name() + "/" + entry.getName().replaceAll("\\p{Cc}", "?");
  }

  private boolean isData(Part archive, ArchiveEntry entry, boolean isLink) {
    if (entry.isDirectory()) {
      return false;
    }
    if (Arrays.stream(entry.getName().split("/", -1)).anyMatch(FileSet::isHidden)) {
      visitor.leaveOut(1);
      return false;
    }
    if (isLink) {
      throw new BitsieveException(
          nameOf(archive, entry)
              + " is a link, whose lines the archive does not hold. Unpack it, and name the folder.");
    }
    return true;
  }

  private static void requireNoDocument(Part archive, ZipArchiveEntry entry) {
    if (OFFICE_FILES.contains(entry.getName())
        || entry.getName().matches("xl/.*\\.(xml|rels|bin)")) {
      throw new BitsieveException(
          archive.name() + " is not text, but a workbook or an office document. Save it as CSV.");
    }
  }

  /// The library does not check a zip's checksums.
  private static void requireWhole(Part archive, ZipArchiveEntry entry, CheckedInputStream read) {
    if (read.getChecksum().getValue() != entry.getCrc()) {
      throw new BitsieveException(
          nameOf(archive, entry) + " is damaged: its checksum is wrong. Get another copy.");
    }
  }

  private static boolean requireFiles(Part archive, int files) {
    if (files == 0) {
      throw FileSet.noFiles(archive.name());
    }
    return true;
  }
}
