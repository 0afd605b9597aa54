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
  bool v4;
  bool v5;
  bool v6;
  bool v7;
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
  v6 = v1 < 100;
  if
  :: v6 == false ->
    m1(v7);
    v6 = v7;
  :: else -> skip;
  fi;
  v4 = v6;
  if
  :: v4 == true ->
    m1(v5);
    v4 = v5;
  :: else -> skip;
  fi;
  if
  :: v4 ->
    assert(false);
    v1 = v1 * 5 + 1 & 255;
    goto after2;
  :: else -> skip;
  fi;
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
