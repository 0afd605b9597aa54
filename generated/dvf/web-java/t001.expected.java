import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v2") static volatile t1 v2;
  @Source("v3") static volatile t2 v3;
  @Source("v4") static volatile int v4 = 1;
  @Source("v5") static volatile int v5 = 0;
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
    if (!(value5 >= 0 && value5 <= 1)) {
      throw new AssertionError();
    }
    return value5 & 255;
  }
  static boolean stub6() {
    // TODO: implement
    return false;
  }
  static int m7() {
    if (Main.stub6()) {
      return 0;
    }
    if (Main.stub6()) {
      return 1;
    }
    if (Main.stub6()) {
      return -1;
    }
    return 2147483647;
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
  public static void main(String[] args) {
    v2 = new t1();
    v3 = new t2();
    Jdl.run(new T1(), new T1(), new T2(), new T3());
  }
}
class t1 {
  t1() {
  }
  void stub7() {
    // TODO: implement
  }
}
class t2 {
  t2() {
  }
  int m1() {
    Main.v1 = Main.v1 * 5 + 5 & 255;
    return 1;
  }
}
class entry_1 {
  volatile t3 v6;
  volatile t4 v7;
  volatile int[] v8 = new int[16];
  volatile int v9 = 0;
  volatile int v10 = 0;
  volatile int v11 = 0;
  entry_1() {
    v6 = new t3();
    v7 = new t4();
  }
  void m8() {
    v7.stub8("go");
    v6.stub9(v7);
  }
  void m9() {
    Main.v2.stub7();
    m10(1);
    Main.v1 = Main.v1 * 5 + 1 & 255;
  }
  void m10(int p2) {
    if (!(v8[v11] == 0)) {
      throw new AssertionError();
    }
    v8[v11] = p2;
    v11 = v11 + 1 & 15;
  }
  void m11() {
    while (v8[v10] != 0) {
      v9 = v8[v10];
      v8[v10] = 0;
      v10 = v10 + 1 & 15;
      if (v9 == 0) {
      } else if (v9 == 1) {
        if (Main.stub6()) {
          m12(Main.m7());
        } else {
          m13();
        }
      }
    }
    v10 = 0;
    v11 = 0;
  }
  void m13() {
    Main.v1 = Main.v1 * 5 + 1 & 255;
  }
  void m12(int p1) {
    Main.v1 = Main.v1 * 5 + 1 & 255;
  }
}
class t4 {
  t4() {
  }
  void stub8(String p3) {
    // TODO: implement
  }
}
class t3 {
  t3() {
  }
  void stub9(t4 p4) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v12 = 0;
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
      if (Main.v5 == 1) {
        return new B1(instance);
      } else if (Main.v5 == 2) {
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
      instance.v12 = Main.m4();
      if (instance.v12 == 0) {
      } else if (instance.v12 == 1) {
        Main.v3.m1();
      }
    }
    return null;
  }
}
class T2 extends ConcurrentProc {
  volatile int v13 = 0;
  volatile int v14 = 0;
  volatile entry_1 v15;
  T2() {
    v15 = new entry_1();
    addEntry(new entry2(this));
  }
}
class entry2 extends StatementBlock<T2> {
  entry2(T2 instance) {
    super(instance);
  }
  protected StatementBlock<T2> execute() {
    for (long tries2 = 0; ; tries2++) {
      if (Main.v5 == 2) {
        return new B2(instance);
      } else if (Main.v5 == 1) {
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
      if (Main.v4 == 0) {
        Main.v4 = Main.m3();
      }
      if (Main.v4 != 0) {
        instance.v13 = Main.v4;
      }
      if (instance.v13 == 0) {
      } else if (instance.v13 == 1) {
        if (Main.v4 != 0) {
          Main.v4 = 0;
          instance.v15.m8();
        } else {
          instance.v14 = Main.m5();
          if (instance.v14 == 0) {
          } else if (instance.v14 == 1) {
            instance.v14 = Main.m6();
            if (instance.v14 == 0) {
            } else if (instance.v14 == 1) {
              instance.v15.m9();
            }
          }
        }
        instance.v15.m11();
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
    Main.v5 = Main.m2();
    return null;
  }
}
