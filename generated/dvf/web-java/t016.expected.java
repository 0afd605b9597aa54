import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v3") static volatile int v3 = 0;
  @Source("v4") static volatile int v4 = 1;
  @Source("set1.v1") static volatile int[] v1 = new int[2];
  static volatile int index1 = Jdl.any(2);
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static int m1(int p1) {
    Main.v2 = p1;
    Main.q1.receive();
    Main.index1 = Jdl.any(2);
    Main.q1.send(new Message1());
    Main.v3 = Main.v3 * 5 + 5 & 255;
    return 1;
  }
  static int m2() {
    int value1 = Main.stub1();
    if (!(value1 >= 0 && value1 <= 1)) {
      throw new AssertionError();
    }
    return value1 & 255;
  }
  static int m3() {
    int value2 = Main.stub2();
    if (!(value2 >= 0 && value2 <= 1)) {
      throw new AssertionError();
    }
    return value2 & 255;
  }
  static boolean stub3() {
    // TODO: implement
    return false;
  }
  static int stub1() {
    // TODO: implement
    return 0;
  }
  static int stub2() {
    // TODO: implement
    return 0;
  }
  static boolean query1(int p2) {
    return Main.v1[0] == p2 || Main.v1[1] == p2;
  }
  public static void main(String[] args) {
    Jdl.run(new T1());
  }
}
class entry_1 {
  volatile t1 v5;
  entry_1() {
    v5 = new t1();
  }
  void m4() {
    v5.stub4("go");
  }
  void m5() {
    if (!Main.query1(Main.m1(-0 & 255))) {
      throw new AssertionError();
    }
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class t1 {
  t1() {
  }
  void stub4(String p3) {
    // TODO: implement
  }
}
class Message1 extends Signal {
  Message1() {
  }
}
class T1 extends ConcurrentProc {
  volatile int v6 = 0;
  volatile int v7 = 0;
  volatile entry_1 v8;
  T1() {
    v8 = new entry_1();
    addEntry(new entry1(this));
  }
}
class entry1 extends StatementBlock<T1> {
  entry1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    while (Main.stub3()) {
      if (Main.v4 == 0) {
        Main.v4 = Main.m2();
      }
      if (Main.v4 != 0) {
        instance.v6 = Main.v4;
      }
      if (instance.v6 == 0) {
      } else if (instance.v6 == 1) {
        if (Main.v4 != 0) {
          Main.v4 = 0;
          instance.v8.m4();
        } else {
          instance.v7 = Main.m3();
          if (instance.v7 == 0) {
          } else if (instance.v7 == 1) {
            instance.v8.m5();
          }
        }
      }
    }
    return null;
  }
}
