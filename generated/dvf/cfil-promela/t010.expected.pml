#define CHANSIZE 2
byte v1;
chan q1 = [CHANSIZE] of { bool };
inline m1(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
proctype T1() {
  bool v2;
  bool v3;
  goto at_B1;
at_B1:
  skip;
  m1(v3);
  v2 = v3;
  q1 ! v2;
  v1 = v1 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
