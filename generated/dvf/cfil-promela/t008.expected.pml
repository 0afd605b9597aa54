#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
mtype = { A_c }; // "c"
mtype = { A_b_c }; // "b_c"
mtype = { STRING }; // "yes"
byte v1[1]; // 2 bools
byte v2;
inline m1(_result_) {
  v2 = v2 * 5 + 5 & 255;
  _result_ = 0;
  goto done1;
  done1: skip;
}
proctype T1(mtype p1; mtype p2) {
  int v3;
  byte v4;
  goto at_B1;
at_B1:
  skip;
  skip;
  goto at_B1;
  do
  :: true ->
    m1(v4);
    v3 = v4 & 1;
    if
    :: GET_BIT(v1, 2, v3) -> skip;
    :: else -> break;
    fi;
    v2 = v2 * 5 + 1 & 255;
  od;
  v2 = v2 * 5 + 3 & 255;
  skip;
}
init {
  atomic {
    run T1(A_c, STRING);
    skip;
  }
}
