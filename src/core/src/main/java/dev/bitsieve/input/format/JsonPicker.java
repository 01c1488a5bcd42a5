package dev.bitsieve.input.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitsieve.input.block.Batch;
import dev.bitsieve.input.block.CaseFolding;
import dev.bitsieve.job.BitsieveException;
import dev.bitsieve.job.Excerpt;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/// Finds the key of each JSON record in one batch. A string gives its text, and a number its very
/// digits.
final class JsonPicker implements AutoCloseable {
  private static final int NOT_MET = 0;
  private static final int MET_IN_OTHER_CASE = 1;
  private static final int MET_EXACTLY = 2;

  private final JsonFactory json;
  private final Batch batch;
  private final List<String> names;
  private final KeyCells cells;
  private final int[] met;
  private final boolean[] seen;
  private final Place root;
  // One parser serves the whole batch, since making one costs more than a short record does.
  private @Nullable JsonParser parser;
  private int offset;
  private int row;

  /// A place in the records. What it has to do with the key is worked out once.
  private final class Place {
    private final String text;
    private final Map<String, Place> children = new HashMap<>();
    private final int[] columns;
    private final boolean leadsOn;
    private final SerializedString name;
    private final boolean isEncodable;
    // Records mostly repeat their fields' order, and the parser can confirm a name faster than find
    // it.
    private @Nullable Place first;
    private @Nullable Place following;

    Place(String text, String name) {
      this.text = text;
      this.name = new SerializedString(name);
      isEncodable = name.chars().noneMatch(unit -> Character.isSurrogate((char) unit));
      var folded = CaseFolding.fold(text);
      columns =
          IntStream.range(0, names.size())
              .filter(i -> CaseFolding.fold(names.get(i)).equals(folded))
              .toArray();
      leadsOn =
          names.stream().anyMatch(wanted -> CaseFolding.fold(wanted).startsWith(folded + "."));
    }

    Place child(String name) {
      var child = children.get(name);
      if (child == null) {
        child = new Place(text.isEmpty() ? name : text + "." + name, name);
        children.put(name, child);
      }
      return child;
    }
  }

  JsonPicker(JsonFactory json, Batch batch, List<String> names, Selection selection) {
    this.json = json;
    this.batch = batch;
    this.names = names;
    cells = new KeyCells(batch, names.size(), selection);
    met = new int[names.size()];
    seen = new boolean[names.size()];
    root = new Place("", "");
  }

  boolean hasSeen(int column) {
    return seen[column];
  }

  /// Gives a key to the row whose text, less any blanks at its end, lies from `start` to `end`.
  void pick(int row, int start, int end) {
    this.row = row;
    cells.clear();
    Arrays.fill(met, NOT_MET);
    try {
      // A byte order mark, which JSON does not allow, is left behind by starting anew.
      if (parser == null || batch.bytes()[start - 1] < 0) {
        close();
        offset = start;
        parser =
            json.createParser(
                ObjectReadContext.empty(), batch.bytes(), start, batch.length() - start);
      }
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw notOneObject();
      }
      walk(parser, root);
      if (offset + parser.currentLocation().getByteOffset() != end) {
        throw notOneObject();
      }
    } catch (JacksonException e) {
      var why = e.getOriginalMessage().replaceAll("(?s)\\s*[(:].*", "");
      throw batch.errorInRow(
          row, "the record is not valid JSON (" + why + "). Correct or remove it.");
    }
    cells.addCheckedTo(row);
  }

  private void walk(JsonParser in, Place path) {
    for (Place child = null; (child = nextField(in, path, child)) != null; ) {
      var token = in.nextToken();
      for (int column : child.columns) {
        take(in, token, column, child.text);
      }
      if (child.leadsOn && token == JsonToken.START_OBJECT) {
        walk(in, child);
      } else if (child.leadsOn && token == JsonToken.START_ARRAY) {
        throw batch.errorInRow(
            row,
            Excerpt.quote(child.text)
                + " is a list, so a field within it is no one key. Pick another.");
      } else {
        in.skipChildren();
      }
    }
  }

  private static @Nullable Place nextField(JsonParser in, Place parent, @Nullable Place last) {
    var expected = last == null ? parent.first : last.following;
    if (expected == null) {
      in.nextToken();
    } else if (in.nextName(expected.name)) {
      return expected;
    }
    if (in.currentToken() != JsonToken.PROPERTY_NAME) {
      return null;
    }
    var found = parent.child(in.currentName());
    var next = found.isEncodable ? found : null;
    if (last == null) {
      parent.first = next;
    } else {
      last.following = next;
    }
    return found;
  }

  private void take(JsonParser in, JsonToken token, int column, String path) {
    int how = path.equals(names.get(column)) ? MET_EXACTLY : MET_IN_OTHER_CASE;
    if (how == met[column]) {
      throw batch.errorInRow(row, "the record has " + Excerpt.quote(path) + " twice. Remove one.");
    }
    if (how < met[column]) {
      return;
    }
    if (token.isStructStart()) {
      throw batch.errorInRow(
          row,
          "%s holds an object or a list, which is no key. Name a field within it, like %s.id."
              .formatted(Excerpt.quote(path), names.get(column)));
    }
    met[column] = how;
    seen[column] = true;
    if (token == JsonToken.VALUE_NULL) {
      cells.set(column, 0, 0);
    } else {
      copy(in, column);
    }
  }

  /// Copies the current value into the batch. Half a surrogate pair is refused, since encoding it
  /// as `?` could merge two keys.
  private void copy(JsonParser in, int column) {
    char[] chars = in.getStringCharacters();
    int from = in.getStringOffset();
    int to = from + in.getStringLength();
    int start = batch.free();
    from = batch.appendAscii(chars, from, to);
    if (from < to) {
      try {
        var rest = UTF_8.newEncoder().encode(CharBuffer.wrap(chars, from, to - from));
        batch.append(rest.array(), rest.arrayOffset(), rest.arrayOffset() + rest.limit());
      } catch (CharacterCodingException _) {
        throw batch.errorInRow(
            row, "the key holds half of a surrogate pair, which is no text. Correct or remove it.");
      }
    }
    cells.set(column, start, batch.free());
  }

  private BitsieveException notOneObject() {
    return batch.errorInRow(
        row,
        "the line is not one whole JSON object. Write one object a line, as jq -c does (jq -c '.[]' for an array).");
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(parser);
  }
}
