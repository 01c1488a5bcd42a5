/// Bitmaps, filters and exact set operations, with their inputs.
///
/// Users see structures, sources, jobs and results. The layers of reading and what jobs are made of
/// go only to bitsieve's other modules, and the engines to nobody.
@SuppressWarnings("module") // Those modules are built later.
module bitsieve.core {
  requires com.dynatrace.hash4j;
  requires com.github.luben.zstd_jni;
  requires de.siegmar.fastcsv;
  requires org.apache.commons.compress;
  requires org.apache.commons.io;
  requires org.tukaani.xz;
  requires tools.jackson.core;
  requires static jdk.incubator.vector;
  requires static transitive org.jspecify;

  exports dev.bitsieve.bitmap;
  exports dev.bitsieve.bloom;
  exports dev.bitsieve.input;
  exports dev.bitsieve.job;
  exports dev.bitsieve.sets;
  exports dev.bitsieve.shard;
  exports dev.bitsieve.input.block to
      bitsieve.interop,
      bitsieve.spark;
  exports dev.bitsieve.input.format to
      bitsieve.cli,
      bitsieve.interop,
      bitsieve.spark;
  exports dev.bitsieve.input.number to
      bitsieve.interop;
  exports dev.bitsieve.input.source to
      bitsieve.interop;
  exports dev.bitsieve.support to
      bitsieve.bench,
      bitsieve.cli,
      bitsieve.experiment,
      bitsieve.spark;

  uses dev.bitsieve.input.format.Format;
  uses dev.bitsieve.input.number.IntegerFile;

  provides dev.bitsieve.input.number.IntegerFile with
      dev.bitsieve.bitmap.saved.SavedBitmapFile;
}
