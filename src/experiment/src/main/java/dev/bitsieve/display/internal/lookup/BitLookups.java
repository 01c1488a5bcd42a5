package dev.bitsieve.display.internal.lookup;

import static dev.bitsieve.display.internal.lookup.KeyDiagram.CENTRE;
import static dev.bitsieve.display.internal.lookup.KeyDiagram.DETAIL_TOP;
import static dev.bitsieve.display.internal.lookup.KeyDiagram.INNER;
import static dev.bitsieve.display.internal.lookup.KeyDiagram.TABLE_TOP;
import static dev.bitsieve.display.internal.lookup.KeyDiagram.verdict;

import dev.bitsieve.bloom.Explanation;
import dev.bitsieve.bloom.Lookup;
import dev.bitsieve.display.Palette;
import dev.bitsieve.display.Picture;
import dev.bitsieve.display.internal.lookup.KeyDiagram.Derived;
import dev.bitsieve.display.internal.map.BitGrid;
import dev.bitsieve.display.internal.map.Legend;
import dev.bitsieve.display.internal.map.Pen;
import dev.bitsieve.display.internal.map.Places;
import dev.bitsieve.display.internal.map.Places.State;
import dev.bitsieve.job.Quantities;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/// Pictures of a lookup in the filters that set bits: classic, counting, blocked and growing.
public record BitLookups(Explanation explanation, Places places) {
  public static final int MAX_ARROWS = 10;

  private static final int SQUARE = 20;
  private static final int NAMES_HEIGHT = 62;

  private boolean isSet(long place) {
    return !explanation.clearPositions().contains(place);
  }

  /// If there are too many, those that are clear come first.
  private List<Long> shownPlaces(Comparator<Long> leftToRight) {
    return explanation.positions().stream()
        .sorted(Comparator.comparing(this::isSet))
        .limit(MAX_ARROWS)
        .sorted(leftToRight)
        .toList();
  }

  private List<Rectangle2D> drawHead(Pen pen, List<Long> shown) {
    var prefix = shown.size() > 7 && places.to() > 1000 ? "" : places.unit() + " ";
    var derived = shown.stream().map(place -> new Derived(prefix + place, verdict(isSet(place))));
    return KeyDiagram.drawHead(pen, explanation, derived.toList());
  }

  private Picture picture(double bottom, Consumer<Pen> painter) {
    var states = new ArrayList<>(places.states());
    states.add(new State("needed, and set", verdict(true)));
    if (!explanation.clearPositions().isEmpty()) {
      states.add(new State("needed, but clear", verdict(false)));
    }
    var legend = new Legend(states, INNER);
    return Pen.draw(
        Pen.PAGE,
        (int) bottom + legend.height(),
        explanation.toString(),
        painter.andThen(pen -> legend.draw(pen, Pen.MARGIN, bottom)));
  }

  private void ring(Pen pen, long place, Rectangle2D square) {
    pen.in(verdict(isSet(place))).highlight(Pen.rounded(square, 1.2), 2.2);
  }

  private String setters(long place) {
    return explanation.setters(place).map(Object::toString).orElse("");
  }

  private boolean hasSetters() {
    return explanation.positions().stream().anyMatch(place -> !setters(place).isEmpty());
  }

  public Picture scattered() {
    return places.length() <= BitGrid.MAX_PLACES ? onGrid() : inWindows();
  }

  private Picture onGrid() {
    double unused = places.length() < 32 ? (32 - places.length()) * SQUARE / 2.0 : 0;
    var grid = new BitGrid(places, CENTRE - BitGrid.WIDTH / 2.0 + unused, TABLE_TOP);
    var shown = shownPlaces(Comparator.comparingDouble(place -> grid.square(place).getX()));
    double bottom = grid.bounds().getMaxY();
    return picture(
        bottom + (hasSetters() ? NAMES_HEIGHT : 4),
        pen -> {
          var boxes = drawHead(pen, shown);
          grid.draw(pen);
          for (int i = 0; i < shown.size(); i++) {
            long place = shown.get(i);
            var square = grid.square(place);
            var from = boxes.get(i);
            pen.in(verdict(isSet(place)))
                .arrow(from.getCenterX(), from.getMaxY(), square.getCenterX(), square.getY() - 3);
            if (!setters(place).isEmpty()) {
              double room = Math.min(190, (double) INNER / shown.size()) - 4;
              var text = "set by " + setters(place);
              double width = Math.min(room, pen.width(text) + 14);
              var name =
                  Pen.box(
                      from.getCenterX() - width / 2,
                      bottom + NAMES_HEIGHT - 24,
                      width,
                      KeyDiagram.CHIP);
              pen.faint()
                  .arrow(name.getCenterX(), name.getY(), square.getCenterX(), square.getMaxY() + 3);
              pen.in(Palette.GRID).chip(text, name);
            }
          }
          explanation.positions().forEach(place -> ring(pen, place, grid.square(place)));
        });
  }

