#define CHANSIZE 2
mtype = { A_c }; // "c"
mtype = { A_b_c }; // "b_c"
byte v1 = -200 & 255;
int v2;
chan q1 = [CHANSIZE] of { mtype };
inline m1(_p2_arg_, _result_) {
  v2 = _p2_arg_;
  q1 ? p1;
  v1 = v1 * 5 + 5 & 255;
  _result_ = 2;
  goto done1;
  done1: skip;
}
proctype T1() {
  mtype p1 = A_c;
  byte v3;
  int v4;
  goto at_B1;
at_B1:
  skip;
  v4 = 2;
  m1(v4, v3);
  q1 ! p1;
  v1 = v1 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
