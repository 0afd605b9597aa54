#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
byte v3;
byte v1[1]; // 2 bools
byte v2[2];
pid cursor1;
bool v4[2]; // 1 of set1
inline m1() {
  v3 = v3 * 5 + 1 & 255;
  skip;
}
proctype T1() {
  int v5;
  goto at_B1;
at_B1:
  skip;
  m1();
  v5 = v2[0] & 1;
  SET_BIT(v1, 2, v5, v3 < 100);
  if
  :: cursor1 = 1;
  fi;
  v4[cursor1] = v3 < 100;
  v3 = v3 * 5 + 1 & 255;
  skip;
}
proctype dummy() {
end:
  false;
}
init {
  atomic {
    if
    :: cursor1 = 1;
    fi;
    run dummy();
    run T1();
    skip;
  }
}
