#define CHANSIZE 2
byte v1;
inline m1(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
proctype T1() {
  bool v2;
  goto at_B1;
at_B1:
  skip;
  m1(v2);
  if
  :: !v2 ->
    goto at_B1;
    v1 = v1 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
