<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quadrille</groupId>
    <artifactId>quadrille</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>plugin-umbridge</artifactId>
  <description>UM-Bridge's protocol: a server as a model, and any model as a server</description>

  <dependencies>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>framework-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>numerics</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
      <version>5.5.1</version>
      <!-- Its classes are inside this jar. -->
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>framework-testkit</artifactId>
    </dependency>
  </dependencies>
</project>
