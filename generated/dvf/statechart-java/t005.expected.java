import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static final Object lock1 = new Object();
  public static void main(String[] args) {
    Jdl.run(new M0(0));
  }
}
enum M0Signal { @Source("sig0") sig0_1, @Source("sig1") sig1_1 }
class Message1 extends Signal {
  volatile M0Signal v2 = M0Signal.sig0_1;
  volatile boolean v3 = false;
  volatile int v4 = 0;
  Message1() {
  }
  Message1(M0Signal v2, boolean v3, int v4) {
    this.v2 = v2;
    this.v3 = v3;
    this.v4 = v4;
  }
}
class M0 extends ConcurrentProc {
  int p3;
  volatile int v5 = 0;
  volatile int v6 = 0;
  volatile M0Signal v7 = M0Signal.sig0_1;
  volatile boolean p1 = false;
  volatile int p2 = 0;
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
      Main.q1.receive();
      instance.v7 = Main.q1.last().v2;
      if (instance.v7 == M0Signal.sig0_1) {
        instance.p1 = Main.q1.last().v3;
      }
      if (instance.v7 == M0Signal.sig1_1) {
        instance.p2 = Main.q1.last().v4;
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
    synchronized (Main.lock1) {
      Main.q1.send(new Message1(M0Signal.sig1_1, false, 2 / (1 | 1) & 255));
      Main.v1 = Main.v1 * 5 + 1 & 255;
    }
    Main.q1.send(new Message1(M0Signal.sig0_1, "two words".equals("yes"), 0));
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
