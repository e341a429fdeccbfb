<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.quadrille</groupId>
    <artifactId>quadrille</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>library-ojalgo</artifactId>
  <description>ojAlgo's linear algebra as a bundle</description>

  <licenses>
    <license>
      <name>MIT</name>
      <url>https://github.com/optimatika/ojAlgo/blob/master/LICENSE</url>
    </license>
  </licenses>

  <properties>
    <ojalgo.version>57.1.0</ojalgo.version>
  </properties>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.ojalgo</groupId>
                  <artifactId>ojalgo</artifactId>
                  <version>${ojalgo.version}</version>
                </artifactItem>
              </artifactItems>
              <includes>org/**</includes>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
