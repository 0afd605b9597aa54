import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v4") static volatile t1 v4;
  @Source("v5") static volatile t2 v5;
  @Source("v6") static volatile int v6 = 1;
  @Source("v7") static volatile int v7 = 0;
  @Source("set1.v3") static volatile String[] v3 = new String[3];
  static volatile int index1 = Jdl.any(3);
  static int m3() {
    int value1 = Main.stub1();
    if (!(value1 >= 1 && value1 <= 2)) {
      throw new AssertionError();
    }
    return value1 & 255;
  }
  static int m4() {
    int value2 = Main.stub2();
    if (!(value2 >= 0 && value2 <= 1)) {
      throw new AssertionError();
    }
    return value2 & 255;
  }
  static int m5() {
    int value3 = Main.stub3();
    if (!(value3 >= 0 && value3 <= 1)) {
      throw new AssertionError();
    }
    return value3 & 255;
  }
  static int m6() {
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
    v4 = new t1();
    v5 = new t2();
    for (int i1 = 0; i1 < 3; i1++) {
      v3[i1] = "";
    }
    Jdl.run(new T1(), new T1(), new T2(), new T3());
  }
}
enum A { @Source("c") c_1, @Source("b_c") b_c_1 }
class t1 {
  t1() {
  }
  void stub6() {
    // TODO: implement
  }
  void stub7() {
    // TODO: implement
  }
}
class C1 {
  volatile A v2 = A.c_1;
  C1() {
  }
}
class t2 {
  t2() {
  }
  A m1(C1 p1) {
    Main.v1 = Main.v1 * 5 + 5 & 255;
    return A.c_1;
  }
  void m2(C1 p2) {
    p2.v2 = m1(p2);
    Main.v1 = Main.v1 * 5 + 1 & 255;
  }
}
class entry_1 {
  volatile t3 v8;
  entry_1() {
    v8 = new t3();
  }
  void m7() {
    v8.stub8("go");
  }
  void m8() {
    Main.v3[0] = "two words";
    Main.v3[1] = "two words";
    Main.v3[2] = "two words";
    Main.v1 = Main.v1 * 5 + 1 & 255;
  }
}
class t3 {
  t3() {
  }
  void stub8(String p3) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v9 = 0;
  volatile C1 v10;
  T1() {
    v10 = new C1();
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
    while (Main.stub5()) {
      instance.v9 = Main.m6();
      if (instance.v9 == 0) {
      } else if (instance.v9 == 1) {
        Main.v5.m1(instance.v10);
      } else if (instance.v9 == 2) {
        Main.v5.m2(instance.v10);
      }
    }
    return null;
  }
}
class T2 extends ConcurrentProc {
  volatile int v11 = 0;
  volatile int v12 = 0;
  volatile entry_1 v13;
  T2() {
    v13 = new entry_1();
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
    while (Main.stub5()) {
      if (Main.v6 == 0) {
        Main.v6 = Main.m4();
      }
      if (Main.v6 != 0) {
        instance.v11 = Main.v6;
      }
      if (instance.v11 == 0) {
      } else if (instance.v11 == 1) {
        if (Main.v6 != 0) {
          Main.v6 = 0;
          instance.v13.m7();
        } else {
          instance.v12 = Main.m5();
          if (instance.v12 == 0) {
          } else if (instance.v12 == 1) {
            instance.v13.m8();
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
    Main.v7 = Main.m3();
    return null;
  }
}
