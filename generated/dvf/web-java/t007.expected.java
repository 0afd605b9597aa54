import dvf.*;

class Main {
  @Source("v2") static volatile int v2 = 0;
  @Source("v4") static volatile int v4 = 1;
  @Source("set1.v1") static volatile int[] v1 = new int[1];
  @Source("set2.v3") static volatile String[] v3 = new String[3];
  static volatile int index1 = Jdl.any(1);
  static volatile int index2 = Jdl.any(3);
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
    for (int i1 = 0; i1 < 3; i1++) {
      v3[i1] = "";
    }
    Jdl.run(new T1());
  }
}
class entry_1 {
  volatile t1 v5;
  volatile t1 v6;
  entry_1() {
    v5 = new t1();
    v6 = new t1();
  }
  void m3() {
    v5.stub4("go");
    v6.stub4("go");
  }
  void m4() {
    int value3 = -2 & 255;
    Main.v1[0] = value3;
    Main.v4 = 1;
    Main.v2 = Main.v2 * 5 + 3 & 255;
  }
  void m5() {
    if (!!"two words".equals("yes")) {
      throw new AssertionError();
    }
    Main.v3[Main.index2] = "two words";
    Main.v2 = Main.v2 * 5 + 1 & 255;
  }
}
class t1 {
  t1() {
  }
  void stub4(String p1) {
    // TODO: implement
  }
}
class T1 extends ConcurrentProc {
  volatile int v7 = 0;
  volatile int v8 = 0;
  volatile entry_1 v9;
  T1() {
    v9 = new entry_1();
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
        Main.v4 = Main.m1();
      }
      if (Main.v4 != 0) {
        instance.v7 = Main.v4;
      }
      if (instance.v7 == 0) {
      } else if (instance.v7 == 1) {
        if (Main.v4 != 0) {
          Main.v4 = 0;
          instance.v9.m3();
        } else {
          instance.v8 = Main.m2();
          if (instance.v8 == 0) {
          } else if (instance.v8 == 1) {
            instance.v9.m4();
          } else if (instance.v8 == 2) {
            instance.v9.m5();
          }
        }
      }
    }
    return null;
  }
}
