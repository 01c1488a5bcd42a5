package dev.bitsieve.job;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A job that cannot be done. The message alone says what stands in the way and what to do.
public class BitsieveException extends RuntimeException {
  public BitsieveException(String message) {
    super(message);
  }

  public BitsieveException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /// A failure to do `action`, such as "read a.txt", with the system's reason in the message.
  public static BitsieveException cannot(String action, IOException cause) {
    return new BitsieveException("Cannot " + action + ": " + reason(cause) + ".", cause);
  }

  /// An input that had to be read several times gave different content.
  public static BitsieveException changedBetweenPasses(String input) {
    return new BitsieveException(
        input
            + " changed between two passes over it, so the result would be wrong. Work on a copy that nothing writes to.");
  }

  static String reason(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> Objects.toString(failure.getMessage(), failure.toString());
    };
  }
}
