import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("set1.v2") static volatile String[] v2 = new String[3];
  static volatile int index1 = Jdl.any(3);
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static boolean query1(String p1) {
    return !Main.v2[0].equals(p1) || !Main.v2[1].equals(p1) || !Main.v2[2].equals(p1);
  }
  public static void main(String[] args) {
    for (int i1 = 0; i1 < 3; i1++) {
      v2[i1] = "";
    }
    Jdl.run(new M0(0));
  }
}
enum M0Signal { @Source("sig0") sig0_1 }
class Message1 extends Signal {
  volatile M0Signal v4 = M0Signal.sig0_1;
  Message1() {
  }
  Message1(M0Signal v4) {
    this.v4 = v4;
  }
}
class M0 extends ConcurrentProc {
  int p2;
  volatile String v3 = "";
  volatile int v5 = 0;
  volatile int v6 = 0;
  volatile M0Signal v7 = M0Signal.sig0_1;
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
      Main.q1.receive();
      instance.v7 = Main.q1.last().v4;
    }
    if (instance.v5 == 4) {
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
    if (instance.v5 == 4) {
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
    if (instance.v5 == 4) {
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
    instance.v6 = 0;
    Main.v1 = Main.v1 * 5 + 11 & 255;
    return new S2(instance);
  }
}
class S2 extends StatementBlock<M0> {
  S2(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    Main.v1 = Main.v1 * 5 + 7 & 255;
    return new S3(instance);
  }
}
class B4 extends StatementBlock<M0> {
  B4(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    instance.v5 = 4;
    return new B1(instance);
  }
}
class B2 extends StatementBlock<M0> {
  B2(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.v7 == M0Signal.sig0_1) {
      instance.v6 = 1;
      return new B5(instance);
    }
    return new B3(instance);
  }
}
class B6 extends StatementBlock<M0> {
  B6(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    Main.v1 = Main.v1 * 5 + 9 & 255;
    if (instance.v6 == 1) {
      Main.v1 = Main.v1 * 5 + 11 & 255;
      return new S5(instance);
    }
    return new S3(instance);
  }
}
class S3 extends StatementBlock<M0> {
  S3(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    instance.v6 = 2;
    if (!Main.query1(instance.v3)) {
      throw new AssertionError();
    }
    Main.v1 = Main.v1 * 5 + 1 & 255;
    return new S4(instance);
  }
}
class S4 extends StatementBlock<M0> {
  S4(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    return new B4(instance);
  }
}
class S5 extends StatementBlock<M0> {
  S5(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    return null;
  }
}
