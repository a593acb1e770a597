package dev.gclab.bench.dump;

import static shark.HprofRecordTag.HEAP_DUMP_END;
import static shark.HprofRecordTag.LOAD_CLASS;
import static shark.HprofRecordTag.STRING_IN_UTF8;

import dev.gclab.bench.cli.Host;
import dev.gclab.bench.cli.Sizes;
import dev.gclab.heap.HeapBuilder;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import shark.HprofRecordReader;
import shark.HprofRecordTag;
import shark.PrimitiveType;

/** The first pass through a dump: all that it takes to allocate the objects. */
final class Survey {
  /** The longest name in a class file. */
  private static final int MAX_NAME_BYTES = 0xFFFF;

  /** Two lists that grow by half, and the copy that one of them is making. */
  private static final int PEAK_BYTES_PER_OBJECT = 36;

  private final HprofFile file;
  private final Host host;
  private final Types types;
  private final LongArrayList ids = new LongArrayList();
  private final LongArrayList descriptions = new LongArrayList();
  private final LongArrayList roots = new LongArrayList();

  private long objects;
  private long leastBytes;
  private boolean ended;

  private Survey(HprofFile file, Host host) {
    this.file = file;
    this.host = host;
    this.types = new Types(file);
  }

  static Dump of(HprofFile file, Host host) {
    Set<HprofRecordTag> tags = EnumSet.of(STRING_IN_UTF8, LOAD_CLASS, HEAP_DUMP_END);
    tags.addAll(Loader.OBJECT_TAGS);
    tags.addAll(HprofRecordTag.Companion.getRootTags());
    // Android lists its dead objects under this tag.
    tags.remove(HprofRecordTag.ROOT_UNREACHABLE);
    Survey survey = new Survey(file, host);
    file.read("Surveying", tags, survey::record);
    return survey.finish();
  }

  private void record(HprofRecordTag tag, long length, HprofRecordReader in) {
    switch (tag) {
      case INSTANCE_DUMP -> instance(in);
      case OBJECT_ARRAY_DUMP -> objectArray(in);
      case PRIMITIVE_ARRAY_DUMP -> primitiveArray(in);
      case CLASS_DUMP -> classObject(ClassDump.read(file, in));
      case STRING_IN_UTF8 -> string(in, length - file.idBytes());
      case LOAD_CLASS -> className(in);
      case HEAP_DUMP_END -> ended = true;
      default -> root(tag, in);
    }
  }

  private void instance(HprofRecordReader in) {
    long id = file.readObjectId(in);
    int type = types.instance(file.readId(in));
    int bytes = file.readLength(in);
    in.skip(bytes);
    add(id, type, bytes, (long) Long.BYTES + bytes);
  }

  private void objectArray(HprofRecordReader in) {
    long id = file.readObjectId(in);
    int length = file.readLength(in);
    int type = types.objectArray(file.readId(in));
    in.skip((long) length * file.idBytes());
    add(id, type, length, (1L + length) * Long.BYTES);
  }

  private void primitiveArray(HprofRecordReader in) {
    long id = file.readObjectId(in);
    int length = file.readLength(in);
    PrimitiveType element = file.primitive(in.readUnsignedByte());
    long bytes = (long) length * element.getByteSize();
    in.skip(bytes);
    add(id, types.primitiveArray(element), length, bytes);
  }

  private void classObject(ClassDump dump) {
    int references = dump.references().length();
    types.defineClass(dump);
    add(dump.id(), Types.CLASS, references - 1, (long) references * Long.BYTES);
  }

  private void string(HprofRecordReader in, long bytes) {
    long id = file.readId(in);
    if (bytes < 0) {
      throw file.damaged("a string at byte " + in.getBytesRead() + " is shorter than its id");
    } else if (bytes > MAX_NAME_BYTES) {
      in.skip(bytes);
    } else {
      types.defineString(id, in.readByteArray((int) bytes));
    }
  }

  private void className(HprofRecordReader in) {
    in.skip(Integer.BYTES);
    long classId = file.readObjectId(in);
    types.nameClass(classId, file.readId(in));
  }

  /** After the id, a root says which thread, frame or JNI handle holds the object. */
  private void root(HprofRecordTag tag, HprofRecordReader in) {
    roots.add(file.readId(in));
    in.skip(
        switch (tag) {
          case ROOT_JNI_GLOBAL -> file.idBytes();
          case ROOT_NATIVE_STACK, ROOT_THREAD_BLOCK -> Integer.BYTES;
          case ROOT_JNI_LOCAL, ROOT_JAVA_FRAME, ROOT_THREAD_OBJECT, ROOT_JNI_MONITOR ->
              2 * Integer.BYTES;
          default -> 0;
        });
  }

  private void add(long id, int type, int length, long fieldBytes) {
    objects++;
    leastBytes += Long.BYTES + fieldBytes;
    if (leastBytes > HeapBuilder.MAX_BYTES) {
      throw Dump.tooLargeForAnyHeap(file);
    }
    // Once the host is too small, only count on, so as to say how large it has to be.
    if (host.fits(leastHostBytes())) {
      ids.add(id);
      descriptions.add(ObjectIndex.describe(type, length));
    }
  }

  private long leastHostBytes() {
    return Math.max(
        objects * PEAK_BYTES_PER_OBJECT, objects * ObjectIndex.BYTES_PER_OBJECT + leastBytes);
  }

  private Dump finish() {
    if (file.marksItsEnd() ? !ended : objects == 0) {
      throw file.truncated();
    }
    if (ids.size() < objects) {
      // The half covers padding and region tails.
      host.require(
          Host.verifiedFootprint(leastBytes * 3 / 2, objects)
              + objects * ObjectIndex.BYTES_PER_OBJECT,
          "%s, with %s of objects,".formatted(file, Sizes.format(leastBytes)),
          "take a smaller dump");
    }
    ids.trim();
    descriptions.trim();
    ObjectIndex index = new ObjectIndex(ids.elements(), descriptions.elements());
    List<Type> resolved = types.resolve();
    checkConsistent(index, resolved);
    return new Dump(file, index, resolved, roots.toLongArray());
  }

  private void checkConsistent(ObjectIndex index, List<Type> resolved) {
    long[] recordBytes = resolved.stream().mapToLong(this::recordBytes).toArray();
    for (int i = 0; i < index.size(); i++) {
      if (i > 0 && index.id(i) == index.id(i - 1)) {
        throw file.damaged("two objects have the id 0x" + Long.toHexString(index.id(i)));
      }
      if (resolved.get(index.type(i)) instanceof Type.Instance type
          && index.length(i) != recordBytes[index.type(i)]) {
        throw file.damaged("an instance of " + type.name() + " does not match its class");
      }
    }
  }

  private long recordBytes(Type type) {
    return type instanceof Type.Instance instance
        ? instance.fields().stream().asLongStream().sum() + (instance.slots() - 1L) * file.idBytes()
        : 0;
  }
}
