#define CHANSIZE 2
mtype = { M0Signal_sig0 }; // "sig0"
mtype = { M0Signal_sig1 }; // "sig1"
mtype = { STRING }; // "two words"
mtype = { STRING_1 }; // ""
byte v1;
chan q1 = [CHANSIZE] of { mtype, mtype, byte };
proctype M0(int p3) {
  int v2;
  int v3;
  mtype v4 = M0Signal_sig0;
  mtype p1 = STRING_1;
  byte p2;
  mtype v5 = M0Signal_sig0;
  mtype v6 = STRING_1;
  byte v7;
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
proctype M1(int p4) {
  int v8;
  int v9;
  goto at_S3;
at_B4:
  skip;
  if
  :: p4 == 1 ->
    if
    :: false;
    fi;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_B5:
  skip;
at_B6:
  skip;
at_S3:
  skip;
  v9 = 0;
  q1 ! M0Signal_sig1, STRING_1, 2;
  v1 = v1 * 5 + 1 & 255;
  goto at_S4;
at_S4:
  skip;
  goto done2;
  done2: skip;
}
proctype M2(int p5) {
  int v10;
  int v11;
  goto at_S5;
at_B7:
  skip;
  if
  :: p5 == 2 ->
    if
    :: false;
    fi;
    goto after5;
  :: else -> skip;
  fi;
  after5: skip;
at_B8:
  skip;
at_B9:
  skip;
at_S5:
  skip;
  v11 = 0;
  q1 ! M0Signal_sig0, STRING, 0;
  v1 = v1 * 5 + 1 & 255;
  goto at_S6;
at_S6:
  skip;
  goto done3;
  done3: skip;
}
init {
  atomic {
    run M0(0);
    run M1(1);
    run M2(2);
    skip;
  }
}
