package dev.bitsieve.kernel;

import dev.bitsieve.bitmap.Bitmap;
import dev.bitsieve.display.Card;
import dev.bitsieve.display.Cards;
import dev.bitsieve.input.Integers;
import dev.bitsieve.job.Quantities;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Pans and zooms a bitmap. Three sliders of 256 steps each aim at one place in 2^24, finely enough
/// to reach any single bit.
final class BitmapExplorer implements Explorer {
  private static final int FEWEST_BITS = 256;
  private static final int STEPS = 256;
  private static final int PLACE_BITS = 24;
  private static final String GO_TO = "go to";
  private static final List<String> PANS = List.of("pan", "finer", "finest");

  private final Variables variables;
  private final Optional<String> variable;

  // An explorer must not keep a replaced bitmap alive, or fill the heap with a nameless one.
  private volatile Reference<Bitmap> last;

  BitmapExplorer(Bitmap bitmap, Variables variables) {
    this.variables = variables;
    variable = variables.nameOf(bitmap);
    last = variable.isPresent() ? new WeakReference<>(bitmap) : new SoftReference<>(bitmap);
  }

  private Optional<Bitmap> find() {
    return variable.isEmpty()
        ? Optional.ofNullable(last.get())
        : variable
            .flatMap(variables::valueOf)
            .filter(Bitmap.class::isInstance)
            .map(Bitmap.class::cast);
  }

  private Bitmap bitmap() {
    return find()
        .orElseThrow(() ->
            new IllegalArgumentException(
                variable
                    .map(name -> name + " no longer holds a bitmap.")
                    .orElse("This bitmap made way for other data. Run the cell again.")));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean isOutdatedBy(String cell) {
    var now = find();
    if (variable.isEmpty() || now.isEmpty()) {
      return false; // the last picture stays
    }
    boolean replaced = now.get() != last.get();
    last = new WeakReference<>(now.get());
    return replaced || Variables.mentions(cell, variable.get());
  }

  @Override
  public List<Control> controls() {
    return List.of(
        Control.slider("zoom", closestZoom()),
        Control.slider("pan", STEPS - 1),
        Control.slider("finer", STEPS - 1),
        Control.slider("finest", STEPS - 1),
        Control.text(GO_TO, "a value or IPv4 address", ""),
        Control.tickBox("Hilbert curve"));
  }

  private int closestZoom() {
    return Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, bitmap().size() - 1) / FEWEST_BITS);
  }

  @Override
  public Map<String, Object> follow(String changed, Map<String, String> values) {
    if (PANS.contains(changed)) {
      return Map.of(GO_TO, "");
    }
    if (!changed.equals(GO_TO) || typed(values).isEmpty()) {
      return Map.of();
    }
    long place = (aim(values) << PLACE_BITS) / bitmap().size();
    return Map.of(
        "zoom",
        closestZoom(),
        "pan",
        place / STEPS / STEPS,
        "finer",
        place / STEPS % STEPS,
        "finest",
        place % STEPS);
  }

  @Override
  public Card draw(Map<String, String> values) {
    var bitmap = bitmap();
    var typed = typed(values);
    long aim = aim(values);
    long zoom = Math.clamp(Long.parseLong(values.getOrDefault("zoom", "0")), 0, closestZoom());
    long length = Math.max(1, Math.ceilDiv(bitmap.size(), 1L << zoom));
    long from = aim / length * length;
    var view = bitmap.view(from, Math.min(bitmap.size(), from + length));
    view = typed.isEmpty() ? view : view.mark(aim);
    view = isAddress(typed) ? view.ipv4() : view;
    return Cards.of(Boolean.parseBoolean(values.get("Hilbert curve")) ? view.hilbert() : view)
        .orElseThrow();
  }

  private long aim(Map<String, String> values) {
    long size = bitmap().size();
    var typed = typed(values);
    if (typed.isEmpty()) {
      long place = 0;
      for (var pan : PANS) {
        place = place * STEPS + Long.parseLong(values.getOrDefault(pan, "0"));
      }
      return (place * size) >> PLACE_BITS;
    }
    long value = isAddress(typed) ? Integers.parse(typed) : Control.parseCount(typed);
    if (value < 0 || value >= size) {
      throw new IllegalArgumentException(
          "%s is outside this bitmap, which holds the values below %s."
              .formatted(typed, Quantities.count(size)));
    }
    return value;
  }

  private static String typed(Map<String, String> values) {
    return values.getOrDefault(GO_TO, "").strip();
  }

  private static boolean isAddress(String typed) {
    return typed.matches("\\d+\\.\\d+\\..*");
  }
}
