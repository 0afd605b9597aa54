// A thread of the source program.
package dvf;

public abstract class ConcurrentProc implements Runnable {
  private StatementBlock<?> entry;

  protected final void addEntry(StatementBlock<?> block) {
    entry = block;
  }

  @Override
  public final void run() {
    for (StatementBlock<?> block = entry; block != null; ) {
      block = block.execute();
    }
  }
}
