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
  C1 v4;
}
byte v3;
byte v1[1]; // 2 bools
byte v2[2];
byte v5 = 1;
inline m1(_self_) {
  v6 = v2[0] & 1;
  SET_BIT(v1, 2, v6, v3 < 100);
  v3 = v3 * 5 + 1 & 255;
  skip;
}
inline m2(_self_) {
  v7 = STRING;
  m3(_self_.v4, v7);
  skip;
}
inline m3(_self_, _p1_arg_) {
  skip;
}
inline m4(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m5(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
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
proctype T1() {
  byte v8;
  byte v9;
  entry_1 v10;
  bool v11;
  byte v12;
  byte v13;
  int v6;
  mtype v7 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m4(v11);
    if
    :: v11 -> skip;
    :: else -> break;
    fi;
    if
    :: v5 == 0 ->
      m5(v12);
      v5 = v12;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v5 != 0 ->
      v8 = v5;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v8 == 0 ->
      goto after3;
    :: else -> skip;
    fi;
    if
    :: v8 == 1 ->
      if
      :: v5 != 0 ->
        v5 = 0;
        m2(v10);
        goto after4;
      :: else -> skip;
      fi;
      m6(v13);
      v9 = v13;
      if
      :: v9 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v9 == 1 ->
        m1(v10);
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
init {
  int each_index;
  atomic {
    d_step { for (each_index : 0 .. 2 - 1) { v2[each_index] = 0 }; skip };
    run T1();
    skip;
  }
}
