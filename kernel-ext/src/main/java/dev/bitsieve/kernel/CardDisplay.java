package dev.bitsieve.kernel;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.img;
import static j2html.TagCreator.pre;

import dev.bitsieve.display.Card;
import dev.bitsieve.display.Cards;
import dev.bitsieve.display.Charts;
import dev.bitsieve.display.Picture;
import dev.bitsieve.job.Quantities;
import io.github.spencerpark.jupyter.kernel.display.DisplayData;
import j2html.tags.DomContent;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.knowm.xchart.internal.chartpart.IChart;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/// A card as HTML, plain text and PNG.
///
/// It uses only what an untrusted notebook keeps: `style` attributes and data URIs. Text inherits
/// its colour and lines are translucent grey, which suits a light and a dark theme alike.
final class CardDisplay {
  static final String LINE = "1px solid rgba(128,128,128,0.35)";

  private static final int MAX_TIPS = 1000;

  private final StringJoiner text = new StringJoiner("\n");
  private final DisplayData data = new DisplayData();
  private boolean hasPicture;

  private CardDisplay() {}

  /// The display of a value that has a card, or that can be a part of one.
  static Optional<DisplayData> of(Object value) {
    return switch (value) {
      case Picture _, Table _, IChart _ ->
          Optional.of(new CardDisplay().finish(display -> display.part(value)));
      case Column<?> column -> of(Table.create(column));
      default ->
          Cards.of(value).map(card -> new CardDisplay().finish(display -> display.card(card)));
    };
  }

  /// The classes keep MathJax, in the lab and in an export, from typesetting text between dollars.
  static String html(DomContent... content) {
    return div(content).withClass("mathjax_ignore tex2jax_ignore").render();
  }

  private DisplayData finish(Function<CardDisplay, DomContent> content) {
    data.putHTML(html(content.apply(this)));
    data.putText(text.toString());
    return data;
  }

  private DomContent card(Card card) {
    text.add(card.toString());
    return div(
            div(card.title()).withStyle("font-weight:600;font-size:1.05em;margin-bottom:6px"),
            div(each(card.figures(), CardDisplay::figure)),
            each(card.parts(), part -> div(part(part)).withStyle("margin-top:8px")))
        .withStyle(
            "display:inline-block;box-sizing:border-box;max-width:100%;padding:10px 14px;border-radius:6px;line-height:1.4;border:"
                + LINE);
  }

  private static DomContent figure(Card.Figure figure) {
    return div(
            div(figure.label()).withStyle("font-size:0.85em;opacity:0.75"),
            div(figure.value()).withStyle("font-weight:600"))
        .withStyle("display:inline-block;vertical-align:top;margin:0 22px 4px 0");
  }

  private DomContent part(Object part) {
    return switch (part) {
      case IChart chart -> picture(Charts.picture(chart));
      case Picture picture -> picture(picture);
      case Table table -> {
        var display = new TableDisplay(table);
        text.add(display.text());
        yield display.html();
      }
      case Card.Warning warning ->
          div(warning.text())
              .withStyle(
                  "font-weight:600;padding:4px 10px;border-left:4px solid #D55E00;background-color:rgba(213,94,0,0.15)");
      case Card.Listing listing -> listing(listing);
      default -> {
        text.add(part.toString());
        yield div(part.toString()).withStyle("max-width:760px;opacity:0.85");
      }
    };
  }

  private DomContent picture(Picture picture) {
    var png = Base64.getEncoder().encodeToString(picture.png());
    if (!hasPicture) {
      data.putData("image/png", png); // for viewers that show no HTML
      data.putMetaData("image/png", Map.of("width", picture.width(), "alt", picture.description()));
      hasPicture = true;
    }
    text.add("[" + picture.description() + "]");
    var image =
        img()
            .withSrc("data:image/png;base64," + png)
            .withAlt(picture.description())
            .attr("width", picture.width())
            .withStyle("max-width:100%;border-radius:4px;display:block;margin:0");
    return picture.tips().isEmpty()
        ? image
        : div(image, each(picture.tips().stream().limit(MAX_TIPS).map(tip -> tip(tip, picture))))
            .withStyle("position:relative;max-width:" + picture.width() + "px");
  }

  /// An unseen box whose title the browser shows. Its place is in percent, so it scales with the
  /// image.
  private static DomContent tip(Picture.Tip tip, Picture picture) {
    var area = tip.area();
    double across = 100.0 / picture.image().getWidth();
    double down = 100.0 / picture.image().getHeight();
    return div()
        .withTitle(tip.text())
        .withStyle(
            String.format(
                Locale.ROOT,
                "position:absolute;cursor:help;left:%.1f%%;top:%.1f%%;width:%.1f%%;height:%.1f%%",
                across * area.getX(),
                down * area.getY(),
                across * area.getWidth(),
                down * area.getHeight()));
  }

  private DomContent listing(Card.Listing listing) {
    long more = listing.total() - listing.lines().size();
    var lines =
        Stream.concat(
            listing.lines().stream().map(TableDisplay::shorten),
            Stream.of("... and " + Quantities.count(more) + " more").filter(_ -> more > 0));
    var shown = listing.total() == 0 ? "(nothing)" : lines.collect(Collectors.joining("\n"));
    text.add(shown);
    return pre(shown)
        .withStyle("margin:0;padding:4px 10px;background-color:transparent;border-left:" + LINE);
  }
}
