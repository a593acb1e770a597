package dev.gclab.bench.versus;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * A real program: the JDK's compiler, which reads the JDK's own classes and holds their symbols,
 * types, scopes and names, as it does in an IDE. Every JDK has this input, even without sources.
 */
final class Javac {
  private static final int CLASSES_PER_GIB = 12_500;
  private static final int MIN_CLASSES = 100;

  /** The part of the scale that starting the compiler uses up. */
  private static final double START_UP_GIB = 0.125;

  private int classesLeft;

  private Javac(int classes) {
    this.classesLeft = classes;
  }

  /** Returns the compilers: more than one if the scale asks for more classes than the JDK has. */
  static List<JavacTask> run(double scale) {
    Javac javac = new Javac((int) Math.max(MIN_CLASSES, (scale - START_UP_GIB) * CLASSES_PER_GIB));
    List<JavacTask> tasks = new ArrayList<>();
    while (javac.classesLeft > 0) {
      JavacTask task = newTask();
      tasks.add(task);
      task.getElements().getAllModuleElements().stream()
          .sorted(Comparator.comparing(module -> module.getQualifiedName().toString()))
          .forEach(javac::read);
    }
    return tasks;
  }

  private static JavacTask newTask() {
    JavaCompiler compiler =
        requireNonNull(ToolProvider.getSystemJavaCompiler(), "this Java is no JDK: it lacks javac");
    JavaFileObject source =
        new SimpleJavaFileObject(URI.create("string:///Main.java"), JavaFileObject.Kind.SOURCE) {
          @Override
          public String getCharContent(boolean ignoreEncodingErrors) {
            return "class Main {}";
          }
        };
    List<String> options = List.of("-proc:none", "--class-path", "");
    JavacTask task = (JavacTask) compiler.getTask(null, null, null, options, null, List.of(source));
    try {
      task.analyze();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return task;
  }

  /** The compiler reads a class file when it is first asked for the members. */
  private void read(Element element) {
    if (classesLeft <= 0 || (element instanceof ModuleElement module && module.isUnnamed())) {
      return;
    }
    if (element instanceof TypeElement) {
      classesLeft--;
    }
    element.getEnclosedElements().forEach(this::read);
  }
}
