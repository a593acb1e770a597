package dev.gclab.bench.cli;

import java.io.IOException;

/** Bad usage or input, which ends the command with status 2. */
public final class BadInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message is one sentence that names the cause and the remedy. */
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Returns the refusal for a temporary file that cannot be written. */
  public static BadInputException noTemporaryFile(IOException e) {
    return new BadInputException(
        "cannot write a temporary file (%s); make room, or start java with another -Djava.io.tmpdir."
            .formatted(e.getMessage()),
        e);
  }
}
