package dev.bitsieve.kernel;

import dev.bitsieve.job.Quantities;
import io.github.spencerpark.jupyter.channels.ShellChannel;
import io.github.spencerpark.jupyter.channels.ShellReplyEnvironment;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import io.github.spencerpark.jupyter.kernel.display.mime.MIMEType;
import io.github.spencerpark.jupyter.messages.ContentType;
import io.github.spencerpark.jupyter.messages.publish.PublishClearOutput;
import io.github.spencerpark.jupyter.messages.publish.PublishDisplayData;
import io.github.spencerpark.jupyter.messages.publish.PublishStream;
import io.github.spencerpark.jupyter.messages.publish.PublishStream.StreamType;
import io.github.spencerpark.jupyter.messages.publish.PublishUpdateDisplayData;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/// Gathers what one cell prints and displays, for the kernel's thread to send.
///
/// So a flood reaches Jupyter as few messages of a bounded size, and the interrupt that stops a
/// cell never strikes in the middle of one.
final class CellOutput extends ShellReplyEnvironment {
  private static final int MAX_OUTPUTS = 500;
  private static final int MAX_PRINTED = 500_000;
  private static final long MAX_DISPLAYED = 50_000_000;
  private static final int TAIL = 2_000;

  /// One output, which knows how much of it Jupyter has.
  private abstract static class Item {
    boolean opened;

    abstract void sendNews();
  }

  private final ShellReplyEnvironment jupyter;
  private final List<Item> items = new ArrayList<>();
  private final Map<String, Display> places = new HashMap<>();
  private final Map<String, DisplayData> updatesOfOtherCells = new HashMap<>();
  private final Overflow overflow = new Overflow();
  private long printed;
  private long displayed;

  CellOutput(ShellReplyEnvironment jupyter) {
    super((ShellChannel) jupyter.getShell(), null, jupyter.getIopub(), jupyter.getContext());
    this.jupyter = jupyter;
  }

  @Override
  public synchronized <T extends ContentType<T>> void publish(T content) {
    switch (content) {
      case PublishStream stream -> print(stream.getStreamType(), stream.getText());
      case PublishDisplayData data -> display(data);
      case PublishUpdateDisplayData data -> {
        var place = places.get(data.getDisplayId());
        if (place != null) {
          place.replace(data);
        } else if (updatesOfOtherCells.size() < MAX_OUTPUTS) {
          updatesOfOtherCells.put(data.getDisplayId(), data);
        }
      }
      default -> jupyter.publish(content);
    }
  }

  private void print(StreamType stream, String text) {
    int fits = Math.clamp(MAX_PRINTED - printed, 0, text.length());
    if (fits > 0
        && !items.isEmpty()
        && items.getLast() instanceof Printout last
        && last.stream == stream) {
      last.text.append(text, 0, fits);
    } else if (fits > 0 && items.size() < MAX_OUTPUTS) {
      items.add(new Printout(stream, new StringBuilder(text.substring(0, fits))));
    } else {
      fits = 0;
    }
    printed += fits;
    if (fits < text.length()) {
      overflow.add(text.substring(fits), 0);
    }
  }

  private void display(DisplayData data) {
    if (items.size() >= MAX_OUTPUTS || displayed > MAX_DISPLAYED) {
      overflow.add("", 1);
      return;
    }
    displayed +=
        Stream.of(MIMEType.TEXT_PLAIN, MIMEType.TEXT_HTML, MIMEType.IMAGE_PNG, MIMEType.IMAGE_SVG)
            .mapToLong(type -> data.getData(type) instanceof String text ? text.length() : 0)
            .sum();
    var display = new Display(data);
    items.add(display);
    if (data.hasDisplayId()) {
      places.put(data.getDisplayId(), display);
    }
  }

  /// Blanks a display now; [#finish] takes it away.
  synchronized void remove(String place) {
    var display = places.get(place);
    if (display != null) {
      var blank = new DisplayData();
      blank.setDisplayId(place);
      display.replace(blank);
      display.removed = true;
    }
  }

  synchronized void flush() {
    items.forEach(Item::sendNews);
    updatesOfOtherCells
        .values()
        .forEach(data -> jupyter.publish(new PublishUpdateDisplayData(data)));
    updatesOfOtherCells.clear();
  }

  /// Jupyter cannot remove one output, so all are cleared and the others are sent again.
  synchronized void finish() {
    if (items.removeIf(item -> item instanceof Display display && display.removed)) {
      jupyter.publish(
          items.isEmpty() ? PublishClearOutput.NOW : PublishClearOutput.BEFORE_NEXT_OUTPUT);
      items.forEach(item -> item.opened = false);
    }
    flush();
  }

  @Override
  public String readFromStdIn(String prompt, boolean isPassword) {
    flush();
    return jupyter.readFromStdIn(prompt, isPassword);
  }

  private final class Printout extends Item {
    private final StreamType stream;
    private final StringBuilder text;
    private int sent;

    Printout(StreamType stream, StringBuilder text) {
      this.stream = stream;
      this.text = text;
    }

    @Override
    void sendNews() {
      int from = opened ? sent : 0;
      if (from < text.length()) {
        jupyter.publish(new PublishStream(stream, text.substring(from)));
      }
      sent = text.length();
      opened = true;
    }
  }

  private class Display extends Item {
    private DisplayData data;
    private boolean changed;
    private boolean removed;

    Display(DisplayData data) {
      this.data = data;
    }

    final void replace(DisplayData newer) {
      data = newer;
      changed = true;
    }

    @Override
    void sendNews() {
      if (!opened) {
        jupyter.publish(new PublishDisplayData(data));
      } else if (changed) {
        jupyter.publish(new PublishUpdateDisplayData(data));
      }
      opened = true;
      changed = false;
    }
  }

  /// Counts what is past the limits, and shows the end of it.
  private final class Overflow extends Display {
    private final String place = UUID.randomUUID().toString();
    private final StringBuilder tail = new StringBuilder();
    private long characters;
    private long displays;
    private boolean grown;

    Overflow() {
      super(new DisplayData());
    }

    void add(String text, int moreDisplays) {
      if (characters + displays == 0) {
        items.add(this);
      }
      characters += text.length();
      displays += moreDisplays;
      tail.append(text, Math.max(0, text.length() - TAIL), text.length());
      tail.delete(0, Math.max(0, tail.length() - TAIL));
      grown = true;
    }

    @Override
    void sendNews() {
      if (grown) {
        var note =
            new DisplayData(
                "Too much output for one cell. Left out: %s%s.%s"
                    .formatted(
                        characters == 0 ? "" : Quantities.count(characters, "character"),
                        displays == 0
                            ? ""
                            : (characters == 0 ? "" : " and ")
                                + Quantities.count(displays, "display"),
                        tail.isEmpty() ? "" : " It ends:\n..." + tail));
        note.setDisplayId(place);
        replace(note);
        grown = false;
      }
      super.sendNews();
    }
  }
}
