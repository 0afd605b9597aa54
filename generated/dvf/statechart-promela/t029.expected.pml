#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
byte v1[2]; // 9 bools
byte v2;
proctype M0(int p1) {
  int v3;
  int v4;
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
  v4 = 0;
  SET_BIT(v1, 9, 1, v2 < 100);
  goto at_S2;
at_S2:
  skip;
  goto done1;
  done1: skip;
}
init {
  int each_index;
  atomic {
    d_step { for (each_index : 0 .. 2 - 1) { v1[each_index] = 255 * true }; skip };
    run M0(0);
    run M0(1);
    skip;
  }
}
