import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  static int m1(boolean p1) {
    int value1 = Main.stub1(p1);
    if (!(value1 >= 0 && value1 <= 255)) {
      throw new AssertionError();
    }
    return value1 & 255;
  }
  static int stub1(boolean p2) {
    // TODO: implement
    return 0;
  }
  public static void main(String[] args) {
    Jdl.run(new M0(0), new M0(1));
  }
}
class M0 extends ConcurrentProc {
  int p3;
  volatile int v2 = 0;
  volatile int v3 = 0;
  M0(int p3) {
    this.p3 = p3;
    addEntry(new S1(this));
  }
}
class B1 extends StatementBlock<M0> {
  B1(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.p3 == 0) {
      for (long tries1 = 0; ; tries1++) {
        if (false) {
        } else {
          Jdl.pause(tries1);
          continue;
        }
        break;
      }
    }
    if (instance.p3 == 1) {
      for (long tries2 = 0; ; tries2++) {
        if (false) {
        } else {
          Jdl.pause(tries2);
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
    instance.v3 = 0;
    Main.m1(Main.v1 > 100);
    Main.v1 = Main.v1 * 5 + 3 & 255;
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
