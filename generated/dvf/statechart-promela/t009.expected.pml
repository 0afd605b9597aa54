#define CHANSIZE 2
byte v1;
chan q1 = [CHANSIZE] of { bool };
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
  if
  :: p1 == 1 ->
    if
    :: false;
    fi;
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
at_B3:
  skip;
  if
  :: v2 == 4 ->
    goto at_B4;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_B5:
  skip;
  if
  :: v2 == 4 ->
    goto at_B6;
    goto after5;
  :: else -> skip;
  fi;
  after5: skip;
at_S1:
  skip;
  v3 = 0;
  v1 = v1 * 5 + 11 & 255;
  goto at_S2;
at_S2:
  skip;
  v1 = v1 * 5 + 7 & 255;
  goto at_S3;
at_B4:
  skip;
  v2 = 4;
  if
  :: true ->
    v3 = 1;
    goto at_B6;
    goto after6;
  :: else -> skip;
  fi;
  after6: skip;
  goto at_B1;
at_B2:
  skip;
  goto at_B3;
at_B6:
  skip;
  v1 = v1 * 5 + 9 & 255;
  if
  :: v3 == 1 ->
    v1 = v1 * 5 + 11 & 255;
    goto at_S5;
    goto after7;
  :: else -> skip;
  fi;
  after7: skip;
at_S3:
  skip;
  v3 = 2;
  v1 = v1 * 5 + 11 & 255;
  goto at_S4;
at_S4:
  skip;
  goto at_B4;
at_S5:
  skip;
  goto done1;
  done1: skip;
}
proctype M1(int p2) {
  int v4;
  int v5;
  goto at_S6;
at_B7:
  skip;
  if
  :: p2 == 2 ->
    if
    :: false;
    fi;
    goto after8;
  :: else -> skip;
  fi;
  after8: skip;
  if
  :: p2 == 3 ->
    if
    :: false;
    fi;
    goto after9;
  :: else -> skip;
  fi;
  after9: skip;
at_B8:
  skip;
at_B9:
  skip;
at_S6:
  skip;
  v5 = 0;
  q1 ! true;
  v1 = v1 * 5 + 3 & 255;
  goto at_S7;
at_S7:
  skip;
  goto done2;
  done2: skip;
}
init {
  atomic {
    run M0(0);
    run M0(1);
    run M1(2);
    run M1(3);
    skip;
  }
}
