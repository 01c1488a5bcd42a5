package dev.bitsieve.bench;

import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/// Times several ways to do the same work, taking turns, and prints each one's median beside ours.
final class Race {
  /// One run. Only what it gives the [Clock] is timed.
  interface Entrant {
    /// Returns the answer, which all entrants must agree on, or a [Note].
    Object run(Clock clock) throws Exception;
  }

  /// An answer with a remark that may differ, such as a measured rate.
  record Note(Object answer, String remark) {}

  /// Measures one part of a run.
  static final class Clock {
    private double seconds;

    <T> T time(Callable<T> work) throws Exception {
      long started = System.nanoTime();
      T result = work.call();
      seconds = (double) (System.nanoTime() - started) / 1e9;
      return result;
    }

    /// For work that another process timed.
    void took(double seconds) {
      this.seconds = seconds;
    }

    /// Times `work`, and then works out the answer off the clock.
    <T> T then(Runnable work, Supplier<T> answer) throws Exception {
      time(Executors.callable(work));
      return answer.get();
    }
  }

  private final String title;
  private final long items;
  private final Map<String, Entrant> entrants = new LinkedHashMap<>();

  /// With `items` above 0, times are given in nanoseconds an item.
  Race(String title, long items) {
    this.title = title;
    this.items = items;
  }

  /// The first entrant is the one that the others' times are divided by.
  Race add(String name, Entrant entrant) {
    entrants.put(name, entrant);
    return this;
  }

  void run(int warmUps, int rounds) throws Exception {
    var times = new LinkedHashMap<String, List<Double>>();
    var remarks = new HashMap<String, String>();
    Object agreed = null;
    for (int round = -warmUps; round < rounds; round++) {
      for (var entrant : entrants.entrySet()) {
        var clock = new Clock();
        var result = entrant.getValue().run(clock);

        var note = result instanceof Note given ? given : new Note(result, "");
        if (agreed != null && !agreed.equals(note.answer)) {
          throw new IllegalStateException(
              "%s: %s answered %s, not %s".formatted(title, entrant.getKey(), note.answer, agreed));
        }
        agreed = note.answer;
        remarks.put(entrant.getKey(), note.remark);
        if (round >= 0) {
          times.computeIfAbsent(entrant.getKey(), _ -> new ArrayList<>()).add(clock.seconds);
        }
      }
    }
    var medians =
        times.values().stream()
            .map(each -> each.stream().sorted().toList().get(rounds / 2))
            .toList();
    System.out.printf(Locale.ROOT, "%n%s (median of %d; all answered %s)%n", title, rounds, agreed);
    int i = 0;
    for (var name : times.keySet()) {
      double seconds = medians.get(i++);
      var time =
          items > 0
              ? Quantities.digits(seconds * 1e9 / (double) items) + " ns"
              : Quantities.digits(seconds) + " s";
      var figures = String.format(Locale.ROOT, "%11s %7.2fx", time, seconds / medians.getFirst());
      System.out.printf("  %-46s %20s  %s%n", name, figures, remarks.get(name));
    }
  }
}
