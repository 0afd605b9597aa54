import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v3") static volatile t1 v3;
  @Source("v4") static volatile t2 v4;
  @Source("v5") static volatile int v5 = 1;
  @Source("v6") static volatile int v6 = 0;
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
  void stub6() {
    // TODO: implement
  }
}
class C1 {
  volatile boolean v1 = false;
  C1() {
  }
}
class t2 {
  t2() {
  }
  void m1(C1 p1) {
    if (!true) {
      throw new AssertionError();
    }
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class entry_1 {
  volatile t3 v7;
  entry_1() {
    v7 = new t3();
  }
  void m6() {
    v7.stub7("go");
  }
  void m7() {
    Main.v2 = Main.v2 * 5 + 3 & 255;
  }
}
class t3 {
  t3() {
  }
  void stub7(String p2) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v8 = 0;
  volatile C1 v9;
  T1() {
    v9 = new C1();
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
        Main.v4.m1(instance.v9);
      }
    }
    return null;
  }
}
class T2 extends ConcurrentProc {
  volatile int v10 = 0;
  volatile int v11 = 0;
  volatile entry_1 v12;
  T2() {
    v12 = new entry_1();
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
        instance.v10 = Main.v5;
      }
      if (instance.v10 == 0) {
      } else if (instance.v10 == 1) {
        if (Main.v5 != 0) {
          Main.v5 = 0;
          instance.v12.m6();
        } else {
          instance.v11 = Main.m5();
          if (instance.v11 == 0) {
          } else if (instance.v11 == 1) {
            instance.v12.m7();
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
