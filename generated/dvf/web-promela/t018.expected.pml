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
  byte v1[2] = 255 * false; // 9 bools
  C1 v3;
}
byte v2;
byte v4 = 1;
inline m1(_self_) {
  SET_BIT(_self_.v1, 9, 1, v2 > 100);
  v2 = v2 * 5 + 3 & 255;
  skip;
}
inline m2(_self_) {
  v5 = STRING;
  m3(_self_.v3, v5);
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
  byte v6;
  byte v7;
  entry_1 v8;
  bool v9;
  byte v10;
  byte v11;
  mtype v5 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m4(v9);
    if
    :: v9 -> skip;
    :: else -> break;
    fi;
    if
    :: v4 == 0 ->
      m5(v10);
      v4 = v10;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v4 != 0 ->
      v6 = v4;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v6 == 0 ->
      goto after3;
    :: else -> skip;
    fi;
    if
    :: v6 == 1 ->
      if
      :: v4 != 0 ->
        v4 = 0;
        m2(v8);
        goto after4;
      :: else -> skip;
      fi;
      m6(v11);
      v7 = v11;
      if
      :: v7 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v7 == 1 ->
        m1(v8);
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
  atomic {
    run T1();
    skip;
  }
}
