#define CHANSIZE 2
mtype = { M0Signal_sig0 }; // "sig0"
typedef C1 {
  bit no_field;
}
mtype v2 = M0Signal_sig0;
C1 v3;
byte v1;
inline m1(_self_, _result_) {
  v1 = v1 * 5 + 5 & 255;
  m2(_self_, v4);
  _result_ = v4;
  goto done1;
  done1: skip;
}
inline m2(_self_, _result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = M0Signal_sig0;
  goto done2;
  done2: skip;
}
proctype M0(int p1) {
  int v5;
  int v6;
  mtype v4 = M0Signal_sig0;
  mtype v7 = M0Signal_sig0;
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
  v6 = 0;
  m1(v3, v7);
  v2 = v7;
  v1 = v1 * 5 + 3 & 255;
  goto at_S2;
at_S2:
  skip;
  goto done3;
  done3: skip;
}
init {
  atomic {
    run M0(0);
    run M0(1);
    skip;
  }
}
