import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v3") static volatile int v3 = 0;
  @Source("set1.v2") static volatile int[] v2 = new int[1];
  static volatile int index1 = Jdl.any(1);
  static int m1(int p1) {
    Main.v1 = p1;
    Main.v2[Main.index1] = 70000;
    Main.v1 = Main.v1 * 5 + 5 & 255;
    return 1;
  }
  public static void main(String[] args) {
    Jdl.run(new M0(0));
  }
}
class M0 extends ConcurrentProc {
  int p2;
  volatile int v4 = 0;
  volatile int v5 = 0;
  M0(int p2) {
    this.p2 = p2;
    addEntry(new S1(this));
  }
}
class B1 extends StatementBlock<M0> {
  B1(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.p2 == 0) {
      for (long tries1 = 0; ; tries1++) {
        if (false) {
        } else {
          Jdl.pause(tries1);
          continue;
        }
        break;
      }
    }
    return new B2(instance);
  }
}
class B2 extends StatementBlock<M0> {
  B2(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    return new B3(instance);
  }
}
class B3 extends StatementBlock<M0> {
  B3(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    return new S1(instance);
  }
}
class S1 extends StatementBlock<M0> {
  S1(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    instance.v5 = 0;
    Main.m1(-1 & 255);
    Main.v1 = Main.v1 * 5 + 1 & 255;
    return new S2(instance);
  }
}
class S2 extends StatementBlock<M0> {
  S2(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    return null;
  }
}
