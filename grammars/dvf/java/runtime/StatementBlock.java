// The pieces of a thread between its jumps.
package dvf;

public abstract class StatementBlock<T extends ConcurrentProc> {
  /** The thread, whose fields are its variables. */
  protected final T instance;

  protected StatementBlock(T instance) {
    this.instance = instance;
  }

  /** Runs the statements, and gives the block to run next, or null to end the thread. */
  protected abstract StatementBlock<T> execute();
}
