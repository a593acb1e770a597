package dev.gclab.bench.cli;

/** A benchmark or a child JVM failed, which ends the command with status 1. */
public final class FailedRunException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The message names the cause. The remedy is the same for all. */
  public FailedRunException(String message) {
    super(message);
  }
}
