import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v3") static volatile C1 v3;
  @Source("v2") static volatile int v2 = 0;
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  public static void main(String[] args) {
    v3 = new C1();
    Jdl.run(new M0(0));
  }
}
enum A_b { @Source("c") c_1, @Source("b_c") b_c_1 }
enum M0Signal { @Source("sig0") sig0_1 }
class C1 {
  C1() {
  }
  A_b m1(C1 p1, int p2) {
    Main.v2 = p2;
    Main.v2 = Main.v2 * 5 + 5 & 255;
    return A_b.c_1;
  }
}
class Message1 extends Signal {
  volatile M0Signal v5 = M0Signal.sig0_1;
  volatile A_b v6 = A_b.c_1;
  Message1() {
  }
  Message1(M0Signal v5, A_b v6) {
    this.v5 = v5;
    this.v6 = v6;
  }
}
class M0 extends ConcurrentProc {
  int p4;
  volatile C1 v4;
  volatile int v7 = 0;
  volatile int v8 = 0;
  volatile M0Signal v9 = M0Signal.sig0_1;
  volatile A_b p3 = A_b.c_1;
  M0(int p4) {
    this.p4 = p4;
    v4 = new C1();
    addEntry(new S1(this));
  }
}
class B1 extends StatementBlock<M0> {
  B1(M0 instance) {
    super(instance);
  }
  protected StatementBlock<M0> execute() {
    if (instance.p4 == 0) {
      Main.q1.receive();
      instance.v9 = Main.q1.last().v5;
      if (instance.v9 == M0Signal.sig0_1) {
        instance.p3 = Main.q1.last().v6;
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
    Main.q1.send(new Message1(M0Signal.sig0_1, instance.v4.m1(Main.v3, -1 & 255)));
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
