package dev.bitsieve.bitmap;

import dev.bitsieve.cells.Bounds;
import dev.bitsieve.job.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/// A range of a bitmap, and how to draw it. It follows later changes to the bitmap.
///
/// @param marked a value whose word and offset are pointed out
/// @param onHilbertCurve whether a large range keeps neighbouring values together in two dimensions
/// @param asAddresses whether positions are labelled as IPv4 addresses
/// @param overlaid a second bitmap, to be drawn over the first
/// @param parts ranges whose set bits have a name and a colour of their own
public record BitmapView(
    Bitmap bitmap,
    long from,
    long to,
    OptionalLong marked,
    boolean onHilbertCurve,
    boolean asAddresses,
    Optional<Bitmap> overlaid,
    List<Part> parts) {

  /// A named range.
  public record Part(String name, long from, long to) {}

  public BitmapView {
    Bounds.checkRange(from, to, bitmap.size());
    parts = List.copyOf(parts);
    if (overlaid.isPresent() && !parts.isEmpty()) {
      throw new IllegalArgumentException(
          "A view has either an overlay or named parts, since both need its colours.");
    }
    if (marked.isPresent() && (marked.getAsLong() < from || marked.getAsLong() >= to)) {
      throw new IllegalArgumentException(
          "Cannot mark %d: the view runs from %d up to %d."
              .formatted(marked.getAsLong(), from, to));
    }
  }

  BitmapView(Bitmap bitmap, long from, long to) {
    this(bitmap, from, to, OptionalLong.empty(), false, false, Optional.empty(), List.of());
  }

  public BitmapView mark(long value) {
    return new BitmapView(
        bitmap, from, to, OptionalLong.of(value), onHilbertCurve, asAddresses, overlaid, parts);
  }

  public BitmapView hilbert() {
    return new BitmapView(bitmap, from, to, marked, true, asAddresses, overlaid, parts);
  }

  public BitmapView ipv4() {
    return new BitmapView(bitmap, from, to, marked, onHilbertCurve, true, overlaid, parts);
  }

  /// Shows which values are only in this bitmap (A), only in `other` (B), and in both.
  public BitmapView overlay(Bitmap other) {
    if (other.size() < to) {
      throw new IllegalArgumentException(
          "Cannot overlay a bitmap of %s on a view that runs up to %d. Take view(from, to) of the range that both have."
              .formatted(Quantities.count(other.size(), "bit"), to));
    }
    return new BitmapView(
        bitmap, from, to, marked, onHilbertCurve, asAddresses, Optional.of(other), parts);
  }

  /// Gives the set bits from `start` up to `end` a name and a colour of their own.
  public BitmapView part(String name, long start, long end) {
    Bounds.checkRange(start, end, bitmap.size());
    for (var part : parts) {
      if (start < part.to && part.from < end) {
        throw new IllegalArgumentException(
            "The part %s, from %d up to %d, overlaps %s, from %d up to %d. A bit has one colour."
                .formatted(name, start, end, part.name, part.from, part.to));
      }
    }
    var more = Stream.concat(parts.stream(), Stream.of(new Part(name, start, end))).toList();
    return new BitmapView(bitmap, from, to, marked, onHilbertCurve, asAddresses, overlaid, more);
  }

  @Override
  public String toString() {
    return "Bits " + Quantities.count(from) + " up to " + Quantities.count(to) + " of a bitmap";
  }
}
