package dev.gclab.bench.workload;

/** A root that holds one object or null. Since programs hold nothing else, any call may pause. */
interface Variable {
  /** {@code this = new Layout(value)} */
  void allocate(Layout layout, int value);

  /** {@code this = new Object[length]} */
  void allocateSlots(int length);

  /** {@code this = new byte[length]} */
  void allocateBytes(int length);

  /** {@code this = other} */
  void set(Variable other);

  /** {@code this = null} */
  void clear();

  /** {@code this = object[slot]}, of a record or a reference array. */
  void load(Variable object, int slot);

  /** {@code this[slot] = value}, of a record or a reference array. */
  void store(int slot, Variable value);

  boolean isNull();

  boolean isSame(Variable other);

  /** Returns a record's value. */
  int value();

  /** Returns an array's length. */
  int length();

  void writeBytes(int index, byte[] source, int offset, int count);

  void readBytes(int index, byte[] target, int count);
}
