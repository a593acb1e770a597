package dev.gclab.bench.cli;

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
}
