import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static final MessageQueue<Message2> q2 = new MessageQueue<>(Message2::new);
  public static void main(String[] args) {
    Jdl.run(new M0(0), new M0(1));
  }
}
enum M0Signal { @Source("sig0") sig0_1 }
enum M0Signal_ { @Source("sig0") sig0_2 }
class Message1 extends Signal {
  volatile M0Signal_ v2 = M0Signal_.sig0_2;
  Message1() {
  }
  Message1(M0Signal_ v2) {
    this.v2 = v2;
  }
}
class Message2 extends Signal {
  volatile M0Signal_ v3 = M0Signal_.sig0_2;
  Message2() {
  }
  Message2(M0Signal_ v3) {
    this.v3 = v3;
  }
}
class M0 extends ConcurrentProc {
  int p1;
  volatile int v4 = 0;
  volatile int v5 = 0;
  volatile M0Signal_ v6 = M0Signal_.sig0_2;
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
      Main.q1.receive();
      instance.v6 = Main.q1.last().v2;
    }
    if (instance.p1 == 1) {
      Main.q2.receive();
      instance.v6 = Main.q2.last().v3;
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
    instance.v5 = 0;
    Main.q1.send(new Message1(M0Signal_.sig0_2));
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
