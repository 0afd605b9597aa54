import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  public static void main(String[] args) {
    Jdl.run(new T1(true));
  }
}
class T1 extends ConcurrentProc {
  boolean p1;
  T1(boolean p1) {
    this.p1 = p1;
    addEntry(new B1(this));
  }
}
class B1 extends StatementBlock<T1> {
  B1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    instance.p1 = Main.v1 < 100;
    Main.v1 = Main.v1 * 5 + 1 & 255;
    return null;
  }
}
