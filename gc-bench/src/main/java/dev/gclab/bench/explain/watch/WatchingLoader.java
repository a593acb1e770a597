package dev.gclab.bench.explain.watch;

import com.google.common.io.Resources;
import dev.gclab.bench.cli.BadInputException;
import dev.gclab.bench.collectors.CompileException;
import dev.gclab.g1.plab.Plab;
import dev.gclab.g1.plab.PlabAllocator;
import dev.gclab.g1.plab.PlabBooster;
import dev.gclab.g1.plab.Plabs;
import dev.gclab.heap.memory.Memory;
import dev.gclab.heap.memory.ObjectLayout;
import dev.gclab.heap.region.Regions;
import dev.gclab.heap.work.Tracer;
import dev.gclab.markbits.MarkBitmap;
import dev.gclab.markcompact.traversal.WorkList;
import java.io.IOException;
import java.net.URL;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AdviceAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Loads gclab a second time, with calls to {@link Probe} around the methods that collectors work
 * through. So no collector needs code for being watched, and the libraries pay nothing elsewhere.
 */
public final class WatchingLoader extends ClassLoader {
  private static final Map<String, Set<String>> WATCHED =
      Map.of(
          Memory.class.getName(),
          Set.of("load", "loadAcquire", "store", "compareAndExchange", "copy", "fill"),
          ObjectLayout.class.getName(),
          Set.of("format"),
          MarkBitmap.class.getName(),
          Set.of("mark", "markAtomically", "markPair", "clear", "clearRange", "setCell"),
          Regions.class.getName(),
          Set.of("transition"),
          Tracer.class.getName(),
          Set.of("<init>", "push", "nextSlot"),
          WorkList.class.getName(),
          Set.of("<init>", "addRoot", "addReferents", "refill", "pop"),
          Plabs.class.getName(),
          Set.of("allocator"),
          PlabAllocator.class.getName(),
          Set.of("allocate"),
          PlabBooster.class.getName(),
          Set.of("nextWords", "refill"),
          Plab.class.getName(),
          Set.of("allocate", "reset", "retire"));

  /** The command must recognise these when they come out. */
  private static final Set<String> SHARED =
      Set.of(BadInputException.class.getName(), CompileException.class.getName());

  public WatchingLoader() {
    super(WatchingLoader.class.getClassLoader());
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    URL file = getParent().getResource(name.replace('.', '/') + ".class");
    if (file == null || !name.startsWith("dev.gclab.") || SHARED.contains(name)) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    try {
      byte[] bytes = Resources.toByteArray(file);
      Set<String> methods = WATCHED.get(name);
      bytes = methods == null ? bytes : withProbes(bytes, methods);
      return defineClass(name, bytes, 0, bytes.length, WatchingLoader.class.getProtectionDomain());
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  private static byte[] withProbes(byte[] bytes, Set<String> methods) {
    ClassReader reader = new ClassReader(bytes);
    String owner = reader.getClassName().substring(reader.getClassName().lastIndexOf('/') + 1);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
            return methods.contains(name)
                ? new Probing(next, access, owner, name, descriptor)
                : next;
          }
        },
        ClassReader.EXPAND_FRAMES);
    return writer.toByteArray();
  }

  /** Adds a call at a method's start, and one before each of its returns. */
  private static final class Probing extends AdviceAdapter {
    private static final Type PROBE = Type.getType(Probe.class);
    private static final Method ENTER = Method.getMethod("void enter(String, Object, Object[])");
    private static final Method EXIT =
        Method.getMethod("void exit(Object, String, Object, Object[])");

    private final String owner;

    Probing(MethodVisitor next, int access, String owner, String name, String descriptor) {
      super(Opcodes.ASM9, next, access, name, descriptor);
      this.owner = owner;
    }

    @Override
    protected void onMethodEnter() {
      call(ENTER);
    }

    @Override
    protected void onMethodExit(int opcode) {
      if (opcode == ATHROW) {
        return;
      }
      if (opcode == RETURN) {
        visitInsn(ACONST_NULL);
      } else {
        visitInsn(getReturnType().getSize() == 2 ? DUP2 : DUP);
        valueOf(getReturnType());
      }
      call(EXIT);
    }

    private void call(Method probe) {
      push(owner + "." + getName());
      if ((getAccess() & ACC_STATIC) == 0) {
        loadThis();
      } else {
        push(owner);
      }
      loadArgArray();
      invokeStatic(PROBE, probe);
    }
  }
}
