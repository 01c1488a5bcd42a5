package dev.bitsieve.bitmap;

import dev.bitsieve.input.InputSummary;
import dev.bitsieve.job.Quantities;
import java.util.List;

/// Which of some values and ranges an input holds.
///
/// @param answers in the order asked
public record Membership(List<Answer> answers, InputSummary input) {
  /// The input holds `present` of the `size` values that `asked` stands for.
  public record Answer(String asked, long present, long size) {
    public boolean isWhollyPresent() {
      return present == size;
    }

    /// `yes`, `no` or, for a range, `partly`.
    public String word() {
      return isWhollyPresent() ? "yes" : present == 0 ? "no" : "partly";
    }
  }

  /// How many of them are wholly present.
  public long count() {
    return answers.stream().filter(Answer::isWhollyPresent).count();
  }

  @Override
  public String toString() {
    return input + "\ncontains: " + count() + " of " + Quantities.count(answers.size());
  }
}
