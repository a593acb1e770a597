package dev.gclab.bench.cli;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;

/** Tells gzipped files by their content, since {@code jcmd -gz} adds nothing to a file's name. */
public final class Gzip {
  private Gzip() {}

  /** Looks at the first two bytes, and leaves them unread. */
  public static boolean opens(BufferedInputStream in) throws IOException {
    in.mark(2);
    int magic = in.read() | in.read() << Byte.SIZE;
    in.reset();
    return magic == GZIPInputStream.GZIP_MAGIC;
  }
}
