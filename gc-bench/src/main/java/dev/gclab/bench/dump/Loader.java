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

  private int filled;

  Loader(HprofFile file, ObjectIndex index, List<Type> types, Heap heap) {
    this.file = file;
    this.index = index;
    this.types = types;
    this.heap = heap;
    this.references = new long[index.size()];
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
    int at = index.indexOf(file.readObjectId(in));
    long object = references[at];
    heap.setSlot(object, 0, referenceTo(file.readId(in)));
    if (in.readInt() != index.length(at)
        || !(types.get(index.type(at)) instanceof Type.Instance type)) {
      throw changed();
    }
    int slot = 1;
    long rawBytes = 0;
    long word = 0;
    for (int i = 0; i < type.fields().length(); i++) {
      int field = type.fields().get(i);
      if (field == ClassDump.REFERENCE) {
        heap.setSlot(object, slot++, referenceTo(file.readId(in)));
      }
      for (int left = field; left > 0; left--) {
        word = (word << Byte.SIZE) | in.readUnsignedByte();
        if (++rawBytes % Long.BYTES == 0) {
          heap.setWord(object, rawBytes / Long.BYTES - 1, word);
          word = 0;
        }
      }
    }
    if (rawBytes % Long.BYTES != 0) {
      heap.setWord(object, rawBytes / Long.BYTES, word);
    }
  }

  private void objectArray(HprofRecordReader in) {
    long array = references[index.indexOf(file.readObjectId(in))];
    int length = file.readLength(in);
    // In the file too, the class comes just before the elements.
    for (long slot = 0; slot <= length; slot++) {
      heap.setSlot(array, slot, referenceTo(file.readId(in)));
    }
  }

  private void primitiveArray(HprofRecordReader in) {
    long array = references[index.indexOf(file.readObjectId(in))];
    long bytes = (long) file.readLength(in) * file.primitive(in.readUnsignedByte()).getByteSize();
    for (long done = 0; done < bytes; done += CHUNK_BYTES) {
      int count = (int) Math.min(CHUNK_BYTES, bytes - done);
      heap.writeBytes(array, done, in.readByteArray(count), 0, count);
    }
  }

  private void classObject(ClassDump dump) {
    long object = references[index.indexOf(dump.id())];
    for (int slot = 0; slot < dump.references().length(); slot++) {
      heap.setSlot(object, slot, referenceTo(dump.references().get(slot)));
    }
  }

  private BadInputException changed() {
    return file.refuse("changed while it was being read; wait until it is complete.");
  }
}
