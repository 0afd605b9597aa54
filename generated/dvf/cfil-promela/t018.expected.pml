#define CHANSIZE 2
mtype = { A_c }; // "c"
mtype = { A_b_c }; // "b_c"
byte v2;
mtype v1 = A_c;
inline m1(_result_) {
  if
  :: _result_ = A_c;
  :: _result_ = A_b_c;
  fi;
  skip;
}
proctype T1() {
  mtype v3 = A_c;
  goto at_B1;
at_B1:
  skip;
  m1(v3);
  v1 = v3;
  v2 = v2 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
