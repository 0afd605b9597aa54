import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("set1.v1") static volatile String[] v1 = new String[1];
  static volatile int index1 = Jdl.any(1);
  static final Object lock1 = new Object();
  public static void main(String[] args) {
    for (int i1 = 0; i1 < 1; i1++) {
      v1[i1] = "";
    }
    Jdl.run(new T1(-1 & 255));
  }
}
class T1 extends ConcurrentProc {
  int p1;
  T1(int p1) {
    this.p1 = p1;
    addEntry(new B1(this));
  }
}
class B1 extends StatementBlock<T1> {
  B1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    synchronized (Main.lock1) {
      while (true) {
        Main.v1[Main.index1] = "two words";
        Main.v2 = Main.v2 * 5 + 1 & 255;
      }
    }
  }
}
