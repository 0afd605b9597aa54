#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
byte v2;
byte v1[2]; // 9 bools
chan lock1 = [1] of { bit };
chan lock2 = [1] of { bit };
inline m1() {
  SET_BIT(v1, 9, 8, v2 > 100);
  goto done1;
  lock1 ! 1;
  lock2 ! 1;
  lock2 ? _;
  lock1 ? _;
  goto done1;
  v2 = v2 * 5 + 3 & 255;
  lock2 ? _;
  v2 = v2 * 5 + 1 & 255;
  lock1 ? _;
  v2 = v2 * 5 + 1 & 255;
  done1: skip;
}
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
at_B2:
  skip;
at_B3:
  skip;
at_S1:
  skip;
  v4 = 0;
  m1();
  v2 = v2 * 5 + 1 & 255;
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
