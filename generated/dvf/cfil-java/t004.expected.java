import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = -200 & 255;
  @Source("set1.v2") static volatile String[] v2 = new String[2];
  static volatile int index1 = Jdl.any(2);
  public static void main(String[] args) {
    for (int i1 = 0; i1 < 2; i1++) {
      v2[i1] = "";
    }
    Jdl.run(new T1(!"yes".equals("yes")));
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
    for (long tries1 = 0; ; tries1++) {
      if (Main.v1 < 100) {
        return null;
      } else {
        Jdl.pause(tries1);
        continue;
      }
    }
  }
}
class B2 extends StatementBlock<T1> {
  B2(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    Main.index1 = Jdl.any(2);
    Main.v2[0] = "two words";
    Main.v2[1] = "two words";
    Main.v1 = Main.v1 * 5 + 3 & 255;
    return null;
  }
}
