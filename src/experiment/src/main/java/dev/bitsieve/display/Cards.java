package dev.bitsieve.display;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.bitmap.BitmapView;
import dev.bitsieve.bitmap.CountingBitmap;
import dev.bitsieve.bitmap.Membership;
import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Filter;
import dev.bitsieve.bloom.Sizing;
import dev.bitsieve.sets.Overlap;
import dev.bitsieve.sets.Plan;
import dev.bitsieve.sets.Report;
import java.util.Optional;

/// Chooses the card that shows a value of the library.
public final class Cards {
  private Cards() {}

  /// The first picture on the card of `value`, such as a bitmap, a view or an explanation.
  public static Picture picture(Object value) {
    return of(value).stream()
        .flatMap(card -> card.parts().stream())
        .filter(Picture.class::isInstance)
        .map(Picture.class::cast)
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException(
                "This " + value.getClass().getSimpleName() + " has no picture."));
  }

  /// The card for `value`, or none if it is not a type that has one.
  public static Optional<Card> of(Object value) {
    return Optional.ofNullable(
        switch (value) {
          case Card card -> card;
          case Bitmap bitmap -> BitmapCards.of(bitmap.view());
          case BitmapView view -> BitmapCards.of(view);
          case CountingBitmap counts -> BitmapCards.of(counts);
          case Membership membership -> ReportCards.of(membership);
          case Overlap overlap -> ReportCards.of(overlap);
          case Report<?> report -> ReportCards.of(report);
          case Plan plan -> ReportCards.of(plan);
          case Filter filter -> FilterCards.of(filter);
          case Explanation explanation -> ExplanationCard.of(explanation);
          case Sizing.Solution solution -> FilterCards.of(solution);
          case Shown shown -> shown.card();
          default -> null;
        });
  }
}
