#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
byte v1[2]; // 9 bools
byte v2;
proctype T1() {
  goto at_B1;
at_B1:
  skip;
  SET_BIT(v1, 9, 1, v2 < 100);
  v2 = v2 * 5 + 1 & 255;
  skip;
}
init {
  int each_index;
  atomic {
    d_step { for (each_index : 0 .. 2 - 1) { v1[each_index] = 255 * true }; skip };
    run T1();
    skip;
  }
}
