package dev.gclab.bench.dump;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.Shorts;
import dev.gclab.heap.memory.Header;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import shark.PrimitiveType;

/** Numbers types as their objects turn up. A class may be described later than its instances. */
final class Types {
  /** The number of the classes' own type. Those of the primitive arrays follow. */
  static final int CLASS = 0;

  private static final int ABSENT = -1;
  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "Z", "boolean", "B", "byte", "C", "char", "S", "short", "I", "int", "J", "long", "F",
          "float", "D", "double");

  private final HprofFile file;
  private final List<Supplier<Type>> byNumber = new ArrayList<>();
  private final Long2IntMap instanceNumbers = new Long2IntOpenHashMap();
  private final Long2IntMap arrayNumbers = new Long2IntOpenHashMap();

  private final Long2ObjectMap<byte[]> strings = new Long2ObjectOpenHashMap<>();
  private final Long2LongMap nameIds = new Long2LongOpenHashMap();
  private final Long2ObjectMap<ClassDump> classes = new Long2ObjectOpenHashMap<>();

  Types(HprofFile file) {
    this.file = file;
    add(() -> new Type.References("java.lang.Class"));
    for (PrimitiveType type : PrimitiveType.values()) {
      add(() -> new Type.Primitives(Ascii.toLowerCase(type.name()) + "[]", type.getByteSize()));
    }
  }

  void defineString(long id, byte[] utf8) {
    strings.put(id, utf8);
  }

  void nameClass(long classId, long stringId) {
    nameIds.put(classId, stringId);
  }

  void defineClass(ClassDump dump) {
    classes.put(dump.id(), dump);
  }

  @SuppressWarnings("EnumOrdinal") // The constructor adds them in this order.
  int primitiveArray(PrimitiveType element) {
    return CLASS + 1 + element.ordinal();
  }

  int instance(long classId) {
    int number = instanceNumbers.getOrDefault(classId, ABSENT);
    if (number == ABSENT) {
      number = add(() -> Type.Instance.of(nameOf(classId), fieldsOf(classId)));
      instanceNumbers.put(classId, number);
    }
    return number;
  }

  int objectArray(long classId) {
    int number = arrayNumbers.getOrDefault(classId, ABSENT);
    if (number == ABSENT) {
      number = add(() -> new Type.References(arrayNameOf(classId)));
      arrayNumbers.put(classId, number);
    }
    return number;
  }

  /** Returns the types by number, once the whole file has been read. */
  List<Type> resolve() {
    return byNumber.stream().map(Supplier::get).toList();
  }

  private int add(Supplier<Type> type) {
    if (byNumber.size() == Header.MAX_SHAPE) {
      throw file.refuse(
          "has objects of more types than the "
              + Header.MAX_SHAPE
              + " that a heap can declare;"
              + " take a dump of a smaller program.");
    }
    byNumber.add(type);
    return byNumber.size() - 1;
  }

  private ImmutableIntArray fieldsOf(long classId) {
    if (!classes.containsKey(classId)) {
      throw file.damaged("it has instances of " + nameOf(classId) + ", but not that class");
    }
    ImmutableIntArray.Builder fields = ImmutableIntArray.builder();
    int depth = 0;
    for (ClassDump at = classes.get(classId); at != null; at = classes.get(at.superclass())) {
      if (++depth > classes.size()) {
        throw file.damaged("the superclasses of " + nameOf(classId) + " form a circle");
      }
      fields.addAll(at.fields());
    }
    return fields.build();
  }

  /** Old dumps give an array the class of its elements. */
  private String arrayNameOf(long classId) {
    String name = nameOf(classId);
    return name.endsWith("[]") ? name : name + "[]";
  }

  private String nameOf(long classId) {
    byte[] name = nameIds.containsKey(classId) ? strings.get(nameIds.get(classId)) : null;
    return name == null ? "class@0x" + Long.toHexString(classId) : sourceName(decode(name));
  }

  /** The JVM writes its symbols as class files have them, in modified UTF-8. */
  private String decode(byte[] name) {
    byte[] counted = Bytes.concat(Shorts.toByteArray((short) name.length), name);
    try {
      return new DataInputStream(new ByteArrayInputStream(counted)).readUTF();
    } catch (IOException e) {
      throw file.damaged("the name of a class is not text");
    }
  }

  /** Turns {@code [[Ljava/util/Map$Entry;} into {@code java.util.Map$Entry[][]}. */
  private static String sourceName(String jvmName) {
    String element = CharMatcher.is('[').trimLeadingFrom(jvmName);
    int dimensions = jvmName.length() - element.length();
    if (dimensions > 0) {
      element =
          element.startsWith("L") && element.endsWith(";")
              ? element.substring(1, element.length() - 1)
              : PRIMITIVES.getOrDefault(element, element);
    }
    return element.replace('/', '.') + "[]".repeat(dimensions);
  }
}
