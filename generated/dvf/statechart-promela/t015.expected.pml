#define CHANSIZE 2
mtype = { A_b_c }; // "c"
mtype = { A_b_b_c }; // "b_c"
mtype = { M0Signal_sig0 }; // "sig0"
typedef C1 {
  byte v2;
}
byte v3;
pid cursor1;
byte v1[4]; // 3 of set1
chan q1 = [CHANSIZE] of { mtype, bool };
chan q2 = [CHANSIZE] of { mtype, bool };
inline m1(_result_) {
  if
  :: cursor1 = 1;
  :: cursor1 = 2;
  :: cursor1 = 3;
  fi;
  v3 = v3 * 5 + 5 & 255;
  _result_ = 2;
  goto done1;
  done1: skip;
}
proctype M0(int p2) {
  C1 v4[2];
  int v5;
  int v6;
  mtype v7 = M0Signal_sig0;
  bool p1;
  mtype v8 = M0Signal_sig0;
  bool v9;
  mtype v10 = M0Signal_sig0;
  bool v11;
  mtype v12 = M0Signal_sig0;
  bool v13;
  int v14;
  byte v15;
  goto at_S1;
at_B1:
  skip;
  if
  :: p2 == 0 ->
    q1 ? v8, v9;
    v7 = v8;
    if
    :: v7 == M0Signal_sig0 ->
      p1 = v9;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
  if
  :: p2 == 1 ->
    q2 ? v10, v11;
    v7 = v10;
    if
    :: v7 == M0Signal_sig0 ->
      p1 = v11;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_B2:
  skip;
at_B3:
  skip;
at_S1:
  skip;
  v6 = 0;
  v12 = M0Signal_sig0;
  m1(v15);
  v14 = v15 & 1;
  v13 = v1[1] > v4[v14].v2 || v1[2] > v4[v14].v2 || v1[3] > v4[v14].v2;
  q2 ! v12, v13;
  v3 = v3 * 5 + 3 & 255;
  goto at_S2;
at_S2:
  skip;
  goto done2;
  done2: skip;
}
proctype dummy() {
end:
  false;
}
init {
  atomic {
    if
    :: cursor1 = 1;
    :: cursor1 = 2;
    :: cursor1 = 3;
    fi;
    run dummy();
    run dummy();
    run dummy();
    run M0(0);
    run M0(1);
    skip;
  }
}
