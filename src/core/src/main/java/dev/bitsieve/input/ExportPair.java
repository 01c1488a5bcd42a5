package dev.bitsieve.input;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bitsieve.input.generate.GeneratedLines;
import dev.bitsieve.input.generate.LineWriter;
import dev.bitsieve.input.generate.Recipe;
import dev.bitsieve.input.generate.SpelledLines;
import dev.bitsieve.job.FileFormat;
import dev.bitsieve.job.OutputFile;
import dev.bitsieve.job.Quantities;
import dev.bitsieve.job.Resources;
import dev.bitsieve.support.Mix;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.ObjLongConsumer;

/// Two generated CSV exports of the same customers, with faults whose keys are known, so that a
/// reconciliation of any size can be checked. The same settings give the same bytes.
///
/// The shop's has the columns `id,email,address,joined,note`. The CRM's has `name,mail,points`, in
/// another order of rows. Addresses follow Zipf's law, and one note in ten is quoted.
///
/// @param rows of the shop's export. The last of every 2,000 repeats an earlier row's email
/// @param missingEvery one of so many rows of the shop has a customer whom the CRM lacks
public record ExportPair(long rows, int missingEvery, long seed) {
  private static final long MAX_ROWS = 1L << 40;
  private static final int REPEAT_EVERY = 2000;
  private static final int RECASE_EVERY = 500;
  // Each fault has a last digit of its own, so that no customer has two.
  private static final int MISSING_AT = 7;
  private static final int RECASED_AT = 3;
  private static final int REPEATED_AT = 1;
  private static final List<String> NAMES =
      List.of("alder", "birch", "cedar", "elm", "hazel", "larch", "oak", "rowan");
  private static final List<String> DOMAINS =
      List.of("@example.org", "@example.com", "@example.net", "@mail.example");

  public ExportPair {
    if (rows < 0 || rows > MAX_ROWS) {
      throw new IllegalArgumentException(
          "An export can have from 0 to 2^40 rows, not " + Quantities.count(rows) + ".");
    }
    if (missingEvery < 10 || missingEvery % 10 != 0) {
      throw new IllegalArgumentException(
          "Customers can be missing once in 10, 20, 30 or so on, not once in "
              + missingEvery
              + ".");
    }
  }

  /// One customer in 1,000 is missing from the CRM.
  public static ExportPair of(long rows, long seed) {
    return new ExportPair(rows, 1000, seed);
  }

  /// The emails of the customers whom the CRM lacks.
  public Lines missing() {
    return emails(
        "planted missing", Math.ceilDiv(rows - MISSING_AT, missingEvery), missingEvery, MISSING_AT);
  }

  /// The emails, as the shop has them, that the CRM has in capitals: one in 500.
  public Lines recased() {
    return emails(
        "planted capitals",
        Math.ceilDiv(rows - RECASED_AT, RECASE_EVERY),
        RECASE_EVERY,
        RECASED_AT);
  }

  /// The emails that the shop has twice.
  public Lines repeated() {
    return emails("planted repeats", rows / REPEAT_EVERY, REPEAT_EVERY, REPEATED_AT);
  }

  private Lines emails(String name, long count, int every, int at) {
    return lines(
        name, count, 30, (line, number) -> line.append(email(number * every + at)).append('\n'));
  }

  /// Writes both files.
  public void writeTo(Path shop, Path crm) {
    var outputs = List.of(OutputFile.of(shop, FileFormat.CSV), OutputFile.of(crm, FileFormat.CSV));
    long stride = Recipe.stride(rows, 0.618);
    write(
        outputs.getFirst(),
        "id,email,address,joined,note\n",
        lines("the shop's rows", rows, 75, this::appendShopRow));
    write(
        outputs.getLast(),
        "name,mail,points\n",
        lines(
            "the CRM's rows",
            rows,
            42,
            (line, number) -> appendCrmRow(Recipe.scattered(number, stride, rows), line)));
  }

  private static void write(OutputFile file, String header, Lines rows) {
    file.write(out -> {
      out.write(header.getBytes(US_ASCII));
      rows.writeTo(out, Resources.defaults(), () -> _ -> {});
    });
  }

  private void appendShopRow(StringBuilder line, long row) {
    long random = Mix.random(seed, row);
    long customer = isRepeat(row) ? row - row % REPEAT_EVERY + REPEATED_AT : row;
    long address = Mix.random(~seed, Recipe.zipf(random, rows));
    line.append(row + 1).append(',').append(email(customer));
    for (int octet = 0; octet < 4; octet++) {
      line.append(octet == 0 ? ',' : '.').append((address >>> (8 * octet)) & 0xFF);
    }
    line.append(',').append(LocalDate.ofEpochDay(18_000 + (random & 0x7FF)));
    line.append((random >>> 11 & 0xFFFF) % 10 == 0 ? ",\"gift, wrapped\"\n" : ",standard\n");
  }

  private void appendCrmRow(long customer, StringBuilder line) {
    if (!isRepeat(customer) && customer % missingEvery != MISSING_AT) {
      var email = email(customer);
      line.append(email, 0, email.indexOf('.')).append(',');
      line.append(customer % RECASE_EVERY == RECASED_AT ? email.toUpperCase(Locale.ROOT) : email);
      line.append(',').append(Mix.below(Mix.random(seed, ~customer), 5000)).append('\n');
    }
  }

  private static boolean isRepeat(long row) {
    return row % REPEAT_EVERY == REPEAT_EVERY - 1;
  }

  private String email(long customer) {
    long id = LineWriter.shuffle(customer, Mix.mix(seed));
    return NAMES.get((int) (id & 7))
        + "."
        + Long.toString(id >>> 5, 36)
        + DOMAINS.get((int) (id >>> 3 & 3));
  }

  private static Lines lines(
      String name, long count, int meanBytes, ObjLongConsumer<StringBuilder> line) {
    return new GeneratedLines(name, new SpelledLines(count, meanBytes, line));
  }
}
