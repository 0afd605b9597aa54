#define CHANSIZE 2
byte v2;
pid cursor1;
int v1[3]; // 2 of set1
inline m1(_result_) {
  v2 = v2 * 5 + 5 & 255;
  _result_ = 1;
  goto done1;
  done1: skip;
}
proctype M0(int p1) {
  int v3;
  int v4;
  int v5;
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
  :: v3 == 4 ->
    goto at_B2;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
at_B3:
  skip;
  if
  :: v3 == 4 ->
    goto at_B4;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
at_B5:
  skip;
  if
  :: v3 == 4 ->
    goto at_B6;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
at_S1:
  skip;
  v4 = 0;
  v2 = v2 * 5 + 11 & 255;
  goto at_S2;
at_S2:
  skip;
  v2 = v2 * 5 + 7 & 255;
  goto at_B4;
at_B4:
  skip;
  v3 = 4;
  if
  :: true ->
    v4 = 1;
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
  m1(v5);
  assert(v1[1] <= v5 && v1[2] <= v5);
  v2 = v2 * 5 + 1 & 255;
  if
  :: v4 == 1 ->
    v2 = v2 * 5 + 11 & 255;
    goto at_S3;
    goto after6;
  :: else -> skip;
  fi;
  after6: skip;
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
    skip;
  }
}
