package dev.bitsieve.display.internal.lookup;

import static dev.bitsieve.display.internal.lookup.KeyDiagram.CENTRE;
import static dev.bitsieve.display.internal.lookup.KeyDiagram.DETAIL_TOP;
import static dev.bitsieve.display.internal.lookup.KeyDiagram.verdict;

import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Lookup;
import dev.bitsieve.display.Palette;
import dev.bitsieve.display.Picture;
import dev.bitsieve.display.internal.lookup.KeyDiagram.Derived;
import dev.bitsieve.display.internal.map.Pen;
import dev.bitsieve.job.Quantities;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/// Pictures of a lookup in the filters that keep fingerprints: cuckoo, fuse and ribbon.
public record FingerprintLookups(Explanation explanation) {
  private static final Color FINGERPRINT = Palette.series(4);
  private static final int ROW = 24;

  private Picture picture(double bottom, Consumer<Pen> painter) {
    return Pen.draw(Pen.PAGE, (int) bottom + Pen.MARGIN, explanation.toString(), painter);
  }

  private Color outcome() {
    return verdict(explanation.mightBePresent());
  }

  private static Derived fingerprint(long value) {
    return new Derived("fingerprint " + value, FINGERPRINT);
  }

  public Picture buckets(Lookup.Buckets lookup) {
    var two =
        lookup.two().stream().sorted(Comparator.comparingLong(Lookup.Bucket::number)).toList();
    return picture(
        DETAIL_TOP + 52,
        pen -> {
          var derived = new ArrayList<Derived>();
          two.forEach(bucket ->
              derived.add(
                  new Derived(
                      "bucket " + bucket.number(),
                      verdict(bucket.fingerprints().contains(lookup.fingerprint())))));
          derived.add(1, fingerprint(lookup.fingerprint()));
          var boxes = KeyDiagram.drawHead(pen, explanation, derived);
          KeyDiagram.drawStrip(pen, lookup.buckets(), "bucket");
          for (int i = 0; i < 2; i++) {
            var bucket = two.get(i);
            var box = Pen.box(boxes.get(2 * i).getCenterX() - 150, DETAIL_TOP, 300, 30);
            var part = KeyDiagram.onStrip(bucket.number(), bucket.number() + 1, lookup.buckets());
            KeyDiagram.point(pen.in(derived.get(2 * i).colour()), boxes.get(2 * i), part, box);
            drawBucket(pen, bucket, lookup.fingerprint(), box);
          }
        });
  }

  private void drawBucket(Pen pen, Lookup.Bucket bucket, long wanted, Rectangle2D box) {
    var slots = bucket.fingerprints();
    double width = (box.getWidth() + 3) / slots.size();
    for (int slot = 0; slot < slots.size(); slot++) {
      long held = slots.get(slot);
      pen.in(held == wanted ? FINGERPRINT : held == 0 ? Palette.CLEAR_BIT : Palette.SET_BIT)
          .chip(
              held == 0 ? "empty" : Long.toString(held),
              Pen.box(box.getX() + slot * width, box.getY(), width - 3, box.getHeight()));
    }
    int at = slots.indexOf(wanted);
    var owner =
        at < 0
            ? ""
            : explanation
                .setters(bucket.number() * slots.size() + at)
                .map(keys -> ", put there by " + keys)
                .orElse("");
    var coloured = pen.in(verdict(at >= 0)).bold();
    coloured.centred(
        coloured.fit(wanted + (at < 0 ? " is not here" : " is here" + owner), 350),
        box.getCenterX(),
        box.getMaxY() + 18);
  }

  public Picture segments(Lookup.Segments lookup) {
    var three = lookup.three();
    long first = three.getFirst().number() / lookup.segmentLength() * lookup.segmentLength();
    long span = 3L * lookup.segmentLength();
    var segments = Pen.box(CENTRE - 285, DETAIL_TOP - 8, 570, 20);
    double sumTop = segments.getMaxY() + 16;
    return picture(
        sumTop + 5 * ROW + 4,
        pen -> {
          var derived =
              List.of(
                  new Derived(
                      "segment " + first / lookup.segmentLength() + ", and 3 slots",
                      Palette.SET_BIT),
                  fingerprint(lookup.fingerprint()));
          var boxes = KeyDiagram.drawHead(pen, explanation, derived);
          KeyDiagram.drawStrip(pen, lookup.slots(), "slot");
          KeyDiagram.point(
              pen.in(Palette.SET_BIT),
              boxes.getFirst(),
              KeyDiagram.onStrip(first, first + span, lookup.slots()),
              segments);
          pen.bold()
              .centred(
                  "3 neighbouring segments of " + Quantities.count(lookup.segmentLength(), "slot"),
                  CENTRE,
                  segments.getY() - 6);
          long sum = 0;
          for (int i = 0; i < 3; i++) {
            var slot = three.get(i);
            var coloured = pen.in(Palette.part(i));
            pen.in(Palette.blend(Palette.PAPER, Palette.part(i), 0.25))
                .tile(Pen.box(segments.getX() + 190 * i, segments.getY(), 189, 20));
            double x = segments.getX() + 570 * (double) (slot.number() - first) / (double) span;
            coloured.tile(Pen.box(x, segments.getY(), Math.max(3, 570.0 / (double) span), 20));
            drawBits(
                pen,
                (i == 0 ? "" : "XOR  ") + "slot " + slot.number(),
                slot.value(),
                lookup.bits(),
                Palette.part(i),
                sumTop + ROW * i);
            sum ^= slot.value();
          }
          pen.line(CENTRE - 200, sumTop + 3 * ROW, CENTRE + 200, sumTop + 3 * ROW);
          drawBits(pen, "gives", sum, lookup.bits(), Palette.SET_BIT, sumTop + 3 * ROW + 5);
          double end =
              drawBits(
                  pen,
                  "fingerprint",
                  lookup.fingerprint(),
                  lookup.bits(),
                  FINGERPRINT,
                  sumTop + 4 * ROW + 5);
          pen.in(outcome()).bold().text(comparison(), end + 14, sumTop + 4 * ROW + 7);
        });
  }

