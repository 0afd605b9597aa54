import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v3") static volatile String v3 = "";
  @Source("v4") static volatile t1 v4;
  @Source("v5") static volatile t2 v5;
  @Source("v6") static volatile int v6 = 1;
  @Source("v7") static volatile int v7 = 0;
  static final Object lock1 = new Object();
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
    if (!(value4 >= 0 && value4 <= 1)) {
      throw new AssertionError();
    }
    return value4 & 255;
  }
  static int m6() {
    int value5 = Main.stub5();
    if (!(value5 >= 0 && value5 <= 2)) {
      throw new AssertionError();
    }
    return value5 & 255;
  }
  static boolean stub6() {
    // TODO: implement
    return false;
  }
  static String stub7() {
    // TODO: implement
    return "";
  }
  static int m7() {
    int value6 = Main.stub8();
    if (!(value6 >= 0 && value6 <= 255)) {
      throw new AssertionError();
    }
    return value6 & 255;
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
  static int stub5() {
    // TODO: implement
    return 0;
  }
  static int stub8() {
    // TODO: implement
    return 0;
  }
  public static void main(String[] args) {
    v4 = new t1();
    v5 = new t2();
    Jdl.run(new T1(), new T1(), new T2(), new T3());
  }
}
class C1 {
  volatile int[] v1 = new int[2];
  C1() {
  }
  void m8() {
    v1[0] = Main.m7();
    v1[1] = Main.m7();
  }
}
class t1 {
  t1() {
  }
  void stub9(C1 p2) {
    // TODO: implement
  }
}
class t2 {
  t2() {
  }
  void m1(C1 p1) {
    synchronized (Main.lock1) {
      p1.v1[1] = 0;
      Main.v2 = Main.v2 * 5 + 3 & 255;
    }
    Main.v2 = Main.v2 * 5 + 3 & 255;
  }
}
class entry_1 {
  volatile t3 box1;
  volatile t4 v8;
  volatile t5 v9;
  entry_1() {
    box1 = new t3();
    v8 = new t4();
    v9 = new t5();
  }
  void m9() {
    box1.d1 = "";
    v9.stub10("go");
    v8.stub11(v9);
  }
  void m10() {
    Main.v3 = box1.d1;
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class t5 {
  t5() {
  }
  void stub10(String p3) {
    // TODO: implement
  }
}
class t3 {
  volatile String d1 = "";
  t3() {
  }
}
class t4 {
  t4() {
  }
  void stub11(t5 p4) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v10 = 0;
  volatile C1 v11;
  T1() {
    v11 = new C1();
    addEntry(new entry1(this));
  }
}
class entry1 extends StatementBlock<T1> {
  entry1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    for (long tries1 = 0; ; tries1++) {
      if (Main.v7 == 1) {
        return new B1(instance);
      } else if (Main.v7 == 2) {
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
    while (Main.stub6()) {
      instance.v10 = Main.m4();
      if (instance.v10 == 0) {
      } else if (instance.v10 == 1) {
        instance.v11.m8();
        Main.v5.m1(instance.v11);
      }
    }
    return null;
  }
}
class T2 extends ConcurrentProc {
  volatile int v12 = 0;
  volatile int v13 = 0;
  volatile entry_1 v14;
  T2() {
    v14 = new entry_1();
    addEntry(new entry2(this));
  }
}
class entry2 extends StatementBlock<T2> {
  entry2(T2 instance) {
    super(instance);
  }
  protected StatementBlock<T2> execute() {
    for (long tries2 = 0; ; tries2++) {
      if (Main.v7 == 2) {
        return new B2(instance);
      } else if (Main.v7 == 1) {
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
    while (Main.stub6()) {
      if (Main.v6 == 0) {
        Main.v6 = Main.m3();
      }
      if (Main.v6 != 0) {
        instance.v12 = Main.v6;
      }
      if (instance.v12 == 0) {
      } else if (instance.v12 == 1) {
        if (Main.v6 != 0) {
          Main.v6 = 0;
          instance.v14.m9();
        } else {
          instance.v13 = Main.m6();
          if (instance.v13 == 0) {
          } else if (instance.v13 == 1) {
            instance.v14.box1.d1 = Main.stub7();
          } else if (instance.v13 == 2) {
            instance.v13 = Main.m5();
            if (instance.v13 == 0) {
            } else if (instance.v13 == 1) {
              instance.v14.m10();
            }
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
    Main.v7 = Main.m2();
    return null;
  }
}
