<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.gclab</groupId>
  <artifactId>lab</artifactId>
  <version>0.1.0</version>
  <description>Write a collector, and have the model checker judge it.</description>

  <properties>
    <gclab.version>0.1.0</gclab.version>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gclab</groupId>
      <artifactId>heap-regions</artifactId>
      <version>${gclab.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gclab</groupId>
      <artifactId>heap-regions</artifactId>
      <version>${gclab.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <trimStackTrace>true</trimStackTrace>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <mainClass>dev.gclab.lab.Demo</mainClass>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
