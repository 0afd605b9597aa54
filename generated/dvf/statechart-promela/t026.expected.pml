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
proctype M0(int p1) {
  int v2;
  int v3;
  byte v4;
  goto at_S1;
at_B1:
  skip;
  if
  :: p1 == 0 ->
    if
    :: false;
    fi;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
at_B2:
  skip;
at_B3:
  skip;
at_S1:
  skip;
  v3 = 0;
  m1(v4);
  v1 = v1 * 5 + 1 & 255;
  goto at_S2;
at_S2:
  skip;
  goto done1;
  done1: skip;
}
init {
  atomic {
    run M0(0);
    skip;
  }
}
