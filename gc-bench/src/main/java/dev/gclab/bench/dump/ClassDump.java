package dev.gclab.bench.dump;

import com.google.common.primitives.ImmutableIntArray;
import com.google.common.primitives.ImmutableLongArray;
import shark.HprofRecordReader;
import shark.PrimitiveType;

/**
 * A class's record. Shark's own leaves out the constant pool.
 *
 * @param id the id of the class object
 * @param references the ids that it refers to, its superclass first
 * @param fields the instance fields that it declares: each one's bytes, or {@link #REFERENCE}
 */
record ClassDump(long id, ImmutableLongArray references, ImmutableIntArray fields) {
  static final int REFERENCE = 0;

  static ClassDump read(HprofFile file, HprofRecordReader in) {
    long id = file.readObjectId(in);
    ImmutableLongArray.Builder references = ImmutableLongArray.builder();
    references.add(file.readId(in)); // superclass
    references.add(file.readId(in)); // loader
    references.add(file.readId(in)); // signers
    references.add(file.readId(in)); // protection domain
    in.skip(2 * file.idBytes() + Integer.BYTES); // two reserved ids, and the instance size
    readValues(file, in, Short.BYTES, references); // constant pool
    readValues(file, in, file.idBytes(), references); // statics

    ImmutableIntArray.Builder fields = ImmutableIntArray.builder();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      in.skip(file.idBytes());
      fields.add(readField(file, in));
    }
    return new ClassDump(id, references.build(), fields.build());
  }

  long superclass() {
    return references.get(0);
  }

  private static void readValues(
      HprofFile file, HprofRecordReader in, int nameBytes, ImmutableLongArray.Builder references) {
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      in.skip(nameBytes);
      int field = readField(file, in);
      if (field == REFERENCE) {
        references.add(file.readId(in));
      } else {
        in.skip(field);
      }
    }
  }

  private static int readField(HprofFile file, HprofRecordReader in) {
    int code = in.readUnsignedByte();
    return code == PrimitiveType.REFERENCE_HPROF_TYPE
        ? REFERENCE
        : file.primitive(code).getByteSize();
  }
}
