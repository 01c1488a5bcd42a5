package dev.bitsieve.job;

/// The thread that ran a job was interrupted. Its workers have ended by the time this is caught.
public final class JobStoppedException extends BitsieveException {
  public JobStoppedException() {
    super("Stopped.");
  }
}
