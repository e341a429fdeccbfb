<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quadrille</groupId>
    <artifactId>quadrille</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>plugin-ode-massaction</artifactId>
  <description>Reaction networks and their stiff integrator</description>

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
      <groupId>dev.quadrille</groupId>
      <artifactId>framework-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>library-jsbml</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.yaml</groupId>
      <artifactId>snakeyaml</artifactId>
      <version>2.7</version>
    </dependency>
  </dependencies>
</project>
