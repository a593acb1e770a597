<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gclab</groupId>
    <artifactId>gclab</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>heap-markbits</artifactId>
  <description>A mark bitmap and the cell iterator that finds object starts in it.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The tests count allocations through jdk.management, which the module does not read. -->
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
