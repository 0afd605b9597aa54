import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("set1.v2") static volatile String[] v2 = new String[1];
  static volatile int index1 = Jdl.any(1);
  public static void main(String[] args) {
    for (int i1 = 0; i1 < 1; i1++) {
      v2[i1] = "";
    }
    Jdl.run(new M0(0), new M0(1));
  }
}
class M0 extends ConcurrentProc {
  int p1;
  volatile int v3 = 0;
  volatile int v4 = 0;
  M0(int p1) {
    this.p1 = p1;
    addEntry(new S1(this));
  }
}
class B1 extends StatementBlock<M0> {
  B1(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.p1 == 0) {
      for (long tries1 = 0; ; tries1++) {
        if (false) {
        } else {
          Jdl.pause(tries1);
          continue;
        }
        break;
      }
    }
    if (instance.p1 == 1) {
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
    instance.v4 = 0;
    Main.v2[0] = "yes";
    Main.index1 = Jdl.any(1);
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
