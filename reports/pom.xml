<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>damat-reports</artifactId>
  <description>From results to the files that people and CI read</description>

  <dependencies>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-workspace</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
