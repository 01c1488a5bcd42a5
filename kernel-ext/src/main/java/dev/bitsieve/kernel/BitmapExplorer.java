package dev.bitsieve.kernel;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.display.Card;
import dev.bitsieve.display.Cards;
import dev.bitsieve.input.Integers;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;

/// Pans and zooms a bitmap. Three sliders of 256 steps each aim at one place in 2^24, finely enough
/// to reach any single bit.
final class BitmapExplorer implements Explorer {
  private static final int FEWEST_BITS = 256;
  private static final int STEPS = 256;

  // Weak, so that an old cell's explorer does not keep a replaced bitmap alive.
  private final WeakReference<Bitmap> bitmap;
  private final long size;

  BitmapExplorer(Bitmap bitmap) {
    this.bitmap = new WeakReference<>(bitmap);
    size = bitmap.size();
  }

  @Override
  public List<Control> controls() {
    int halvings = Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, size - 1) / FEWEST_BITS);
    return List.of(
        Control.slider("zoom", 0, halvings, 0),
        Control.slider("pan", 0, STEPS - 1, 0),
        Control.slider("finer", 0, STEPS - 1, 0),
        Control.slider("finest", 0, STEPS - 1, 0),
        Control.text("or go to", "a value or IPv4 address", ""),
        Control.tickBox("Hilbert curve"));
  }

  @Override
  public Card draw(Map<String, String> values) {
    var shown = bitmap.get();
    if (shown == null) {
      return Card.titled("This bitmap is gone")
          .with("Keep it in a variable, and run the cell again.");
    }
    var typed = values.getOrDefault("or go to", "").strip();
    double share =
        (Explorer.number(values, "pan")
                + (Explorer.number(values, "finer") + Explorer.number(values, "finest") / STEPS)
                    / STEPS)
            / STEPS;
    long aim = typed.isEmpty() ? (long) (share * (double) size) : Integers.parse(typed);
    long length =
        Math.max(
            1, Math.ceilDiv(size, 1L << Math.clamp((long) Explorer.number(values, "zoom"), 0, 32)));
    long from = Math.min(aim, Math.max(0, size - 1)) / length * length;
    var view = shown.view(from, Math.min(size, from + length));
    view = typed.isEmpty() ? view : view.mark(aim);
    view = typed.contains(".") ? view.ipv4() : view;
    return Cards.of(Boolean.parseBoolean(values.get("Hilbert curve")) ? view.hilbert() : view)
        .orElseThrow();
  }
}
