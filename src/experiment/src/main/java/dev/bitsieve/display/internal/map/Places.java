package dev.bitsieve.display.internal.map;

import dev.bitsieve.display.Palette;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;

/// A stretch of a table to be drawn, in which each place is in one of a few states.
///
/// @param unit what a place is, such as `bit`
/// @param states the first is that of an unused place
/// @param label the name of a place
/// @param inscription the few characters in the square of a single place
/// @param marks places to point out
public record Places(
    long from,
    long to,
    String unit,
    List<State> states,
    Census census,
    LongFunction<String> label,
    LongFunction<String> inscription,
    List<Long> marks) {

  public static final List<State> BITS =
      List.of(new State("clear", Palette.CLEAR_BIT), new State("set", Palette.SET_BIT));

  public record State(String name, Color colour) {}

  public interface Census {
    /// How many places from `from` up to `to` are in each state but the first.
    long[] count(long from, long to);
  }

  public static Places of(long from, long to, String unit, List<State> states, Census census) {
    LongFunction<String> lastDigits =
        place -> to <= 1000 || place < 10 ? "" + place : "" + (place / 10 % 10) + (place % 10);
    return new Places(from, to, unit, states, census, Long::toString, lastDigits, List.of());
  }

  public static Places bits(long from, long to, LongBinaryOperator countSet) {
    return of(from, to, "bit", BITS, (start, end) -> new long[] {countSet.applyAsLong(start, end)});
  }

  public Places labelled(LongFunction<String> names, LongFunction<String> inscriptions) {
    return new Places(from, to, unit, states, census, names, inscriptions, marks);
  }

  public Places marking(List<Long> places) {
    return new Places(from, to, unit, states, census, label, inscription, places);
  }

  /// Those of its places from `start`, at most `length`.
  public Places part(long start, long length) {
    long end = Math.min(to, start + length);
    var within = marks.stream().filter(mark -> mark >= start && mark < end).toList();
    return new Places(start, end, unit, states, census, label, inscription, within);
  }

  public long length() {
    return to - from;
  }

  /// Whether a place is just used or not, so that one shade can stand for many.
  public boolean hasTwoStates() {
    return states.size() == 2;
  }

  public State stateOf(long place) {
    long[] counts = census.count(place, place + 1);
    int state = counts.length;
    while (state > 0 && counts[state - 1] == 0) {
      state--;
    }
    return states.get(state);
  }

  /// Draws one place as a square with its inscription.
  public void drawPlace(Pen pen, long place, Rectangle2D square) {
    pen.in(stateOf(place).colour()).chip(inscription.apply(place), square);
  }
}
