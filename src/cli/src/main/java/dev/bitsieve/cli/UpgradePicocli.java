package dev.bitsieve.cli;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.net.URISyntaxException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import picocli.CommandLine;

/// A step of the build, which copies picocli's jar with its classes in Java 8's format. Those of
/// Java 5 have no stack maps, so the JDK's start-up cache leaves them out, which costs a small
/// command a quarter of its time.
final class UpgradePicocli {
  private UpgradePicocli() {}

  static void main(String[] arguments) throws IOException, URISyntaxException {
    var source = CommandLine.class.getProtectionDomain().getCodeSource();
    var copy = Path.of(arguments[0]);
    Files.copy(Path.of(source.getLocation().toURI()), copy, StandardCopyOption.REPLACE_EXISTING);
    var format = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    var java8 = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);
    var upgrade =
        ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((out, part) -> out.with(part instanceof ClassFileVersion ? java8 : part));
    try (var jar = FileSystems.newFileSystem(copy);
        var files = Files.walk(jar.getPath("picocli"))) {
      for (var file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        Files.write(file, format.transformClass(format.parse(file), upgrade));
      }
    }
  }
}