  private String comparison() {
    return explanation.mightBePresent() ? "equal: maybe present" : "different: absent";
  }

  /// A number in binary, between its name and its decimal form. Returns the right end of its room.
  private static double drawBits(
      Pen pen, String name, long value, int bits, Color colour, double y) {
    double step = Math.min(20, 320.0 / bits);
    double left = CENTRE - 30 - step * bits / 2;
    pen.ending(name, left - 22, y + 13);
    pen.in(colour).tile(Pen.box(left - 14, y, 4, 18));
    for (int i = 0; i < bits; i++) {
      long bit = (value >>> (bits - 1 - i)) & 1;
      pen.in(bit == 1 ? colour : Palette.CLEAR_BIT)
          .sized(10)
          .chip(Long.toString(bit), Pen.box(left + i * step, y, step - 2, 18));
    }
    pen.text("= " + value, left + bits * step + 6, y + 13);
    return left + bits * step + 6 + pen.width("= " + (1L << bits));
  }

  public Picture band(Lookup.Band lookup) {
    int step = 9;
    int slots = lookup.values().size();
    var band = Pen.box(Pen.MARGIN + 40, DETAIL_TOP, slots * step - 1, (lookup.bits() + 2) * step);
    double bitsTop = DETAIL_TOP + 2 * step;
    return picture(
        band.getMaxY() + 20,
        pen -> {
          var derived =
              List.of(
                  new Derived("start " + lookup.start(), Palette.SET_BIT),
                  new Derived(Long.bitCount(lookup.picks()) + " picks of " + slots, Palette.INK),
                  fingerprint(lookup.fingerprint()));
          var boxes = KeyDiagram.drawHead(pen, explanation, derived);
          KeyDiagram.drawStrip(pen, lookup.slots(), "slot");
          KeyDiagram.point(
              pen.in(Palette.SET_BIT),
              boxes.getFirst(),
              KeyDiagram.onStrip(lookup.start(), lookup.start() + slots, lookup.slots()),
              band);
          pen.bold()
              .centred(
                  "A band of %d slots, each a column of %s"
                      .formatted(slots, Quantities.count(lookup.bits(), "bit")),
                  band.getCenterX(),
                  DETAIL_TOP - 6);
          pen.faint().sized(9.5).ending("picked", band.getX() - 5, DETAIL_TOP + 11);
          long sum = 0;
          for (int slot = 0; slot < slots; slot++) {
            boolean picked = ((lookup.picks() >>> slot) & 1) == 1;
            double x = band.getX() + slot * step;
            long value = lookup.values().get(slot);
            if (picked) {
              pen.fill(Pen.rounded(Pen.box(x + 1.5, DETAIL_TOP + 5, 5, 5), 0));
              sum ^= value;
            }
            var zero = picked ? Palette.blend(Palette.CLEAR_BIT, Palette.BAR, 0.6) : Palette.PAPER;
            drawColumn(
                pen,
                value,
                lookup.bits(),
                picked ? Palette.SET_BIT : Palette.CLEAR_BIT,
                zero,
                Pen.box(x, bitsTop, step - 1, step));
          }
          double x = band.getMaxX() + 40;
          pen.faint().arrowRight(band.getMaxX() + 5, x - 5, (bitsTop + band.getMaxY()) / 2);
          drawColumn(
              pen,
              sum,
              lookup.bits(),
              Palette.SET_BIT,
              Palette.CLEAR_BIT,
              Pen.box(x, bitsTop, 18, step));
          drawColumn(
              pen,
              lookup.fingerprint(),
              lookup.bits(),
              FINGERPRINT,
              Palette.CLEAR_BIT,
              Pen.box(x + 42, bitsTop, 18, step));
          pen.sized(9.5).centred("XOR", x + 4, DETAIL_TOP + 11);
          pen.sized(9.5).centred("fingerprint", x + 51, DETAIL_TOP + 11);
          pen.in(outcome())
              .bold()
              .centred(
                  explanation.mightBePresent() ? "=" : "≠",
                  x + 30,
                  (bitsTop + band.getMaxY()) / 2 + 4);
          pen.in(outcome())
              .bold()
              .ending(
                  "%d and %d are %s".formatted(sum, lookup.fingerprint(), comparison()),
                  Pen.PAGE - Pen.MARGIN,
                  band.getMaxY() + 18);
        });
  }

  /// A number's bits from the highest down, of which `first` is the top one's place.
  private static void drawColumn(
      Pen pen, long value, int bits, Color one, Color zero, Rectangle2D first) {
    for (int i = 0; i < bits; i++) {
      pen.in(((value >>> (bits - 1 - i)) & 1) == 1 ? one : zero)
          .tile(
              Pen.box(
                  first.getX(),
                  first.getY() + i * first.getHeight(),
                  first.getWidth(),
                  first.getHeight() - 1));
    }
  }
}
