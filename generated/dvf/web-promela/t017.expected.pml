#define CHANSIZE 2
#define BYTE_OF(_a, _n, _i) _a[((_i) < _n -> (_i) >> 3 : -1)]
#define GET_BIT(_a, _n, _i) (BYTE_OF(_a, _n, _i) >> ((_i) & 7) & 1)
#define SET_BIT(_a, _n, _i, _b) BYTE_OF(_a, _n, _i) = BYTE_OF(_a, _n, _i) & ~(1 << ((_i) & 7)) | (_b) << ((_i) & 7)
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
typedef C1 {
  bit no_field;
}
typedef entry_1 {
  C1 v6;
}
byte v1[1]; // 2 bools
byte v2[2];
byte v5;
int v4;
byte v7 = 1;
pid cursor1;
int v3[4]; // 3 of set1
inline m2(_self_) {
  v8 = v2[0] & 1;
  m1(v9);
  SET_BIT(v1, 2, v8, v3[1] > v9 / (70000 / (v4 | 1) | 1) || v3[2] > v9 / (70000 / (v4 | 1) | 1) || v3[3] > v9 / (70000 / (v4 | 1) | 1));
  v5 = v5 * 5 + 1 & 255;
  skip;
}
inline m1(_result_) {
  v5 = v5 * 5 + 5 & 255;
  _result_ = 0;
  goto done1;
  done1: skip;
}
inline m3(_self_) {
  v10 = STRING;
  m4(_self_.v6, v10);
  skip;
}
inline m4(_self_, _p1_arg_) {
  skip;
}
inline m5(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m6(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m7(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
proctype T1() {
  byte v11;
  byte v12;
  entry_1 v13;
  bool v14;
  byte v15;
  byte v16;
  int v9;
  int v8;
  mtype v10 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m5(v14);
    if
    :: v14 -> skip;
    :: else -> break;
    fi;
    if
    :: v7 == 0 ->
      m6(v15);
      v7 = v15;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v7 != 0 ->
      v11 = v7;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v11 == 0 ->
      goto after3;
    :: else -> skip;
    fi;
    if
    :: v11 == 1 ->
      if
      :: v7 != 0 ->
        v7 = 0;
        m3(v13);
        goto after4;
      :: else -> skip;
      fi;
      m7(v16);
      v12 = v16;
      if
      :: v12 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v12 == 1 ->
        m2(v13);
        goto after5;
      :: else -> skip;
      fi;
      after5: skip;
      after4: skip;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
  od;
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
    :: cursor1 = 3;
    fi;
    run dummy();
    run dummy();
    run dummy();
    run T1();
    skip;
  }
}
