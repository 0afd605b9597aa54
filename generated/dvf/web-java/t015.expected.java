import dvf.*;

class Main {
  @Source("v1") static volatile int v1 = 0;
  @Source("v2") static volatile int v2 = 1;
  static int m1() {
    int value1 = Main.stub1();
    if (!(value1 >= 0 && value1 <= 1)) {
      throw new AssertionError();
    }
    return value1 & 255;
  }
  static int m2() {
    int value2 = Main.stub2();
    if (!(value2 >= 0 && value2 <= 2)) {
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
    Jdl.run(new T1());
  }
}
class entry_1 {
  volatile t1 caption1;
  volatile t2 v3;
  entry_1() {
    caption1 = new t1();
    v3 = new t2();
  }
  void m3() {
    caption1.stub4("yes");
    v3.stub5("go");
  }
  void m4() {
    while (true) {
      Main.v1 = Main.v1 * 5 + 1 & 255;
    }
  }
}
class t2 {
  t2() {
  }
  void stub5(String p1) {
    // TODO: implement
  }
}
class t1 {
  t1() {
  }
  void stub4(String p2) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v4 = 0;
  volatile int v5 = 0;
  volatile entry_1 v6;
  T1() {
    v6 = new entry_1();
    addEntry(new entry1(this));
  }
}
class entry1 extends StatementBlock<T1> {
  entry1(T1 instance) {
    super(instance);
  }
  protected StatementBlock<T1> execute() {
    while (Main.stub3()) {
      if (Main.v2 == 0) {
        Main.v2 = Main.m1();
      }
      if (Main.v2 != 0) {
        instance.v4 = Main.v2;
      }
      if (instance.v4 == 0) {
      } else if (instance.v4 == 1) {
        if (Main.v2 != 0) {
          Main.v2 = 0;
          instance.v6.m3();
        } else {
          instance.v5 = Main.m2();
          if (instance.v5 == 0) {
          } else if (instance.v5 == 1) {
          } else if (instance.v5 == 2) {
            instance.v6.m4();
          }
        }
      }
    }
    return null;
  }
}
