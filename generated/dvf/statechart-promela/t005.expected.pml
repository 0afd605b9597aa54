#define CHANSIZE 2
mtype = { A_b_c }; // "c"
mtype = { A_b_b_c }; // "b_c"
mtype = { M0Signal_sig0 }; // "sig0"
mtype = { M0Signal_sig1 }; // "sig1"
byte v1 = -1 & 255;
chan q1 = [CHANSIZE] of { mtype, bool, mtype };
chan q2 = [CHANSIZE] of { mtype, bool, mtype };
proctype M0(int p3) {
  int v2;
  int v3;
  mtype v4 = M0Signal_sig0;
  bool p1;
  mtype p2 = A_b_c;
  mtype v5 = M0Signal_sig0;
  bool v6;
  mtype v7 = A_b_c;
  mtype v8 = M0Signal_sig0;
  bool v9;
  mtype v10 = A_b_c;
  goto at_S1;
at_B1:
  skip;
  if
  :: p3 == 0 ->
    q1 ? v5, v6, v7;
    v4 = v5;
    if
    :: v4 == M0Signal_sig0 ->
      p1 = v6;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v4 == M0Signal_sig1 ->
      p2 = v7;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
  if
  :: p3 == 1 ->
    q2 ? v8, v9, v10;
    v4 = v8;
    if
    :: v4 == M0Signal_sig0 ->
      p1 = v9;
      goto after4;
    :: else -> skip;
    fi;
    after4: skip;
    if
    :: v4 == M0Signal_sig1 ->
      p2 = v10;
      goto after5;
    :: else -> skip;
    fi;
    after5: skip;
    goto after6;
  :: else -> skip;
  fi;
  after6: skip;
at_B2:
  skip;
at_B3:
  skip;
at_S1:
  skip;
  v3 = 0;
  do
  :: v1 > 100 ->
    skip;
    q2 ! M0Signal_sig0, p1, A_b_c;
    q1 ! M0Signal_sig1, false, A_b_b_c;
    v1 = v1 * 5 + 1 & 255;
  :: else -> break;
  od;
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
    run M0(1);
    skip;
  }
}
