package dev.bitsieve.kernel;

import dev.bitsieve.display.Card;
import dev.bitsieve.job.Heap;
import dev.bitsieve.job.Quantities;
import java.util.ArrayList;
import java.util.List;

/// Makes room again after a cell has run out of memory.
record FullHeap(HeapReserve heap, Variables variables) {
  /// Lets go of what the cell itself declared and filled. Older variables go only if not even a
  /// cell that frees them could be compiled. Returns what to tell the user.
  Card recover(String cell) {
    heap.releaseAll();
    var freed = new ArrayList<String>();
    boolean hasRoom = heap.hasRoomToWork() || free(variables.filledByThisCell(), false, freed);
    if (!hasRoom && !heap.hasRoomToCompile()) {
      hasRoom = free(variables.suspects(cell), true, freed);
    }
    var card =
        Card.titled("Out of memory")
            .with(
                new Card.Warning(
                    "The heap is limited to %s, and %%memory shows what holds it. %s"
                        .formatted(
                            Quantities.bytes(Runtime.getRuntime().maxMemory()), Heap.remedy())));
    if (!freed.isEmpty()) {
      card = card.with("Set to null, to make room: " + String.join(", ", freed) + ".");
    }
    return hasRoom
        ? card.with(freed.isEmpty() ? "Your variables are kept." : "Other variables are kept.")
        : card.with("The heap is still nearly full. Set a large variable to null before you go on.")
            .with(variables.large());
  }

  private boolean free(List<String> names, boolean onlyToCompile, List<String> freed) {
    for (var name : names) {
      variables.clear(name);
      freed.add(name);
      if (heap.hasRoomToWork()) {
        return true;
      }
      if (onlyToCompile && heap.hasRoomToCompile()) {
        break;
      }
    }
    return false;
  }
}
