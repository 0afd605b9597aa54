#define CHANSIZE 2
byte v1;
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
  :: v2 == 4 ->
    goto at_B2;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
at_B3:
  skip;
  if
  :: v2 == 4 ->
    goto at_B4;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
at_B5:
  skip;
  if
  :: v2 == 4 ->
    goto at_B6;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_S1:
  skip;
  v3 = 0;
  goto at_S2;
at_S2:
  skip;
  v1 = v1 * 5 + 7 & 255;
  goto at_S4;
at_B4:
  skip;
  v2 = 4;
  if
  :: true ->
    v3 = 1;
    goto at_B6;
    goto after5;
  :: else -> skip;
  fi;
  after5: skip;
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
    goto after6;
  :: else -> skip;
  fi;
  after6: skip;
  if
  :: v3 == 2 ->
    v1 = v1 * 5 + 11 & 255;
    goto at_S5;
    goto after7;
  :: else -> skip;
  fi;
  after7: skip;
at_S3:
  skip;
  goto at_B4;
at_S4:
  skip;
  v3 = 2;
  goto at_B6;
at_S5:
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
