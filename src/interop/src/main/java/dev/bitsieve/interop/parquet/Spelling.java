package dev.bitsieve.interop.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// Parquet's typed values as the text that databases export, so that a key is the same in both.
final class Spelling {
  private static final long BILLION = 1_000_000_000;
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  // A column of dates has few different ones, and spelling one costs more than a whole row.
  private static final AtomicReferenceArray<Day> DAYS = new AtomicReferenceArray<>(1 << 14);

  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Day(long number, byte[] text) {}

  private Spelling() {}

  static byte[] ofDay(long number) {
    int slot = (int) number & (DAYS.length() - 1);
    var day = DAYS.get(slot);
    if (day == null || day.number != number) {
      day = new Day(number, LocalDate.ofEpochDay(number).toString().getBytes(US_ASCII));
      DAYS.set(slot, day);
    }
    return day.text;
  }

  static LongFunction<String> ofWholeNumbers(@Nullable LogicalType type) {
    return switch (type) {
      case LogicalType.IntType whole when !whole.isSigned() -> Long::toUnsignedString;
      case LogicalType.DecimalType decimal ->
          value -> BigDecimal.valueOf(value, decimal.scale()).toPlainString();

      case LogicalType.TimeType time ->
          value ->
              DateTimeFormatter.ISO_LOCAL_TIME.format(
                  LocalTime.MIN.plusNanos(value * (BILLION / perSecond(time.unit()))));
      case LogicalType.TimestampType stamp -> {
        long ticks = perSecond(stamp.unit());
        yield value ->
            moment(Math.floorDiv(value, ticks), Math.floorMod(value, ticks) * (BILLION / ticks))
                + (stamp.isAdjustedToUTC() ? "+00" : "");
      }
      case null, default -> Long::toString;
    };
  }

  /// None for text, which is its own bytes.
  static @Nullable Function<byte[], String> ofBytes(
      PhysicalType stored, @Nullable LogicalType type) {
    return switch (type) {
      case LogicalType.DecimalType decimal ->
          bytes -> new BigDecimal(new BigInteger(bytes), decimal.scale()).toPlainString();
      case LogicalType.UuidType _ ->
          bytes ->
              new UUID(ByteBuffer.wrap(bytes).getLong(0), ByteBuffer.wrap(bytes).getLong(8))
                  .toString();
      case LogicalType.Float16Type _ ->
          bytes -> ofReal(Float.toString(Float.float16ToFloat(littleEndian(bytes).getShort())));
      case LogicalType.IntervalType _ -> Spelling::interval;
      case null, default ->
          switch (stored) {
            case INT96 -> Spelling::impalaMoment;
            case FIXED_LEN_BYTE_ARRAY -> HexFormat.of()::formatHex;
            default -> null;
          };
    };
  }

  /// Java's shortest digits, with an exponent only where Python and DuckDB have one.
  static String ofReal(String java) {
    int mark = java.indexOf('E');
    if (mark < 0) {
      return java.replace("Infinity", "inf").replace("NaN", "nan");
    }
    int exponent = Integer.parseInt(java.substring(mark + 1));
    if (exponent < -4 || exponent >= 16) {
      return String.format(
          Locale.ROOT, "%se%+03d", java.substring(0, mark).replaceFirst("\\.0$", ""), exponent);
    }
    var plain = new BigDecimal(java).stripTrailingZeros().toPlainString();
    return plain.contains(".") ? plain : plain + ".0";
  }

  private static long perSecond(LogicalType.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1000;
      case MICROS -> 1_000_000;
      case NANOS -> BILLION;
    };
  }

  private static String moment(long seconds, long nanos) {
    var moment = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).plusNanos(nanos);
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
  }

  private static String impalaMoment(byte[] bytes) {
    var value = littleEndian(bytes);
    return moment((value.getInt(8) - JULIAN_DAY_OF_1970) * 86_400, value.getLong(0));
  }

  private static String interval(byte[] bytes) {
    var value = littleEndian(bytes);
    return Integer.toUnsignedString(value.getInt())
        + " months "
        + Integer.toUnsignedString(value.getInt())
        + " days "
        + Integer.toUnsignedString(value.getInt())
        + " milliseconds";
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
