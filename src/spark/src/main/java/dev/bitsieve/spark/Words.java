package dev.bitsieve.spark;

import dev.bitsieve.input.format.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;

/// The arguments of `spark-submit`. An option that is not among them may be set as
/// `spark.bitsieve.NAME`. The options are whichever get asked for, so core's need no list here.
final class Words {
  private static final Set<String> TAKE_A_VALUE =
      Set.of("column", "field", "separator", "skip", "min", "top", "format", "memory");

  private final List<String> operands = new ArrayList<>();
  private final Map<String, List<String>> options = new HashMap<>();
  private final Set<String> asked = new HashSet<>();
  private final SparkConf settings;

  Words(List<String> arguments, SparkConf settings) {
    this.settings = settings;
    for (var words = arguments.iterator(); words.hasNext(); ) {
      var word = words.next();
      if (!word.startsWith("--")) {
        operands.add(word);
        continue;
      }
      var option = word.substring(2).replaceFirst("^no-(.*)", "$1=false").split("=", 2);
      boolean valueFollows = option.length == 1 && TAKE_A_VALUE.contains(option[0]);
      if (valueFollows && !words.hasNext()) {
        throw new IllegalArgumentException(word + " needs a value.");
      }
      var value = valueFollows ? words.next() : option.length == 1 ? "true" : option[1];
      options.computeIfAbsent(option[0], _ -> new ArrayList<>()).add(value);
    }
  }

  List<String> operands() {
    return operands;
  }

  Optional<String> option(String name) {
    return option(name, 0, 1);
  }

  boolean isOn(String name) {
    var value = option(name).orElse("false");
    if (!value.matches("true|false")) {
      throw new IllegalArgumentException(name + " is true or false, not '" + value + "'.");
    }
    return value.equals("true");
  }

  /// An option is given once for every input, or once for each, where `-` leaves it out.
  private Optional<String> option(String name, int input, int inputs) {
    asked.add(name);
    var values = options.getOrDefault(name, List.of(settings.get("spark.bitsieve." + name, "")));
    if (values.size() != 1 && values.size() != inputs) {
      throw new IllegalArgumentException(
          "--%s is given %d times. Give it once%s."
              .formatted(name, values.size(), inputs > 1 ? ", or once for each input" : ""));
    }
    return Optional.of(values.get(values.size() == 1 ? 0 : input))
        .filter(value -> !value.isEmpty() && !(value.equals("-") && name.matches("column|field")));
  }

  List<SparkInput> inputs(List<String> paths) {
    return IntStream.range(0, paths.size())
        .mapToObj(i ->
            new SparkInput(paths.get(i), Selection.parse(name -> option(name, i, paths.size()))))
        .toList();
  }

  void requireAllRead() {
    for (var name : options.keySet()) {
      if (!asked.contains(name)) {
        throw new IllegalArgumentException("This command has no option --" + name + " on Spark.");
      }
    }
  }
}
