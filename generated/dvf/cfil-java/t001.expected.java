import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v1") static volatile C1 v1;
  public static void main(String[] args) {
    v1 = new C1();
    Jdl.run(new T1());
  }
}
class C1 {
  C1() {
  }
  int m1() {
    int value1 = stub1();
    if (!(value1 >= 0 && value1 <= 255)) {
      throw new AssertionError();
    }
    return value1 & 255;
  }
  int stub1() {
    // TODO: implement
    return 0;
  }
}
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
    Main.v1.m1();
    Main.v2 = Main.v2 * 5 + 1 & 255;
    return null;
  }
}
