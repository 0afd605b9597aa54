#define CHANSIZE 2
mtype = { M0Signal_sig0 }; // "sig0"
byte v1;
chan q1 = [CHANSIZE] of { mtype };
chan q2 = [CHANSIZE] of { mtype };
proctype M0(int p1) {
  int v2;
  int v3;
  mtype v4 = M0Signal_sig0;
  mtype v5 = M0Signal_sig0;
  mtype v6 = M0Signal_sig0;
  goto at_S1;
at_B1:
  skip;
  if
  :: p1 == 0 ->
    q1 ? v5;
    v4 = v5;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  if
  :: p1 == 1 ->
    q2 ? v6;
    v4 = v6;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
  if
  :: v2 == 4 ->
    goto at_B2;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
  if
  :: v2 == 9 ->
    goto at_B3;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_B4:
  skip;
  if
  :: v2 == 4 ->
    goto at_B5;
    goto after5;
  :: else -> skip;
  fi;
  after5: skip;
  if
  :: v2 == 9 ->
    goto at_B6;
    goto after6;
  :: else -> skip;
  fi;
  after6: skip;
at_B7:
  skip;
  if
  :: v2 == 4 ->
    goto at_B8;
    goto after7;
  :: else -> skip;
  fi;
  after7: skip;
  if
  :: v2 == 9 ->
    goto at_B9;
    goto after8;
  :: else -> skip;
  fi;
  after8: skip;
at_S1:
  skip;
  v3 = 0;
  v1 = v1 * 5 + 11 & 255;
  goto at_S2;
at_S2:
  skip;
  v1 = v1 * 5 + 7 & 255;
  goto at_S3;
at_B5:
  skip;
  v2 = 4;
  goto at_B1;
at_B2:
  skip;
  if
  :: v4 == M0Signal_sig0 ->
    v3 = 1;
    goto at_B7;
    goto after9;
  :: else -> skip;
  fi;
  after9: skip;
  goto at_B4;
at_B8:
  skip;
  v1 = v1 * 5 + 9 & 255;
  if
  :: v3 == 1 ->
    v1 = v1 * 5 + 11 & 255;
    goto at_S5;
    goto after10;
  :: else -> skip;
  fi;
  after10: skip;
at_S3:
  skip;
  v3 = 2;
  v1 = v1 * 5 + 11 & 255;
  goto at_S4;
at_S4:
  skip;
  v1 = v1 * 5 + 7 & 255;
  goto at_B6;
at_B6:
  skip;
  v2 = 9;
  goto at_B1;
at_B3:
  skip;
  goto at_B2;
at_B9:
  skip;
  v1 = v1 * 5 + 9 & 255;
  goto at_B8;
at_S5:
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
