#define CHANSIZE 2
typedef C1 {
  bit no_field;
}
byte v1;
C1 v2;
inline m1(_self_) {
  skip;
}
proctype M0(int p1) {
  int v3;
  int v4;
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
  v4 = 0;
  m1(v2);
  v1 = v1 * 5 + 3 & 255;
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
