package dev.gclab.bench.workload;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A graph of plain Java objects with real fields, for HotSpot's collectors. */
final class JavaGraph implements Graph {
  private final List<Variable> variables = new ArrayList<>();

  // Each layout adds a field to the one before. HotSpot lays them out as it would a flat class.
  private static class Box {
    int value;
  }

  private static class Text extends Box {
    @Nullable Object first;
  }

  private static class Node extends Text {
    @Nullable Object second;
  }

  private static class Entry extends Node {
    @Nullable Object third;
  }

  private static class Vertex extends Entry {
    @Nullable Object fourth;
  }

  private static final class TreeEntry extends Vertex {
    @Nullable Object fifth;
  }

  @Override
  public Variable variable() {
    Variable variable = new Root();
    variables.add(variable);
    return variable;
  }

  @Override
  public long youngBytes() {
    return Long.MAX_VALUE;
  }

  @Override
  public void close() {
    variables.forEach(Variable::clear);
  }

  private static final class Root implements Variable {
    private @Nullable Object object;

    private Object get() {
      return requireNonNull(object);
    }

    @Override
    public void allocate(Layout layout, int value) {
      Box record =
          switch (layout) {
            case BOX -> new Box();
            case STRING -> new Text();
            case NODE -> new Node();
            case ENTRY -> new Entry();
            case VERTEX -> new Vertex();
            case TREE_ENTRY -> new TreeEntry();
          };
      record.value = value;
      object = record;
    }

    @Override
    public void allocateSlots(int length) {
      object = new Object[length];
    }

    @Override
    public void allocateBytes(int length) {
      object = new byte[length];
    }

    @Override
    public void set(Variable other) {
      object = ((Root) other).object;
    }

    @Override
    public void clear() {
      object = null;
    }

    @Override
    public void load(Variable from, int slot) {
      Object holder = ((Root) from).get();
      if (holder instanceof Object[] array) {
        object = array[slot];
        return;
      }
      object =
          switch (slot) {
            case 0 -> ((Text) holder).first;
            case 1 -> ((Node) holder).second;
            case 2 -> ((Entry) holder).third;
            case 3 -> ((Vertex) holder).fourth;
            default -> ((TreeEntry) holder).fifth;
          };
    }

    @Override
    public void store(int slot, Variable value) {
      Object holder = get();
      Object target = ((Root) value).object;
      if (holder instanceof Object[] array) {
        array[slot] = target;
        return;
      }
      switch (slot) {
        case 0 -> ((Text) holder).first = target;
        case 1 -> ((Node) holder).second = target;
        case 2 -> ((Entry) holder).third = target;
        case 3 -> ((Vertex) holder).fourth = target;
        default -> ((TreeEntry) holder).fifth = target;
      }
    }

    @Override
    public boolean isNull() {
      return object == null;
    }

    @Override
    public boolean isSame(Variable other) {
      return object == ((Root) other).object;
    }

    @Override
    public int value() {
      return ((Box) get()).value;
    }

    @Override
    public int length() {
      return get() instanceof byte[] bytes ? bytes.length : ((Object[]) get()).length;
    }

    @Override
    public void writeBytes(int index, byte[] source, int offset, int count) {
      System.arraycopy(source, offset, get(), index, count);
    }

    @Override
    public void readBytes(int index, byte[] target, int count) {
      System.arraycopy(get(), index, target, 0, count);
    }
  }
}
