package dev.bitsieve.bitmap;

import dev.bitsieve.cells.Bounds;
import dev.bitsieve.job.Quantities;
import java.util.OptionalLong;

/// A range of a bitmap, and how to draw it. It follows later changes to the bitmap.
///
/// @param marked a value whose word and offset are pointed out
/// @param onHilbertCurve whether a large range keeps neighbouring values together in two dimensions
/// @param asAddresses whether positions are labelled as IPv4 addresses
public record BitmapView(
    Bitmap bitmap,
    long from,
    long to,
    OptionalLong marked,
    boolean onHilbertCurve,
    boolean asAddresses) {

  public BitmapView {
    Bounds.checkRange(from, to, bitmap.size());
    if (marked.isPresent() && (marked.getAsLong() < from || marked.getAsLong() >= to)) {
      throw new IllegalArgumentException(
          "Cannot mark %d: the view runs from %d up to %d."
              .formatted(marked.getAsLong(), from, to));
    }
  }

  BitmapView(Bitmap bitmap, long from, long to) {
    this(bitmap, from, to, OptionalLong.empty(), false, false);
  }

  public BitmapView mark(long value) {
    return new BitmapView(bitmap, from, to, OptionalLong.of(value), onHilbertCurve, asAddresses);
  }

  public BitmapView hilbert() {
    return new BitmapView(bitmap, from, to, marked, true, asAddresses);
  }

  public BitmapView ipv4() {
    return new BitmapView(bitmap, from, to, marked, onHilbertCurve, true);
  }

  @Override
  public String toString() {
    return "Bits " + Quantities.count(from) + " up to " + Quantities.count(to) + " of a bitmap";
  }
}
