import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v2") static volatile String[] v2 = new String[2];
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static final MessageQueue<Message2> q2 = new MessageQueue<>(Message2::new);
  public static void main(String[] args) {
    for (int i1 = 0; i1 < 2; i1++) {
      v2[i1] = "";
    }
    Jdl.run(new M0(0), new M0(1), new M1(2), new M1(3));
  }
}
enum M0Signal { @Source("sig0") sig0_1, @Source("sig1") sig1_1 }
class Message1 extends Signal {
  volatile M0Signal v3 = M0Signal.sig0_1;
  volatile String v4 = "";
  Message1() {
  }
  Message1(M0Signal v3, String v4) {
    this.v3 = v3;
    this.v4 = v4;
  }
}
class Message2 extends Signal {
  volatile M0Signal v5 = M0Signal.sig0_1;
  volatile String v6 = "";
  Message2() {
  }
  Message2(M0Signal v5, String v6) {
    this.v5 = v5;
    this.v6 = v6;
  }
}
class M0 extends ConcurrentProc {
  int p2;
  volatile int v7 = 0;
  volatile int v8 = 0;
  volatile M0Signal v9 = M0Signal.sig0_1;
  volatile String p1 = "";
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
      instance.v9 = Main.q1.last().v3;
      if (instance.v9 == M0Signal.sig1_1) {
        instance.p1 = Main.q1.last().v4;
      }
    }
    if (instance.p2 == 1) {
      Main.q2.receive();
      instance.v9 = Main.q2.last().v5;
      if (instance.v9 == M0Signal.sig1_1) {
        instance.p1 = Main.q2.last().v6;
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
    instance.v8 = 0;
    Main.q1.send(new Message1(M0Signal.sig1_1, Main.v2[0 & 1]));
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
  int p3;
  volatile int v10 = 0;
  volatile int v11 = 0;
  M1(int p3) {
    this.p3 = p3;
    addEntry(new S3(this));
  }
}
class B4 extends StatementBlock<M1> {
  B4(M1 instance) {
    super(instance);
  }
  protected StatementBlock<M1> execute() {
    if (instance.p3 == 2) {
      for (long tries1 = 0; ; tries1++) {
        if (false) {
        } else {
          Jdl.pause(tries1);
          continue;
        }
        break;
      }
    }
    if (instance.p3 == 3) {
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
    instance.v11 = 0;
    Main.q2.send(new Message2(M0Signal.sig0_1, ""));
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
