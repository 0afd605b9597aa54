import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  public static void main(String[] args) {
    Jdl.run(new M0(0), new M0(1));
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
    if (instance.v2 == 4) {
      return new B2(instance);
    }
    return new B3(instance);
  }
}
class B3 extends StatementBlock<M0> {
  B3(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.v2 == 4) {
      return new B4(instance);
    }
    return new B5(instance);
  }
}
class B5 extends StatementBlock<M0> {
  B5(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.v2 == 4) {
      return new B6(instance);
    }
    return new S1(instance);
  }
}
class S1 extends StatementBlock<M0> {
  S1(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    instance.v3 = 0;
    for (long tries3 = 0; ; tries3++) {
      if (Main.v1 < 100) {
        Main.v1 = Main.v1 * 5 + 3 & 255;
      } else if (Main.v1 > 100) {
        if (!(Main.v1 < 100)) {
          throw new AssertionError();
        }
        Main.v1 = Main.v1 * 5 + 1 & 255;
      } else {
        Jdl.pause(tries3);
        continue;
      }
      break;
    }
    Main.v1 = Main.v1 * 5 + 1 & 255;
    return new S2(instance);
  }
}
class S2 extends StatementBlock<M0> {
  S2(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    Main.v1 = Main.v1 * 5 + 7 & 255;
    return new B4(instance);
  }
}
class B4 extends StatementBlock<M0> {
  B4(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    instance.v2 = 4;
    if (true) {
      instance.v3 = 1;
      return new B6(instance);
    }
    return new B1(instance);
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
class B6 extends StatementBlock<M0> {
  B6(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    Main.v1 = Main.v1 * 5 + 9 & 255;
    if (instance.v3 == 1) {
      Main.v1 = Main.v1 * 5 + 11 & 255;
      return new S3(instance);
    }
    return new S3(instance);
  }
}
class S3 extends StatementBlock<M0> {
  S3(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    return null;
  }
}
