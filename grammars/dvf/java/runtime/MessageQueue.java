// The queue of a signal.
package dvf;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Supplier;

public class MessageQueue<S extends Signal> {
  private static final int CAPACITY = 2;

  private final Queue<S> queue = new ArrayBlockingQueue<>(CAPACITY);
  private final ThreadLocal<S> last;

  /** A thread that has received nothing yet reads a message made by {@code blank}. */
  public MessageQueue(Supplier<S> blank) {
    last = ThreadLocal.withInitial(blank);
  }

  /** Waits while the queue is full. */
  public void send(S message) {
    for (long tries = 0; !queue.offer(message); tries++) {
      Jdl.pause(tries);
    }
  }

  /** Waits while the queue is empty. */
  public void receive() {
    S message;
    for (long tries = 0; (message = queue.poll()) == null; tries++) {
      Jdl.pause(tries);
    }
    last.set(message);
  }

  /** The message that the calling thread received last. */
  public S last() {
    return last.get();
  }
}
