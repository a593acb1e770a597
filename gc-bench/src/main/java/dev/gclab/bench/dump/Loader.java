package dev.gclab.bench.dump;

import static shark.HprofRecordTag.CLASS_DUMP;
import static shark.HprofRecordTag.INSTANCE_DUMP;
import static shark.HprofRecordTag.OBJECT_ARRAY_DUMP;
import static shark.HprofRecordTag.PRIMITIVE_ARRAY_DUMP;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.gclab.bench.cli.BadInputException;
import dev.gclab.heap.Heap;
import dev.gclab.heap.Shape;
import dev.gclab.heap.Values;
import java.nio.ByteBuffer;
import java.util.List;
import shark.HprofRecordReader;
import shark.HprofRecordTag;

/** The second pass: allocates a dump's objects and fills them in. No pause may run meanwhile. */
final class Loader {
  static final ImmutableSet<HprofRecordTag> OBJECT_TAGS =
      Sets.immutableEnumSet(CLASS_DUMP, INSTANCE_DUMP, OBJECT_ARRAY_DUMP, PRIMITIVE_ARRAY_DUMP);

  private static final int CHUNK_BYTES = 1 << 16;

  private final HprofFile file;
  private final ObjectIndex index;
  private final List<Type> types;
  private final Heap heap;
  private final long[] references;

  /** The primitive fields of an instance, and a word of padding. */
  private final ByteBuffer packed;

  private int current;
  private int filled;

  Loader(HprofFile file, ObjectIndex index, List<Type> types, Heap heap) {
    this.file = file;
    this.index = index;
    this.types = types;
    this.heap = heap;
    this.references = new long[index.size()];
    int rawWords =
        types.stream()
            .mapToInt(type -> type instanceof Type.Instance i ? i.rawWords() : 0)
            .max()
            .orElse(0);
    this.packed = ByteBuffer.allocate((rawWords + 1) * Long.BYTES);
  }

  void allocate(List<Shape> shapes) {
    for (int i = 0; i < references.length; i++) {
      int type = index.type(i);
      references[i] = types.get(type).allocate(heap, shapes.get(type), index.length(i));
    }
  }

  void fill() {
    try {
      file.read("Loading", OBJECT_TAGS, this::record);
    } catch (IndexOutOfBoundsException e) {
      throw changed();
    }
    if (filled != references.length) {
      throw changed();
    }
  }

  long referenceTo(long id) {
    int at = id == 0 ? -1 : index.indexOf(id);
    return at < 0 ? Values.NULL : references[at];
  }

  private void record(HprofRecordTag tag, long unusedLength, HprofRecordReader in) {
    switch (tag) {
      case INSTANCE_DUMP -> instance(in);
      case OBJECT_ARRAY_DUMP -> objectArray(in);
      case PRIMITIVE_ARRAY_DUMP -> primitiveArray(in);
      default -> classObject(ClassDump.read(file, in));
    }
    filled++;
  }

  private void instance(HprofRecordReader in) {
    long object = advanceTo(file.readObjectId(in));
    heap.setSlot(object, 0, referenceTo(file.readId(in)));
    if (in.readInt() != index.length(current)
        || !(types.get(index.type(current)) instanceof Type.Instance type)) {
      throw changed();
    }
    int slot = 1;
    packed.clear();
    for (int i = 0; i < type.fields().length(); i++) {
      switch (type.fields().get(i)) {
        case ClassDump.REFERENCE -> heap.setSlot(object, slot++, referenceTo(file.readId(in)));
        case Byte.BYTES -> packed.put(in.readByte());
        case Short.BYTES -> packed.putShort(in.readShort());
        case Integer.BYTES -> packed.putInt(in.readInt());
        default -> packed.putLong(in.readLong());
      }
    }
    packed.putLong(0);
    for (int word = 0; word < type.rawWords(); word++) {
      heap.setWord(object, word, packed.getLong(word * Long.BYTES));
    }
  }

  private void objectArray(HprofRecordReader in) {
    long array = advanceTo(file.readObjectId(in));
    int length = file.readLength(in);
    // In the file too, the class comes just before the elements.
    for (long slot = 0; slot <= length; slot++) {
      heap.setSlot(array, slot, referenceTo(file.readId(in)));
    }
  }

  private void primitiveArray(HprofRecordReader in) {
    long array = advanceTo(file.readObjectId(in));
    long bytes = (long) file.readLength(in) * file.primitive(in.readUnsignedByte()).getByteSize();
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      int count = (int) Math.min(CHUNK_BYTES, bytes - done);
      heap.writeBytes(array, done, in.readByteArray(count), 0, count);
    }
  }

  private void classObject(ClassDump dump) {
    long object = advanceTo(dump.id());
    for (int slot = 0; slot < dump.references().length(); slot++) {
      heap.setSlot(object, slot, referenceTo(dump.references().get(slot)));
    }
  }

  /** Files are mostly in order, so the next object is tried before any search. */
  private long advanceTo(long id) {
    int next = current + 1;
    current = next < index.size() && index.id(next) == id ? next : index.indexOf(id);
    return references[current];
  }

  private BadInputException changed() {
    return file.refuse("changed while it was being read; wait until it is complete.");
  }
}
