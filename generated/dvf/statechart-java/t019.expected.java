import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  public static void main(String[] args) {
    Jdl.run(new M0(0), new M0(1), new M1(2));
  }
}
class M0 extends ConcurrentProc {
  int p1;
  volatile int v2 = 0;
  volatile int v3 = 0;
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
    instance.v3 = 0;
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
class M1 extends ConcurrentProc {
  int p2;
  volatile int v4 = 0;
  volatile int v5 = 0;
  M1(int p2) {
    this.p2 = p2;
    addEntry(new S3(this));
  }
}
class B4 extends StatementBlock<M1> {
  B4(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    if (instance.p2 == 2) {
      for (long tries3 = 0; ; tries3++) {
        if (false) {
        } else {
          Jdl.pause(tries3);
          continue;
        }
        break;
      }
    }
    return new B5(instance);
  }
}
class B5 extends StatementBlock<M1> {
  B5(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    return new B6(instance);
  }
}
class B6 extends StatementBlock<M1> {
  B6(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    return new S3(instance);
  }
}
class S3 extends StatementBlock<M1> {
  S3(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    instance.v5 = 0;
    while (true) {
      Main.v1 = Main.v1 * 5 + 1 & 255;
    }
  }
}
class S4 extends StatementBlock<M1> {
  S4(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    return null;
  }
}