  private Picture inWindows() {
    var shown = shownPlaces(Comparator.naturalOrder());
    double step = Math.min(190, (double) INNER / shown.size());
    int reach = Math.clamp((int) (step - 8) / SQUARE - 1, 0, 6) / 2;
    return picture(
        DETAIL_TOP + SQUARE + (hasSetters() ? 50 : 4),
        pen -> {
          var boxes = drawHead(pen, shown);
          KeyDiagram.drawStrip(pen, places.length(), places.unit());
          for (int i = 0; i < shown.size(); i++) {
            long place = shown.get(i);
            long first = Math.clamp(place - reach, 0, places.to() - 2L * reach - 1);
            double width = (2 * reach + 1) * SQUARE - 2;
            var window =
                Pen.box(boxes.get(i).getCenterX() - width / 2, DETAIL_TOP, width, SQUARE - 2);
            var part = KeyDiagram.onStrip(first, first + 2L * reach + 1, places.length());
            KeyDiagram.point(pen.in(verdict(isSet(place))), boxes.get(i), part, window);
            for (int j = 0; j <= 2 * reach; j++) {
              places.drawPlace(pen.sized(8.5), first + j, squareIn(window, j));
            }
            ring(pen, place, squareIn(window, (int) (place - first)));
            var under = Pen.box(window.getCenterX() - step / 2, window.getMaxY() + 6, step, 12);
            explanation.setters(place).ifPresent(keys -> drawNames(pen, keys, under));
          }
        });
  }

  private static void drawNames(Pen pen, Explanation.Setters keys, Rectangle2D line) {
    pen.faint()
        .sized(9)
        .inside(
            keys.count() == 1 ? "set by" : "set by " + Quantities.count(keys.count(), "key"), line);
    double y = line.getY();
    for (var key : keys.first()) {
      y += line.getHeight();
      pen.sized(10).inside(key, Pen.box(line.getX(), y, line.getWidth(), line.getHeight()));
    }
  }

  private static Rectangle2D squareIn(Rectangle2D row, int index) {
    return Pen.box(row.getX() + index * SQUARE, row.getY(), SQUARE - 2, SQUARE - 2);
  }

  public Picture block(Lookup.Block block) {
    var positions = explanation.positions();
    int width = 32;
    long start = positions.getFirst() / width * width;
    var words = Pen.box(CENTRE - 330, DETAIL_TOP, width * 16, positions.size() * SQUARE);
    var picks = positions.stream().map(place -> Long.toString(place % width)).toList();
    var colour = verdict(explanation.mightBePresent());
    return picture(
        words.getMaxY(),
        pen -> {
          var boxes =
              KeyDiagram.drawHead(
                  pen,
                  explanation,
                  List.of(
                      new Derived("block " + block.number(), colour),
                      new Derived("bits " + String.join(" ", picks), Palette.GRID)));
          KeyDiagram.drawStrip(pen, block.blocks(), "block");
          KeyDiagram.point(
              pen.in(colour),
              boxes.getFirst(),
              KeyDiagram.onStrip(block.number(), block.number() + 1, block.blocks()),
              words);
          pen.bold().centred("One block: 8 words of 32 bits", words.getCenterX(), DETAIL_TOP - 6);
          for (int word = 0; word < positions.size(); word++) {
            double y = DETAIL_TOP + word * SQUARE;
            pen.faint().sized(10).ending("word " + word, words.getX() - 5, y + 13);
            for (int bit = 0; bit < width; bit++) {
              pen.in(places.stateOf(start + (long) word * width + bit).colour())
                  .chip("", Pen.box(words.getX() + 16 * bit, y + 2, 14, 14));
            }
            long place = positions.get(word);
            ring(
                pen, place, Pen.box(words.getX() + (double) (16 * (place % width)), y + 2, 14, 14));
            var finding =
                "bit "
                    + picks.get(word)
                    + (isSet(place) ? " is set" : " is clear")
                    + (setters(place).isEmpty() ? "" : " by " + setters(place));
            var coloured = pen.in(verdict(isSet(place))).sized(10);
            coloured.text(
                coloured.fit(finding, Pen.PAGE - words.getMaxX() - 12),
                words.getMaxX() + 6,
                y + 13);
          }
        });
  }

  public Picture stages(Lookup.Stages lookup) {
    var stages = lookup.stages();
    int row = 30;
    int top = 104;
    int left = 170;
    double longest = (double) stages.getLast().bits();
    return picture(
        top + row * stages.size() - 4,
        pen -> {
          var asked =
              stages.size() == 1
                  ? "its bits in the one stage"
                  : "its bits in each of " + stages.size() + " stages";
          KeyDiagram.drawHead(pen, explanation, List.of(new Derived(asked, Palette.GRID)));
          long start = 0;
          for (int i = 0; i < stages.size(); i++) {
            var stage = stages.get(i);
            double y = top + row * i;
            var bar = Pen.box(left, y + 5, Math.max(2, 300 * (double) stage.bits() / longest), 14);
            pen.bold().text("stage " + (i + 1), Pen.MARGIN, y + 11);
            pen.faint()
                .sized(9.5)
                .text("for " + Quantities.count(stage.capacity(), "key"), Pen.MARGIN, y + 23);
            pen.faint()
                .sized(9.5)
                .ending(
                    Quantities.rate(
                            (double) places.census().count(start, start + stage.bits())[0]
                                / (double) stage.bits())
                        + " set",
                    left - 6,
                    y + 11);
            pen.in(Palette.BAR).tile(bar);
            double each = Math.min(12, 170.0 / stages.getLast().positions().size());
            double x = left + 312;
            for (long place : stage.positions().stream().sorted().toList()) {
              var coloured = pen.in(verdict(isSet(place)));
              double at = (bar.getWidth() - 1.5) * (double) (place - start) / (double) stage.bits();
              coloured.tile(Pen.box(left + at, y + 3, 1.5, 18));
              coloured.tile(Pen.box(x, y + 7, each - 2, 10));
              x += each;
            }
            long clear = stage.positions().stream().filter(place -> !isSet(place)).count();
            pen.in(verdict(clear == 0))
                .bold()
                .ending(clear == 0 ? "maybe here" : "not here", Pen.PAGE - Pen.MARGIN, y + 16);
            start += stage.bits();
          }
        });
  }
}
