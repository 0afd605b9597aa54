#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
byte v3;
byte v1[1]; // 2 bools
byte v2[2];
inline m1(_result_) {
  v4 = v2[0] & 1;
  SET_BIT(v1, 2, v4, v3 < 100);
  v3 = v3 * 5 + 5 & 255;
  _result_ = 0;
  goto done1;
  done1: skip;
}
proctype M0(int p1) {
  int v5;
  int v6;
  byte v7;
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
at_B2:
  skip;
at_B3:
  skip;
at_S1:
  skip;
  v6 = 0;
  m1(v7);
  v3 = v3 * 5 + 1 & 255;
  goto at_S2;
at_S2:
  skip;
  goto done2;
  done2: skip;
}
init {
  atomic {
    run M0(0);
    skip;
  }
}
