<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>damat-campaign</artifactId>
  <description>One pool of workers for run, resume, replay and fuzz</description>

  <properties>
    <pit.skip>false</pit.skip>
    <pit.classes>org.damat.campaign.outcome.*</pit.classes>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-execution</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
