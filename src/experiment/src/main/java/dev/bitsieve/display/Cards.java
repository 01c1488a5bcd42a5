package dev.bitsieve.display;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.BitmapView;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.bitmap.IntegerSets;
import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.shard.LinePlan;
import dev.bitsieve.shard.LineReport;
import java.util.Optional;

/// Chooses the card that shows a value of the library.
public final class Cards {
  private Cards() {}

  /// The card for `value`, or none if it is not a type that has one.
  public static Optional<Card> of(Object value) {
    return Optional.ofNullable(
        switch (value) {
          case Card card -> card;
          case Bitmap bitmap -> BitmapCards.of(bitmap.view());
          case BitmapView view -> BitmapCards.of(view);
          case CountingBitmap counts -> BitmapCards.of(counts);
          case IntegerSets.Report report -> ReportCards.of(report);
          case Membership membership -> ReportCards.of(membership);
          case LineReport report -> ReportCards.of(report);
          case LinePlan plan -> ReportCards.of(plan);
          case Filter filter -> FilterCards.of(filter);
          case Explanation explanation -> FilterCards.of(explanation);
          case Sizing.Solution solution -> FilterCards.of(solution);
          case Shown shown -> shown.card();
          default -> null;
        });
  }
}
