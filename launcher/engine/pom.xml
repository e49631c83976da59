<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.damat</groupId>
    <artifactId>damat-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>damat-engine</artifactId>
  <description>The journal, verdicts, planning and results. It starts no process and reads no clock</description>

  <properties>
    <pit.skip>false</pit.skip>
    <pit.classes>org.damat.engine.plan.*,org.damat.engine.verdict.*,org.damat.engine.result.*</pit.classes>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.damat</groupId>
      <artifactId>damat-probe-gen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
