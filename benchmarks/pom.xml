<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quadrille</groupId>
    <artifactId>quadrille</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>Timings beside the fastest peers; see the script "run"</description>

  <dependencies>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>framework-testkit</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-forward-elliptic</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-forward-parabolic</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-helmholtz</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>framework-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-lowrank</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-auto</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-sampling</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-priors</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.quadrille</groupId>
      <artifactId>plugin-quadrature</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
              <includeScope>runtime</includeScope>
              <stripVersion>true</stripVersion>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
