package dev.bitsieve.spark;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;

/// One partition's share of a result. It never leaves its task.
///
/// @param ending of its file, such as `.csv`, or empty
/// @param count its lines, values or rows
record PartFile(String ending, long count, Spool bytes) {
  /// Writes each as it is, under its own ending, and compressed if Hadoop's settings ask for that.
  /// It is public for Hadoop, which makes it by reflection.
  public static final class Format extends FileOutputFormat<NullWritable, PartFile> {
    @Override
    public RecordWriter<NullWritable, PartFile> getRecordWriter(TaskAttemptContext task) {
      return new RecordWriter<>() {
        @Override
        public void write(NullWritable nothing, PartFile part) throws IOException {
          var hadoop = task.getConfiguration();
          var codec =
              getCompressOutput(task)
                  ? ReflectionUtils.newInstance(
                      getOutputCompressorClass(task, GzipCodec.class), hadoop)
                  : null;
          var file =
              getDefaultWorkFile(
                  task, part.ending + (codec == null ? "" : codec.getDefaultExtension()));
          try (var stored = file.getFileSystem(hadoop).create(file, false);
              var out = codec == null ? stored : codec.createOutputStream(stored)) {
            part.bytes.input().transferTo(out);
          }
        }

        @Override
        public void close(TaskAttemptContext context) {}
      };
    }
  }
}
