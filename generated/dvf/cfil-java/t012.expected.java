import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v4") static volatile int v4 = 0;
  @Source("set1.v2") static volatile boolean[] v2 = new boolean[2];
  @Source("set2.v3") static volatile boolean[] v3 = new boolean[2];
  static volatile int index1 = Jdl.any(2);
  static volatile int index2 = Jdl.any(2);
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static void m1(int p1) {
    Main.v1 = p1;
    Main.q1.send(new Message1(Main.query1(Main.q1.last().p2)));
    boolean value1 = Main.v1 < 100;
    Main.v3[0] = value1;
    Main.v3[1] = value1;
    Main.v1 = Main.v1 * 5 + 1 & 255;
  }
  static boolean query1(boolean p3) {
    return Main.v2[0] != p3 || Main.v2[1] != p3;
  }
  public static void main(String[] args) {
    Jdl.run(new T1());
  }
}
class Message1 extends Signal {
  volatile boolean p2 = false;
  Message1() {
  }
  Message1(boolean p2) {
    this.p2 = p2;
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
    Main.m1(-200 & 255);
    Main.v1 = Main.v1 * 5 + 3 & 255;
    return null;
  }
}
