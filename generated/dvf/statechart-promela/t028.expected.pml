#define CHANSIZE 2
mtype = { STRING }; // ""
mtype = { STRING_UNKNOWN };
byte v1;
inline m1(_result_) {
  if
  :: _result_ = STRING;
  :: _result_ = STRING_UNKNOWN;
  fi;
  skip;
}
proctype M0(int p1) {
  mtype v2 = STRING;
  int v3;
  int v4;
  mtype v5 = STRING;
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
  if
  :: p1 == 1 ->
    if
    :: false;
    fi;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
at_B2:
  skip;
at_B3:
  skip;
at_S1:
  skip;
  v4 = 0;
  m1(v5);
  v2 = v5;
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
    run M0(1);
    skip;
  }
}
