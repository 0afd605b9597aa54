#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
mtype = { A_c }; // "c"
mtype = { A_b_c }; // "b_c"
byte v2;
pid cursor1;
byte v3[3]; // 2 of set1
inline m1(_result_) {
  v2 = v2 * 5 + 5 & 255;
  _result_ = 0;
  goto done1;
  done1: skip;
}
proctype T1() {
  byte v1[1]; // 2 bools
  bool v4;
  int v5;
  goto at_B1;
at_B1:
  skip;
  if
  :: v2 < 100 ->
    v4 = v3[1] < 0 && v3[2] < 0;
    if
    :: v4 == true ->
      m1(v5);
      v4 = 1 <= v5;
    :: else -> skip;
    fi;
    SET_BIT(v1, 2, 0, v4);
    v2 = v2 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  v2 = v2 * 5 + 1 & 255;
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
    :: cursor1 = 2;
    fi;
    run dummy();
    run dummy();
    run T1();
    skip;
  }
}
