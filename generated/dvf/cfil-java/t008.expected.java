import dvf.*;

class Main {
  @Source("v3") static volatile int v3 = 0;
  @Source("v2") static volatile A v2 = A.c_1;
  @Source("set1.v1") static volatile int[] v1 = new int[3];
  static volatile int index1 = Jdl.any(3);
  public static void main(String[] args) {
    Jdl.run(new T1("yes".equals("yes")));
  }
}
enum A { @Source("c") c_1, @Source("b_c") b_c_1 }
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
    if (!(Main.v1[0] >= 1 && Main.v1[1] >= 1 && Main.v1[2] >= 1)) {
      throw new AssertionError();
    }
    while (true) {
      Main.v2 = A.c_1;
      Main.v3 = Main.v3 * 5 + 1 & 255;
    }
  }
}
