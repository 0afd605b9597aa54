#define CHANSIZE 2
mtype = { M0Signal_sig0 }; // "sig0"
mtype = { STRING }; // "yes"
mtype = { STRING_1 }; // ""
typedef C1 {
  byte v1;
}
C1 v3;
byte v4[2];
byte v2;
pid cursor1;
mtype v5[4]; // 3 of set1
chan q1 = [CHANSIZE] of { mtype, byte };
chan q2 = [CHANSIZE] of { mtype, byte };
inline m1(_self_, _result_) {
  v2 = v2 * 5 + 5 & 255;
  _result_ = _self_.v1;
  goto done1;
  done1: skip;
}
proctype M0(int p2) {
  int v6;
  int v7;
  mtype v8 = M0Signal_sig0;
  byte p1;
  mtype v9 = M0Signal_sig0;
  byte v10;
  mtype v11 = M0Signal_sig0;
  byte v12;
  mtype v13 = STRING_1;
  mtype v14 = M0Signal_sig0;
  byte v15;
  int v16;
  byte v17;
  goto at_S1;
at_B1:
  skip;
  if
  :: p2 == 0 ->
    q1 ? v9, v10;
    v8 = v9;
    if
    :: v8 == M0Signal_sig0 ->
      p1 = v10;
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
    q2 ? v11, v12;
    v8 = v11;
    if
    :: v8 == M0Signal_sig0 ->
      p1 = v12;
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
  v7 = 0;
  v14 = M0Signal_sig0;
  m1(v3, v17);
  v16 = v17 & 1;
  v15 = v4[v16];
  q1 ! v14, v15;
  v13 = STRING;
  v5[1] = v13;
  v5[2] = v13;
  v5[3] = v13;
  v2 = v2 * 5 + 1 & 255;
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
  int each_index;
  atomic {
    d_step { for (each_index : 0 .. 4 - 1) { v5[each_index] = STRING_1 }; skip };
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
