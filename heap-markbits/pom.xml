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
</project>
