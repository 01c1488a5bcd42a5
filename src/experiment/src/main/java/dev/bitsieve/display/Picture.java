package dev.bitsieve.display;

import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.imageio.ImageIO;

/// An image, with a description for those who cannot see it.
///
/// @param width the width to show it at; the image itself has twice the pixels, to stay sharp
/// @param tips what to say when the pointer is over a part of it
public record Picture(BufferedImage image, int width, String description, List<Tip> tips) {
  private static final int DENSITY = 2;
  private static final ScopedValue<List<Tip>> TIPS = ScopedValue.newInstance();

  /// Text for an area, in the pixels of the image.
  public record Tip(Rectangle2D area, String text) {}

  /// Gives an area a tip, if `pen` is drawing a picture.
  static void tip(Graphics2D pen, Rectangle2D area, String text) {
    if (TIPS.isBound()) {
      TIPS.get().add(new Tip(pen.getTransform().createTransformedShape(area).getBounds2D(), text));
    }
  }

  /// Lets `painter` draw on paper of the given size, with the house font and ink already set.
  public static Picture draw(
      int width, int height, String description, Consumer<Graphics2D> painter) {
    var image = new BufferedImage(DENSITY * width, DENSITY * height, BufferedImage.TYPE_INT_RGB);
    var tips = new ArrayList<Tip>();
    var pen = image.createGraphics();
    try {
      pen.scale(DENSITY, DENSITY);
      pen.setColor(Palette.PAPER);
      pen.fillRect(0, 0, width, height);
      pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
      pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 12));
      pen.setColor(Palette.INK);
      ScopedValue.where(TIPS, tips).run(() -> painter.accept(pen));
    } finally {
      pen.dispose();
    }
    return new Picture(image, width, description, List.copyOf(tips));
  }

  public byte[] png() {
    var bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(IndexedColour.of(image), "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /// Saves it as a PNG file.
  public void writeTo(Path file) {
    OutputFile.of(file, FileFormat.PNG).write(out -> out.write(png()));
  }

  @Override
  public String toString() {
    return description;
  }
}
