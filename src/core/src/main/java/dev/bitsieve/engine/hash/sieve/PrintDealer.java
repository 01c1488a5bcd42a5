package dev.bitsieve.engine.hash.sieve;

import dev.bitsieve.input.block.SinkPool;
import dev.bitsieve.support.SpillFile;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/// Deals hashes to their lanes, in the order in which they come.
///
/// Writing to thousands of places at once misses the cache. So hashes first gather in a tray for
/// each group of lanes. Only that needs a turn: threads empty full trays side by side.
final class PrintDealer {
  private record Group(PrintLanes lanes, Queue<long[]> fullTrays) {}

  private final int groupShift;
  private final int trayLength;
  private final List<Group> groups;
  private final SinkPool<long[]> spareTrays;
  private final long[][] trays;
  private final int[] inTray;

  PrintDealer(Mesh mesh) {
    int count = mesh.groups();
    int lanes = mesh.lanes() / count;
    var buffers = new byte[mesh.lanes() * mesh.stride()];
    groupShift = -Integer.numberOfTrailingZeros(count);
    trayLength = mesh.trayLength();
    groups =
        IntStream.range(0, count)
            .mapToObj(i ->
                new Group(
                    new PrintLanes(mesh, buffers, i * lanes, lanes), new ConcurrentLinkedQueue<>()))
            .toList();
    spareTrays = new SinkPool<>(() -> new long[trayLength]);
    trays = new long[count][trayLength];
    inTray = new int[count];
  }

  /// For one thread at a time. `full` gets the groups that it must then [#empty].
  void add(long[] hashes, int count, IntConsumer full) {
    for (int i = 0; (i = addUntilFull(hashes, i, count)) < count; i++) {
      int group = (int) (hashes[i] >>> groupShift);
      groups.get(group).fullTrays.add(trays[group]);
      trays[group] = spareTrays.take();
      inTray[group] = 0;
      full.accept(group);
    }
  }

  private int addUntilFull(long[] hashes, int from, int count) {
    int i = from;
    for (; i < count; i++) {
      int group = (int) (hashes[i] >>> groupShift);
      int at = inTray[group]++;
      trays[group][at] = hashes[i];
      if (at + 1 == trayLength) {
        break;
      }
    }
    return i;
  }

  /// Empties a group's full trays, which keep their order whichever thread comes first.
  void empty(int number, List<SpillFile> files) {
    var group = groups.get(number);
    synchronized (group) {
      for (long[] tray; (tray = group.fullTrays.poll()) != null; ) {
        group.lanes.add(tray, trayLength, files);
        spareTrays.giveBack(tray);
      }
    }
  }

  /// Writes the rest of a group, which is then ready for another input.
  void finish(int group, List<SpillFile> files) {
    var lanes = groups.get(group).lanes;
    lanes.add(trays[group], inTray[group], files);
    lanes.finish(files);
    inTray[group] = 0;
  }
}
