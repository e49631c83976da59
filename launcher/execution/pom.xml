<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>damat-execution</artifactId>
  <description>Workers, sandboxes and processes. It knows no verdict</description>

  <dependencies>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-workspace</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
