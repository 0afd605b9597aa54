// Starts the threads of a program, lets them wait, and notices when none of them can go on.
package dvf;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

public final class Jdl {
  /** So many tries of a wait follow each other at once, since its test may have an effect. */
  private static final int EAGER_TRIES = 1000;

  private static final long NAP_NANOS = 200_000;

  private Jdl() {}

  /** Every thread that has not ended is waiting for another. */
  public static final class Deadlock extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final class Worker extends Thread {
    volatile Throwable failure;
    /** How many waits it has begun, and how many naps it has taken in them. */
    volatile long waits, naps;

    Worker(ConcurrentProc proc) {
      super(proc);
      setDaemon(true);
      setUncaughtExceptionHandler((thread, thrown) -> failure = thrown);
    }
  }

  /** Where a worker stood at some moment. */
  private record Mark(Worker worker, boolean ended, boolean locked, long waits, long naps) {
    Mark(Worker worker) {
      this(worker, !worker.isAlive(), worker.getState() == Thread.State.BLOCKED, worker.waits, worker.naps);
    }

    boolean hasMoved(Mark now) {
      return now.ended != ended || now.locked != locked || now.waits != waits;
    }

    /** Between two naps lies a whole try that failed. */
    boolean isStuck(Mark now) {
      return ended || locked || now.naps >= naps + 2;
    }
  }

  /** Any number from 0 to {@code size - 1}. */
  public static int any(int size) {
    return ThreadLocalRandom.current().nextInt(size);
  }

  /** Follows each failed try of a wait, counted from 0. */
  public static void pause(long tries) {
    Worker self = (Worker) Thread.currentThread();
    if (self.isInterrupted()) {
      throw new CancellationException();
    } else if (tries == 0) {
      self.waits++;
    } else if (tries > EAGER_TRIES) {
      self.naps++;
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  /** Runs the threads until all have ended. Throws what one of them throws, or a {@link Deadlock}. */
  public static void run(ConcurrentProc... procs) {
    List<Worker> workers = new ArrayList<>();
    for (ConcurrentProc proc : procs) {
      workers.add(new Worker(proc));
    }
    workers.forEach(Thread::start);
    try {
      watch(workers);
    } finally {
      workers.forEach(Thread::interrupt);
    }
  }

  private static void watch(List<Worker> workers) {
    List<Mark> before = marks(workers);
    while (true) {
      LockSupport.parkNanos(NAP_NANOS);
      List<Mark> now = marks(workers);
      boolean ended = true, moved = false, stuck = true;
      for (int i = 0; i < workers.size(); i++) {
        rethrow(workers.get(i).failure);
        ended &= now.get(i).ended;
        moved |= before.get(i).hasMoved(now.get(i));
        stuck &= before.get(i).isStuck(now.get(i));
      }
      if (ended) {
        return;
      } else if (moved) {
        before = now;
      } else if (stuck && locksAreHeld(now)) {
        throw new Deadlock();
      }
    }
  }

  /** A thread counts as blocked for a while after its lock has become free. */
  private static boolean locksAreHeld(List<Mark> marks) {
    return marks.stream().filter(Mark::locked).allMatch(mark -> {
      ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(mark.worker.getId());
      return info != null && info.getLockOwnerId() != -1;
    });
  }

  private static List<Mark> marks(List<Worker> workers) {
    return workers.stream().map(Mark::new).toList();
  }

  private static void rethrow(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    } else if (failure instanceof RuntimeException exception) {
      throw exception;
    }
  }
}
