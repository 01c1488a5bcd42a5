package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/// Makes inputs for tests, and reads them.
public final class Inputs {
  public static final List<String> COMPRESSIONS =
      List.of("gz", "zstd", "xz", "bzip2", "lz4-framed", "snappy-framed", "deflate");

  private Inputs() {}

  public static Lines named(String name, byte[] bytes) {
    return Lines.of(new ByteArrayInputStream(bytes), name);
  }

  public static Lines named(String name, String text) {
    return named(name, text.getBytes(UTF_8));
  }

  public static Lines text(String text) {
    return named("in", text);
  }

  /// Text in which `/` stands for a line feed and `→` for a tab.
  public static Lines compact(String text) {
    return text(text.replace('/', '\n').replace('→', '\t'));
  }

  /// Reads on one thread, in blocks of 1/512 of `memory`.
  public static InputSummary read(Lines lines, long memory, Lines.Sink sink) {
    return Job.call(
        "", 0, Unit.BYTES, job -> lines.read(job, new Resources(1, memory), () -> sink));
  }

  public static InputSummary summary(Lines lines) {
    return read(lines, 1 << 20, _ -> {});
  }

  public static List<String> keys(Lines lines, long memory) {
    var all = new ArrayList<String>();
    read(
        lines,
        memory,
        block -> IntStream.range(0, block.count()).mapToObj(block::text).forEach(all::add));
    return all;
  }

  /// The rows, read by three threads and put together by their numbers.
  public static List<String> rows(Lines lines, long memory) {
    var all = new ConcurrentSkipListMap<Long, String>();
    Lines.Sink sink =
        block ->
            IntStream.range(0, block.rows().count())
                .forEach(row -> all.put(block.firstRow() + row, block.rows().text(row)));
    Job.run("", 0, Unit.BYTES, job -> lines.read(job, new Resources(3, memory), () -> sink));
    assertThat(all.keySet())
        .containsExactlyElementsOf(LongStream.range(0, all.size()).boxed().toList());
    return List.copyOf(all.values());
  }

  public static byte[] compress(String kind, byte[] bytes) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new CompressorStreamFactory().createCompressorOutputStream(kind, packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  public static byte[] zip(Map<String, byte[]> files) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new ZipOutputStream(packed)) {
      for (var file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue());
      }
    }
    return packed.toByteArray();
  }

  public static byte[] tar(Map<String, byte[]> files) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var out = new TarArchiveOutputStream(packed)) {
      for (var file : files.entrySet()) {
        var entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        out.putArchiveEntry(entry);
        out.write(file.getValue());
        out.closeArchiveEntry();
      }
    }
    return packed.toByteArray();
  }

  public static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }
}
