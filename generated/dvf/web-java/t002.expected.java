import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v3") static volatile t1 v3;
  @Source("v4") static volatile t2 v4;
  @Source("v5") static volatile int v5 = 1;
  @Source("v6") static volatile int v6 = 0;
  @Source("set1.v1") static volatile int[] v1 = new int[2];
  static volatile int index1 = Jdl.any(2);
  static final MessageQueue<Message1> q1 = new MessageQueue<>(Message1::new);
  static int m2() {
    int value1 = Main.stub1();
    if (!(value1 >= 1 && value1 <= 2)) {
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
  static int m4() {
    int value3 = Main.stub3();
    if (!(value3 >= 0 && value3 <= 1)) {
      throw new AssertionError();
    }
    return value3 & 255;
  }
  static int m5() {
    int value4 = Main.stub4();
    if (!(value4 >= 0 && value4 <= 2)) {
      throw new AssertionError();
    }
    return value4 & 255;
  }
  static boolean stub5() {
    // TODO: implement
    return false;
  }
  static int stub1() {
    // TODO: implement
    return 1;
  }
  static int stub2() {
    // TODO: implement
    return 0;
  }
  static int stub3() {
    // TODO: implement
    return 0;
  }
  static int stub4() {
    // TODO: implement
    return 0;
  }
  public static void main(String[] args) {
    v3 = new t1();
    v4 = new t2();
    Jdl.run(new T1(), new T1(), new T2(), new T3());
  }
}
class t1 {
  t1() {
  }
  void stub6(boolean p3) {
    // TODO: implement
  }
}
class t2 {
  t2() {
  }
  void m1(boolean p1) {
    p1 = Main.v1[0] > 70000 && Main.v1[1] > 70000;
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class entry_1 {
  volatile t3 v7;
  volatile t4 caption1;
  entry_1() {
    v7 = new t3();
    caption1 = new t4();
  }
  void m6() {
    v7.stub7("go");
    caption1.stub8("yes");
  }
  void m7() {
    caption1.stub8("yes");
    Main.q1.send(new Message1(-Main.q1.last().p2 & 255));
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class t3 {
  t3() {
  }
  void stub7(String p4) {
    // TODO: implement
  }
}
class t4 {
  t4() {
  }
  void stub8(String p5) {
    // TODO: implement
  }
}
class Message1 extends Signal {
  volatile int p2 = 0;
  Message1() {
  }
  Message1(int p2) {
    this.p2 = p2;
  }
}
class T1 extends ConcurrentProc {
  volatile int v8 = 0;
  T1() {
    addEntry(new entry1(this));
  }
}
class entry1 extends StatementBlock<T1> {
  entry1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    for (long tries1 = 0; ; tries1++) {
      if (Main.v6 == 1) {
        return new B1(instance);
      } else if (Main.v6 == 2) {
        return null;
      } else {
        Jdl.pause(tries1);
        continue;
      }
    }
  }
}
class B1 extends StatementBlock<T1> {
  B1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    while (Main.stub5()) {
      instance.v8 = Main.m4();
      if (instance.v8 == 0) {
      } else if (instance.v8 == 1) {
        Main.v4.m1(Main.stub5());
      }
    }
    return null;
  }
}
class T2 extends ConcurrentProc {
  volatile int v9 = 0;
  volatile int v10 = 0;
  volatile entry_1 v11;
  T2() {
    v11 = new entry_1();
    addEntry(new entry2(this));
  }
}
class entry2 extends StatementBlock<T2> {
  entry2(T2 instance) {
    super(instance);
  }
  protected StatementBlock<T2> execute() {
    for (long tries2 = 0; ; tries2++) {
      if (Main.v6 == 2) {
        return new B2(instance);
      } else if (Main.v6 == 1) {
        return null;
      } else {
        Jdl.pause(tries2);
        continue;
      }
    }
  }
}
class B2 extends StatementBlock<T2> {
  B2(T2 instance) {
    super(instance);
  }
  protected StatementBlock<T2> execute() {
    while (Main.stub5()) {
      if (Main.v5 == 0) {
        Main.v5 = Main.m3();
      }
      if (Main.v5 != 0) {
        instance.v9 = Main.v5;
      }
      if (instance.v9 == 0) {
      } else if (instance.v9 == 1) {
        if (Main.v5 != 0) {
          Main.v5 = 0;
          instance.v11.m6();
        } else {
          instance.v10 = Main.m5();
          if (instance.v10 == 0) {
          } else if (instance.v10 == 1) {
            instance.v11.m7();
          } else if (instance.v10 == 2) {
          }
        }
      }
    }
    return null;
  }
}
class T3 extends ConcurrentProc {
  T3() {
    addEntry(new entry3(this));
  }
}
class entry3 extends StatementBlock<T3> {
  entry3(T3 instance) {
    super(instance);
  }
  protected StatementBlock<T3> execute() {
    Main.v6 = Main.m2();
    return null;
  }
}
