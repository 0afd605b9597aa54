#define CHANSIZE 2
byte v1;
proctype M0(int p1) {
  int v2;
  int v3;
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
  if
  :: v1 < 100;
    v1 = v1 * 5 + 1 & 255;
  :: !(v1 < 100) && v1 < 100;
    assert(false);
    v1 = v1 * 5 + 1 & 255;
  fi;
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
