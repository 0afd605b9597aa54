#define CHANSIZE 2
byte v1;
chan q1 = [CHANSIZE] of { byte };
proctype M0(int p2) {
  int v2;
  int v3;
  byte p1;
  goto at_S1;
at_B1:
  skip;
  if
  :: p2 == 0 ->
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
  :: v1 < 100 ->
    q1 ! -1 & 255;
    v1 = v1 * 5 + 1 & 255;
    goto after2;
  :: else -> skip;
  fi;
  if
  :: v1 < 100 ->
    q1 ? p1;
    v1 = v1 * 5 + 1 & 255;
    goto after2;
  :: else -> skip;
  fi;
  q1 ? p1;
  v1 = v1 * 5 + 3 & 255;
  after2: skip;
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
