#define CHANSIZE 2
byte v1;
inline m1(_result_) {
  if
  :: _result_ = 1;
  :: _result_ = 2;
  :: _result_ = 3;
  fi;
  skip;
}
proctype T1() {
  byte v2;
  goto at_B1;
at_B1:
  skip;
  m1(v2);
  v1 = v1 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
