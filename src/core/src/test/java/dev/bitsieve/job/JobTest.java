package dev.bitsieve.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Progress.Unit;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobTest {
  @Test
  void aFailureInOneWorkerStopsTheOthersAndIsThrown() {
    var ended = new AtomicInteger();
    IntConsumer worker =
        number -> {
          try {
            if (number == 2) {
              throw new IllegalStateException("third");
            }
            while (true) {
              Job.checkStop();
            }
          } finally {
            ended.incrementAndGet();
          }
        };
    assertThatThrownBy(() -> Job.run("", 0, Unit.KEYS, job -> job.parallel(3, worker)))
        .hasMessage("third");
    assertThat(ended.get()).isPositive();
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aStoppedJobReportsProgressAndThenThatItStopped() throws Exception {
    var reports = new LinkedBlockingQueue<Progress>();
    var unwatch = Job.watch(reports::add);
    var bitmap = Bitmap.unsigned32();
    var values = Integers.distinct(4_000_000_000L, 1);
    var filling = new FutureTask<>(() -> bitmap.addAll(values));
    var thread = Thread.ofPlatform().start(filling);
    assertThat(reports.take().total()).isEqualTo(4_000_000_000L);
    thread.interrupt();
    assertThatThrownBy(filling::get).hasCauseInstanceOf(JobStoppedException.class);
    unwatch.run();
    assertThat(List.copyOf(reports).getLast().state()).isEqualTo(Progress.State.STOPPED);
    assertThat(bitmap.stream().limit(100_000)).allMatch(values::contains);
  }

  @Test
  void aStoppedJobLeavesItsThreadInterrupted() {
    var caller = Thread.currentThread();
    IntConsumer worker =
        number -> {
          if (number == 1) {
            caller.interrupt();
          }
          while (true) {
            Job.checkStop();
          }
        };
    assertThatThrownBy(() -> Job.run("", 0, Unit.KEYS, job -> job.parallel(2, worker)))
        .isInstanceOf(JobStoppedException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void aWorkersRemedyIsInTheCallersTerms() {
    IntConsumer worker = number -> new Resources(1, 1).require(2L * number, "It");
    Supplier<Throwable> failure =
        () -> catchThrowable(() -> Job.run("", 0, Unit.KEYS, job -> job.parallel(2, worker)));
    assertThat(Caller.withFlags(failure)).hasMessageEndingWith("with --memory.");
    assertThat(failure.get()).hasMessageEndingWith("with memory(size).");
  }

  @Test
  void quantitiesAreReadAndWritten() {
    assertThat(Stream.of("4e9", "4_000_000_000").map(Quantities::parseCount))
        .containsOnly(4_000_000_000L);
    assertThat(Stream.of("1G", "1Gi", "1.5kb").map(Quantities::parseBytes))
        .containsExactly(1_000_000_000L, 1L << 30, 1500L);
    assertThat(Stream.of(1L << 29, 1_250_000_000L, 16L).map(Quantities::bytes))
        .containsExactly("512 MiB", "1.25 GB", "16 bytes");
    assertThatThrownBy(() -> Quantities.parseCount("1.5")).hasMessageContaining("'1.5'");
    assertThatThrownBy(() -> Quantities.parseBytes("lots")).hasMessageContaining("512M");
  }
}
