<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>damat-cluster</artifactId>
  <description>Shards, merging and Slurm</description>

  <dependencies>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-campaign</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
