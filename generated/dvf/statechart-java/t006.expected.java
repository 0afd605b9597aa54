import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = -0 & 255;
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  public static void main(String[] args) {
    Jdl.run(new M0(0), new M1(1), new M1(2));
  }
}
enum A_b { @Source("c") c_1, @Source("b_c") b_c_1 }
enum M0Signal { @Source("sig0") sig0_1, @Source("sig1") sig1_1 }
class Message1 extends Signal {
  volatile M0Signal v2 = M0Signal.sig0_1;
  volatile A_b v3 = A_b.c_1;
  volatile boolean v4 = false;
  Message1() {
  }
  Message1(M0Signal v2, A_b v3, boolean v4) {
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
  volatile A_b p1 = A_b.c_1;
  volatile boolean p2 = false;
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
      if (instance.v7 == M0Signal.sig1_1) {
        instance.p1 = Main.q1.last().v3;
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
    Main.q1.send(new Message1(M0Signal.sig1_1, A_b.c_1, instance.p2));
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
class M1 extends ConcurrentProc {
  int p4;
  volatile int v8 = 0;
  volatile int v9 = 0;
  M1(int p4) {
    this.p4 = p4;
    addEntry(new S3(this));
  }
}
class B4 extends StatementBlock<M1> {
  B4(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    if (instance.p4 == 1) {
      for (long tries1 = 0; ; tries1++) {
        if (false) {
        } else {
          Jdl.pause(tries1);
          continue;
        }
        break;
      }
    }
    if (instance.p4 == 2) {
      for (long tries2 = 0; ; tries2++) {
        if (false) {
        } else {
          Jdl.pause(tries2);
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
    instance.v9 = 0;
    Main.q1.send(new Message1(M0Signal.sig0_1, A_b.c_1, false));
    Main.v1 = Main.v1 * 5 + 1 & 255;
    return new S4(instance);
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
