package dev.bitsieve.kernel;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.bitsieve");

  private static String[] packages(String names) {
    return Pattern.compile(" ")
        .splitAsStream(names)
        .map(
            name ->
                (name.contains(".") || name.equals("picocli") ? name : "dev.bitsieve." + name)
                    + "..")
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "job input internal, bitmap bloom shard",
    "job input internal bitmap bloom shard interop, display sweep table cli kernel tech.tablesaw org.knowm picocli",
    "display sweep table, interop cli kernel picocli",
    "job input internal bitmap bloom shard interop display sweep table cli, kernel io.github.spencerpark org.apache.spark"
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
  }
}
