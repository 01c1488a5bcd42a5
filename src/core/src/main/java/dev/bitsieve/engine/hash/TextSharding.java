package dev.bitsieve.engine.hash;

import com.dynatrace.hash4j.hashing.Hasher64;
import dev.bitsieve.engine.hash.batch.LineBatch;
import dev.bitsieve.engine.hash.batch.LineHasher;
import dev.bitsieve.engine.hash.batch.Records;
import dev.bitsieve.engine.hash.batch.Sharder;
import dev.bitsieve.input.InputSummary;
import dev.bitsieve.input.LineHash;
import dev.bitsieve.input.Lines;
import dev.bitsieve.input.block.LineBlock;
import dev.bitsieve.job.Job;
import dev.bitsieve.job.Progress.Unit;
import dev.bitsieve.job.Resources;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/// The shard step by itself, with text as its result.
public final class TextSharding {
  // Not a seed that the engine uses, so that it can shard one of these shards evenly.
  private static final Hasher64 HASHER = LineHash.withSeed(-1);

  private TextSharding() {}

  public static int shardOf(byte[] line, int shards) {
    return Sharder.shardOf(HASHER.hashBytesToLong(line), shards);
  }

  /// Gives `sink` blocks of lines, each ended by LF, with the number of their shard.
  public static InputSummary forEachBlock(
      Lines lines, int shards, Resources resources, ObjIntConsumer<byte[]> sink) {
    var budget = Budget.of(resources, lines.readingMemory(), false);
    Supplier<Lines.Sink> routers =
        () ->
            new Lines.Sink() {
              private final LineBatch batch = new LineBatch();
              private final Sharder sharder =
                  new Sharder(
                      shards,
                      budget.newBuffers(shards, false),
                      (shard, frame, from, to, _) -> sink.accept(asText(frame, from, to), shard));

              @Override
              public void accept(LineBlock block) {
                batch.forEachAsWritten(block, LineHasher.of(HASHER), sharder::addAll);
              }

              @Override
              public void finish() {
                sharder.finish();
              }
            };
    return Job.call(
        "Sharding " + lines.name(),
        lines.extent().amount(),
        Unit.BYTES,
        job -> lines.read(job, budget.resources(), routers));
  }

  private static byte[] asText(byte[] frame, int from, int end) {
    var block = new LineBlock();
    block.reset(frame);
    for (int at = from; at < end; ) {
      int length = Records.length(frame, at);
      at += Records.prefix(length) + length;
      block.add(at - length, at);
    }
    var text = new byte[end - from + LineBlock.PADDING];
    return Arrays.copyOf(text, block.copyTo(text));
  }
}
