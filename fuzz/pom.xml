<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>damat-fuzz</artifactId>
  <description>Stacked random faults, and the crashes and hangs that they bring out</description>

  <dependencies>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-campaign</artifactId>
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
