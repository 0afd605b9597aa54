#define CHANSIZE 2
byte v1;
chan lock1 = [1] of { bit };
chan lock2 = [1] of { bit };
proctype T1() {
  goto at_B1;
at_B1:
  skip;
  lock1 ! 1;
  if
  :: v1 < 100;
    v1 = v1 * 5 + 1 & 255;
  :: !(v1 < 100) && v1 < 100;
    lock2 ! 1;
    lock2 ? _;
    lock1 ? _;
    goto done1;
    v1 = v1 * 5 + 3 & 255;
    lock2 ? _;
    v1 = v1 * 5 + 1 & 255;
  fi;
  v1 = v1 * 5 + 1 & 255;
  lock1 ? _;
  v1 = v1 * 5 + 1 & 255;
  done1: skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
