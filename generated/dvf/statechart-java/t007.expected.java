import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("set1.v1") static volatile int[] v1 = new int[3];
  static volatile int index1 = Jdl.any(3);
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static final MessageQueue<Message2> q2 = new MessageQueue<>(Message2::new);
  public static void main(String[] args) {
    Jdl.run(new M0(0), new M1(1), new M1(2));
  }
}
enum M1Signal { @Source("sig0") sig0_1 }
class Message1 extends Signal {
  volatile M1Signal v3 = M1Signal.sig0_1;
  Message1() {
  }
  Message1(M1Signal v3) {
    this.v3 = v3;
  }
}
class Message2 extends Signal {
  volatile M1Signal v4 = M1Signal.sig0_1;
  Message2() {
  }
  Message2(M1Signal v4) {
    this.v4 = v4;
  }
}
class M0 extends ConcurrentProc {
  int p1;
  volatile int v5 = 0;
  volatile int v6 = 0;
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
    instance.v6 = 0;
    if (!(Main.v1[0] < 200 && Main.v1[1] < 200 && Main.v1[2] < 200)) {
      throw new AssertionError();
    }
    Main.v2 = Main.v2 * 5 + 3 & 255;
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
  volatile int v7 = 0;
  volatile int v8 = 0;
  volatile M1Signal v9 = M1Signal.sig0_1;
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
    if (instance.p2 == 1) {
      Main.q1.receive();
      instance.v9 = Main.q1.last().v3;
    }
    if (instance.p2 == 2) {
      Main.q2.receive();
      instance.v9 = Main.q2.last().v4;
    }
    if (instance.v7 == 4) {
      return new B5(instance);
    }
    return new B6(instance);
  }
}
class B6 extends StatementBlock<M1> {
  B6(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    if (instance.v7 == 4) {
      return new B7(instance);
    }
    return new B8(instance);
  }
}
class B8 extends StatementBlock<M1> {
  B8(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    if (instance.v7 == 4) {
      return new B9(instance);
    }
    return new S3(instance);
  }
}
class S3 extends StatementBlock<M1> {
  S3(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    instance.v8 = 0;
    Main.v2 = Main.v2 * 5 + 11 & 255;
    return new S4(instance);
  }
}
class S4 extends StatementBlock<M1> {
  S4(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    Main.v2 = Main.v2 * 5 + 7 & 255;
    return new B7(instance);
  }
}
class B7 extends StatementBlock<M1> {
  B7(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    instance.v7 = 4;
    return new B4(instance);
  }
}
class B5 extends StatementBlock<M1> {
  B5(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    if (instance.v9 == M1Signal.sig0_1 && Main.v2 < 100) {
      instance.v8 = 1;
      return new B9(instance);
    }
    return new B6(instance);
  }
}
class B9 extends StatementBlock<M1> {
  B9(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    Main.v2 = Main.v2 * 5 + 9 & 255;
    if (instance.v8 == 1) {
      Main.v2 = Main.v2 * 5 + 11 & 255;
      return new S5(instance);
    }
    return new S5(instance);
  }
}
class S5 extends StatementBlock<M1> {
  S5(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    return null;
  }
}
