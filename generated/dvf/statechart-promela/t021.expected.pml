#define CHANSIZE 2
byte v1;
inline m1(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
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
  v1 = v1 * 5 + 11 & 255;
  goto at_S2;
at_S2:
  skip;
  goto done1;
  done1: skip;
}
proctype M1(int p2) {
  int v4;
  int v5;
  bool v6;
  goto at_S4;
at_B4:
  skip;
  if
  :: p2 == 1 ->
    if
    :: false;
    fi;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
at_B5:
  skip;
at_B6:
  skip;
at_S3:
  skip;
  goto done2;
at_S4:
  skip;
  v5 = 0;
  do
  :: true ->
    m1(v6);
    if
    :: v6 -> skip;
    :: else -> break;
    fi;
    v1 = v1 * 5 + 1 & 255;
  od;
  v1 = v1 * 5 + 1 & 255;
  goto at_S3;
  done2: skip;
}
init {
  atomic {
    run M0(0);
    run M1(1);
    skip;
  }
}
