import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  static int m1(A p1) {
    int value1 = Main.stub1(p1);
    if (!(value1 >= 0 && value1 <= 255)) {
      throw new AssertionError();
    }
    return value1 & 255;
  }
  static int stub1(A p2) {
    // TODO: implement
    return 0;
  }
  public static void main(String[] args) {
    Jdl.run(new T1());
  }
}
enum A { @Source("c") c_1, @Source("b_c") b_c_1 }
class T1 extends ConcurrentProc {
  T1() {
    addEntry(new B1(this));
  }
}
class B1 extends StatementBlock<T1> {
  B1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    Main.m1(A.c_1);
    Main.v1 = Main.v1 * 5 + 1 & 255;
    return null;
  }
}
