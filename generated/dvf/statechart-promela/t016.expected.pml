#define CHANSIZE 2
typedef C1 {
  bit no_field;
}
typedef C2 {
  C1 v2;
}
C2 v4;
byte v1;
pid cursor1;
int v3[3]; // 2 of set1
inline m1(_self_, _result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = 2;
  goto done1;
  done1: skip;
}
proctype M0(int p1) {
  int v5;
  int v6;
  int v7;
  int v8;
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
  :: v5 == 4 ->
    goto at_B2;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
at_B3:
  skip;
  if
  :: v5 == 4 ->
    goto at_B4;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_B5:
  skip;
  if
  :: v5 == 4 ->
    goto at_B6;
    goto after5;
  :: else -> skip;
  fi;
  after5: skip;
at_S1:
  skip;
  v6 = 0;
  v1 = v1 * 5 + 11 & 255;
  goto at_S2;
at_S2:
  skip;
  v1 = v1 * 5 + 7 & 255;
  goto at_B4;
at_B4:
  skip;
  v5 = 4;
  if
  :: true ->
    v6 = 1;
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
  v8 = cursor1;
  m1(v4.v2, v7);
  v3[v8] = v7;
  v1 = v1 * 5 + 3 & 255;
  if
  :: v6 == 1 ->
    v1 = v1 * 5 + 11 & 255;
    goto at_S3;
    goto after7;
  :: else -> skip;
  fi;
  after7: skip;
at_S3:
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
    fi;
    run dummy();
    run dummy();
    run M0(0);
    run M0(1);
    skip;
  }
}
