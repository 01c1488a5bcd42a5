package dev.bitsieve.display;

import dev.bitsieve.display.internal.map.Pen;
import dev.bitsieve.job.Quantities;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/// The way that the lines of a job took, as a stream that narrows at each step. Widths are to
/// scale.
final class FlowPicture {
  private static final int LEFT = 108;
  private static final int WIDTH = 320;
  private static final int BAR = 26;
  private static final int STEP = 46;
  private static final int TOP = 32;

  /// @param onward the lines that leave this step
  /// @param from where the lines that it is about start, counted from the left
  private record Step(
      String name, long onward, long from, long lines, Color colour, String figure, String note) {}

  private FlowPicture() {}

  static Picture of(Way way) {
    var steps = steps(way);
    long most = steps.stream().mapToLong(Step::onward).max().orElseThrow();
    double each = WIDTH / (double) Math.max(1, most);
    var description = new ArrayList<String>();
    steps.forEach(step -> description.add(step.name + ": " + step.figure));
    return Pen.draw(
        Pen.PAGE,
        TOP + STEP * steps.size() - 6,
        String.join(". ", description),
        pen -> {
          pen.faint()
              .sized(10)
              .text("Widths are to scale: a pixel is " + describePixel(most), LEFT, 20);
          for (int i = 0; i < steps.size(); i++) {
            var step = steps.get(i);
            double y = TOP + STEP * i;
            var onward = bar(0, step.onward, each, y);
            if (i + 1 < steps.size()) {
              var next = steps.get(i + 1);
              long arriving = Math.max(next.onward, next.from + next.lines);
              pen.in(Palette.CLEAR_BIT).flow(onward, bar(0, arriving, each, y + STEP));
            }
            pen.in(Palette.BAR).tile(onward);
            pen.in(step.colour).tile(bar(step.from, step.lines, each, y));
            pen.bold().ending(step.name, LEFT - 10, y + 17);
            pen.bold().text(step.figure, LEFT + WIDTH + 14, y + 10);
            var small = pen.faint().sized(10);
            small.text(
                small.fit(step.note, Pen.PAGE - LEFT - WIDTH - 20), LEFT + WIDTH + 14, y + 24);
          }
        });
  }

  private static String describePixel(long lines) {
    double each = (double) lines / WIDTH;
    return each < 10
        ? Quantities.digits(each) + " lines"
        : Quantities.count(Math.round(each), "line");
  }

  private static Rectangle2D bar(long from, long lines, double each, double y) {
    double width = lines == 0 ? 0 : Math.max(1, each * (double) lines);
    return Pen.box(LEFT + each * (double) from, y, width, BAR);
  }

  private static List<Step> steps(Way way) {
    long read = way.read();
    long screened = way.screenedOut();
    long spilled = way.spilled();
    long joined = way.joined();
    long repeats = read - screened - joined;
    var steps = new ArrayList<Step>();
    var passes = way.passes() > 1 ? ", in each of " + way.passes() + " passes" : "";
    var inputs = "from " + Quantities.count(way.inputs(), "input") + passes;
    steps.add(new Step("Read", read, 0, read, Palette.BAR, Quantities.count(read, "line"), inputs));
    var proof =
        screened > 0 ? "their hashes proved that they have no match" : "no filter ruled any out";
    steps.add(
        new Step(
            "Screened out",
            read - screened,
            read - screened,
            screened,
            Palette.MARK,
            share(screened, read),
            proof));
    if (repeats > 0) {
      var why = "just seen, so they need no second place";
      steps.add(
          new Step(
              "Repeats", joined, joined, repeats, Palette.series(4), share(repeats, read), why));
    }
    var disk =
        way.bytesSpilled() == 0
            ? "all fitted in memory"
            : "the whole job wrote " + Quantities.bytes(way.bytesSpilled()) + " to scratch";
    steps.add(new Step("Spilled", joined, 0, spilled, Palette.SET_BIT, share(spilled, read), disk));
    var shards = "compared by their bytes, in " + Quantities.count(way.shards(), "shard");
    steps.add(new Step("Joined", joined, 0, joined, Palette.BAR, share(joined, read), shards));
    long kept = way.kept();
    steps.add(
        new Step(
            "Kept",
            kept,
            0,
            kept,
            Palette.GOOD,
            Quantities.count(kept, "line"),
            "the result of " + way.operation()));
    return steps;
  }

  private static String share(long lines, long read) {
    return lines == 0
        ? "none"
        : Quantities.count(lines, "line")
            + " ("
            + Quantities.rate((double) lines / (double) read)
            + ")";
  }
}
