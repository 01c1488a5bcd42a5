package dev.bitsieve.display;

import dev.bitsieve.display.internal.map.Pen;
import dev.bitsieve.shard.Shards;
import java.util.List;
import java.util.stream.IntStream;

/// Two short lists above the shards that their lines go to, where equal lines lie side by side.
public final class ShardPicture {
  private static final int MAX_SHARDS = 6;
  private static final int MAX_LINES = 16;
  private static final int ROW = 22;
  private static final int LISTS_TOP = 32;
  private static final int SHARDS_TOP = 140;
  private static final int GAP = 12;
  private static final int INNER = Pen.PAGE - 2 * Pen.MARGIN;

  private final Shards shards;
  private final List<List<String>> sides;

  private ShardPicture(Shards shards, List<String> a, List<String> b) {
    this.shards = shards;
    sides = List.of(a, b);
  }

  /// For up to 6 shards and 16 lines a side.
  public static Picture of(Shards shards, List<String> a, List<String> b) {
    if (shards.count() > MAX_SHARDS || Math.max(a.size(), b.size()) > MAX_LINES) {
      throw new IllegalArgumentException(
          "This picture takes up to 6 shards and 16 lines a side, not %d shards, %d lines and %d lines. For more, show the report of a job."
              .formatted(shards.count(), a.size(), b.size()));
    }
    var picture = new ShardPicture(shards, a, b);
    int rows =
        IntStream.range(0, shards.count())
            .map(shard -> picture.linesOf(shard).size())
            .max()
            .orElseThrow();
    int height = 34 + ROW * rows;
    return Pen.draw(
        Pen.PAGE,
        SHARDS_TOP + height + Pen.MARGIN,
        "Two lists in " + shards.count() + " shards; equal lines meet in the same one",
        pen -> {
          IntStream.range(0, 2).forEach(side -> picture.drawList(pen, side));
          IntStream.range(0, shards.count())
              .forEach(shard -> picture.drawShard(pen, shard, height));
        });
  }

  private List<String> linesOf(int shard) {
    return sides.stream()
        .flatMap(List::stream)
        .distinct()
        .filter(line -> shards.shardOf(line) == shard)
        .toList();
  }

  private double shardWidth() {
    return (INNER + GAP) / (double) shards.count() - GAP;
  }

  /// The middle of a side's column in a shard.
  private double column(int shard, int side) {
    return Pen.MARGIN + shard * (shardWidth() + GAP) + shardWidth() * (0.25 + 0.5 * side);
  }

  private void drawList(Pen pen, int side) {
    var lines = sides.get(side);
    double room = (INNER - 2.0 * GAP) / 2;
    double left = Pen.MARGIN + side * (room + 2 * GAP);
    double step = room / Math.max(1, lines.size());
    pen.faint()
        .text(
            "coloured by the shard that the hash picks",
            pen.bold().text(side == 0 ? "A" : "B", left, LISTS_TOP - 8) + 8,
            LISTS_TOP - 8);
    for (int i = 0; i < lines.size(); i++) {
      int shard = shards.shardOf(lines.get(i));
      var box = Pen.box(left + i * step, LISTS_TOP, step - 2, ROW - 3);
      var coloured = pen.in(Palette.part(shard));
      coloured.arrow(box.getCenterX(), box.getMaxY(), column(shard, side), SHARDS_TOP);
      coloured.sized(10).chip(lines.get(i), box);
    }
  }

  private void drawShard(Pen pen, int shard, int height) {
    var box = Pen.box(Pen.MARGIN + shard * (shardWidth() + GAP), SHARDS_TOP, shardWidth(), height);
    var colour = Palette.part(shard);
    pen.in(Palette.blend(Palette.PAPER, colour, 0.12)).fill(Pen.rounded(box, 0));
    pen.bold().centred("shard " + shard, box.getCenterX(), SHARDS_TOP + 18);
    pen.faint().centred("A", column(shard, 0), SHARDS_TOP + 18);
    pen.faint().centred("B", column(shard, 1), SHARDS_TOP + 18);
    double y = SHARDS_TOP + 28;
    for (var line : linesOf(shard)) {
      boolean shared = sides.stream().allMatch(side -> side.contains(line));
      for (int side = 0; side < 2; side++) {
        var chip =
            Pen.box(column(shard, side) - 0.19 * shardWidth(), y, 0.38 * shardWidth(), ROW - 3);
        if (sides.get(side).contains(line)) {
          pen.in(shared ? colour : Palette.PAPER).chip(line, chip);
        }
      }
      pen.bold().centred(shared ? "=" : "", box.getCenterX(), y + 13);
      y += ROW;
    }
  }
}
