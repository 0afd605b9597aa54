import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v1") static volatile C1 v1;
  @Source("v3") static volatile int v3 = 1;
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
  public static void main(String[] args) {
    v1 = new C1();
    Jdl.run(new T1());
  }
}
class C1 {
  C1() {
  }
  int m1() {
    int value3 = stub4();
    if (!(value3 >= 1 && value3 <= 3)) {
      throw new AssertionError();
    }
    return value3 & 255;
  }
  int stub4() {
    // TODO: implement
    return 1;
  }
}
class entry_1 {
  volatile t1 v4;
  entry_1() {
    v4 = new t1();
  }
  void m4() {
    v4.stub5("go");
  }
  void m5() {
    Main.v1.m1();
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class t1 {
  t1() {
  }
  void stub5(String p1) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v5 = 0;
  volatile int v6 = 0;
  volatile entry_1 v7;
  T1() {
    v7 = new entry_1();
    addEntry(new entry1(this));
  }
}
class entry1 extends StatementBlock<T1> {
  entry1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    while (Main.stub3()) {
      if (Main.v3 == 0) {
        Main.v3 = Main.m2();
      }
      if (Main.v3 != 0) {
        instance.v5 = Main.v3;
      }
      if (instance.v5 == 0) {
      } else if (instance.v5 == 1) {
        if (Main.v3 != 0) {
          Main.v3 = 0;
          instance.v7.m4();
        } else {
          instance.v6 = Main.m3();
          if (instance.v6 == 0) {
          } else if (instance.v6 == 1) {
            instance.v7.m5();
          }
        }
      }
    }
    return null;
  }
}
