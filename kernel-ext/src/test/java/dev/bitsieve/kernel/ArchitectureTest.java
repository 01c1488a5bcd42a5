package dev.bitsieve.kernel;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bitsieve.input.Lines;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final String CORE =
      "job support internal input cells sets engine bitmap bloom shard";
  private static final Pattern IMPORTED_PACKAGE =
      Pattern.compile("(?m)^import (?:static )?(dev\\.bitsieve[.a-z]*)\\.[A-Z]");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bitsieve");

  private static String[] packages(String names) {
    return Pattern.compile(" ")
        .splitAsStream(names)
        .map(name ->
            (name.contains(".") || name.equals("picocli") ? name : "dev.bitsieve." + name) + "..")
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "job, support internal input",
    "job support internal input, cells sets engine bitmap bloom shard",
    "cells sets, engine bitmap bloom shard",
    "engine, bitmap bloom shard",
    "bloom, engine",
    CORE + " interop, display sweep table cli kernel tech.tablesaw org.knowm picocli",
    "display sweep table, interop cli kernel picocli",
    CORE + " interop display sweep table cli, kernel io.github.spencerpark org.apache.spark"
  })
  void dependenciesPointOneWay(String lower, String higher) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(lower))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(higher))
        .check(CLASSES);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.bitsieve.(*)..").should().beFreeOfCycles().check(CLASSES);
    slices().matching("dev.bitsieve.engine.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  /// All runs on the class path, where the compiler does not hold them to it.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/interop",
        "src/experiment",
        "src/cli",
        "src/spark",
        "src/bench",
        "kernel-ext"
      })
  void otherModulesImportOnlyWhatCoreExportsToThem(String folder) throws Exception {
    var hidden = hiddenFrom("bitsieve." + Path.of(folder).getFileName());
    try (var files = Files.walk(Path.of("..", folder, "src/main/java"))) {
      for (var file : files.filter(Files::isRegularFile).toList()) {
        var imported =
            IMPORTED_PACKAGE.matcher(Files.readString(file)).results().map(found -> found.group(1));
        assertThat(imported.filter(hidden::contains)).as(file.toString()).isEmpty();
      }
    }
  }

  @Test
  void cellsImportOnlyWhatIsForUsers() throws Exception {
    var hidden = hiddenFrom("a cell");
    assertThat(hidden)
        .contains("dev.bitsieve.engine.hash", "dev.bitsieve.internal", "dev.bitsieve.support");
    assertThat(Bitsieve.IMPORTS)
        .noneMatch(name -> name.contains("internal") || hidden.contains(name.replace(".*", "")));
  }

  /// The packages of core that it does not export to `module`.
  private static Set<String> hiddenFrom(String module) throws URISyntaxException {
    var classes = Path.of(Lines.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    var core = ModuleFinder.of(classes).find("bitsieve.core").orElseThrow().descriptor();
    var hidden = new HashSet<>(core.packages());
    core.exports().stream()
        .filter(export -> !export.isQualified() || export.targets().contains(module))
        .forEach(export -> hidden.remove(export.source()));
    return hidden;
  }
}
