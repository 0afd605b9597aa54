import dvf.*;

class Main {
  @Source("v1") static volatile C1[] v1 = new C1[2];
  @Source("v3") static volatile int v3 = 0;
  @Source("set1.v4") static volatile int[] v4 = new int[2];
  static volatile int index1 = Jdl.any(2);
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  public static void main(String[] args) {
    for (int i1 = 0; i1 < 2; i1++) {
      v1[i1] = new C1();
    }
    Jdl.run(new T1());
  }
}
class C1 {
  volatile boolean v2 = false;
  C1() {
  }
}
class Message1 extends Signal {
  volatile int p1 = 0;
  Message1() {
  }
  Message1(int p1) {
    this.p1 = p1;
  }
}
class T1 extends ConcurrentProc {
  T1() {
    addEntry(new B1(this));
  }
}
class B1 extends StatementBlock<T1> {
  B1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    Main.v1[0].v2 = Main.v3 < 100;
    Main.q1.receive();
    Main.q1.send(new Message1(-1 & 255));
    int value1 = -1 & 255;
    Main.v4[0] = value1;
    Main.v4[1] = value1;
    Main.v3 = Main.v3 * 5 + 3 & 255;
    return null;
  }
}
