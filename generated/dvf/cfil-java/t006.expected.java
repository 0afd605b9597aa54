import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v3") static volatile int v3 = 0;
  public static void main(String[] args) {
    Jdl.run(new T1());
  }
}
class C1 {
  C1() {
  }
  boolean m1(int p1) {
    Main.v2 = p1;
    Main.v2 = Main.v2 * 5 + 5 & 255;
    return Main.v2 < 100;
  }
}
class T1 extends ConcurrentProc {
  volatile C1 v1;
  T1() {
    v1 = new C1();
    addEntry(new B1(this));
  }
}
class B1 extends StatementBlock<T1> {
  B1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    for (long tries1 = 0; ; tries1++) {
      if (instance.v1.m1(-1 & 255)) {
        Main.v2 = Main.v2 * 5 + 1 & 255;
      } else if (Main.v2 < 100) {
        return new B1(instance);
      } else {
        Jdl.pause(tries1);
        continue;
      }
      break;
    }
    Main.v2 = Main.v2 * 5 + 3 & 255;
    return null;
  }
}
