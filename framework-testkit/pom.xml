<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quadrille</groupId>
    <artifactId>quadrille</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>framework-testkit</artifactId>
  <description>Contract tests that any model, prior or rule must pass</description>

  <dependencies>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>framework-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>${junit.version}</version>
    </dependency>
  </dependencies>
</project>
