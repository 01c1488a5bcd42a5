package dev.bitsieve.display;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Reduces a picture to 256 colours, which makes its PNG a third of the size and quicker to write.
///
/// The commonest colours stay exact, and a rare one is kept too unless another is very like it. The
/// JDK's own reduction dithers to a fixed palette.
final class IndexedColour {
  private static final int MAX_COLOURS = 256;

  private IndexedColour() {}

  static BufferedImage of(BufferedImage image) {
    int width = image.getWidth();
    int[] pixels = (int[]) image.getRaster().getDataElements(0, 0, width, image.getHeight(), null);
    var counts = new HashMap<Integer, Integer>();
    for (int start = 0, end; start < pixels.length; start = end) {
      end = endOfRun(pixels, start);
      counts.merge(pixels[start], end - start, Integer::sum);
    }
    var commonestFirst =
        counts.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList();
    int[] palette = choose(commonestFirst).stream().mapToInt(Integer::intValue).toArray();
    var model = new IndexColorModel(8, palette.length, palette, 0, false, -1, DataBuffer.TYPE_BYTE);
    var indexed =
        new BufferedImage(width, image.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, model);
    byte[] indexes = ((DataBufferByte) indexed.getRaster().getDataBuffer()).getData();
    var nearest = new HashMap<Integer, Integer>();
    for (int start = 0, end; start < pixels.length; start = end) {
      end = endOfRun(pixels, start);
      int index = nearest.computeIfAbsent(pixels[start], colour -> nearest(palette, colour));
      Arrays.fill(indexes, start, end, (byte) index);
    }
    return indexed;
  }

  private static int endOfRun(int[] pixels, int start) {
    int end = start + 1;
    while (end < pixels.length && pixels[end] == pixels[start]) {
      end++;
    }
    return end;
  }

  private static List<Integer> choose(List<Integer> colours) {
    var chosen = new ArrayList<Integer>();
    for (int tolerance = 3; chosen.isEmpty() || chosen.size() > MAX_COLOURS; tolerance += 3) {
      chosen.clear();
      for (int i = 0; i < colours.size() && chosen.size() <= MAX_COLOURS; i++) {
        if (!hasNear(chosen, colours.get(i), tolerance)) {
          chosen.add(colours.get(i));
        }
      }
    }
    return chosen;
  }

  private static boolean hasNear(List<Integer> chosen, int colour, int tolerance) {
    for (int other : chosen) {
      if (distance(colour, other) <= tolerance) {
        return true;
      }
    }
    return false;
  }

  private static int nearest(int[] palette, int colour) {
    int best = 0;
    for (int i = 1; i < palette.length; i++) {
      best = distance(colour, palette[i]) < distance(colour, palette[best]) ? i : best;
    }
    return best;
  }

  /// The largest difference in red, green or blue.
  private static int distance(int a, int b) {
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      most = Math.max(most, Math.abs(((a >> shift) & 0xFF) - ((b >> shift) & 0xFF)));
    }
    return most;
  }
}
