<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.bitsieve</groupId>
    <artifactId>bitsieve-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>bitsieve-cli</artifactId>
  <description>The commands, for the terminal and for magics.</description>

  <dependencies>
    <dependency>
      <groupId>dev.bitsieve</groupId>
      <artifactId>bitsieve-interop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.bitsieve</groupId>
      <artifactId>bitsieve-experiment</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
