<?xml version="1.0" encoding="UTF-8"?>
<!-- The jar for spark-submit: ours, and the libraries that Spark does not bring itself. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>all</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <containerDescriptorHandlers>
    <containerDescriptorHandler>
      <handlerName>metaInf-services</handlerName>
    </containerDescriptorHandler>
  </containerDescriptorHandlers>
  <dependencySets>
    <dependencySet>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>**/module-info.class</exclude>
        </excludes>
      </unpackOptions>
      <includes>
        <include>dev.bitsieve:*</include>
        <include>com.dynatrace.hash4j:hash4j</include>
        <include>de.siegmar:fastcsv</include>
        <include>dev.hardwood:hardwood-core</include>
        <include>tools.jackson.core:jackson-core</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
