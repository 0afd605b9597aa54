#define CHANSIZE 2
typedef C1 {
  bit no_field;
}
typedef C2 {
  C1 v2;
}
C2 v1;
byte v3;
chan lock1 = [1] of { bit };
inline m1(_self_, _result_) {
  v3 = v3 * 5 + 5 & 255;
  m2(_self_, v4);
  _result_ = v4;
  goto done1;
  done1: skip;
}
inline m2(_self_, _result_) {
  v3 = v3 * 5 + 5 & 255;
  _result_ = 0;
  goto done2;
  done2: skip;
}
proctype T1() {
  byte v5;
  byte v4;
  goto at_B1;
at_B1:
  skip;
  goto done3;
  lock1 ! 1;
  m1(v1.v2, v5);
  v3 = v3 * 5 + 3 & 255;
  lock1 ? _;
  v3 = v3 * 5 + 1 & 255;
  done3: skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
