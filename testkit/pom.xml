<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>damat-testkit</artifactId>
  <description>What the tests of several modules share</description>

  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
