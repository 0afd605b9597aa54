#define CHANSIZE 2
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
mtype = { STRING_UNKNOWN };
typedef C1 {
  bit no_field;
}
typedef C2 {
  mtype v2 = STRING_1;
}
typedef entry_1 {
  C2 box1;
  C1 v3;
}
byte v1;
byte v4 = 1;
inline m1(_self_) {
  assert(true);
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m2(_self_) {
  _self_.box1.v2 = STRING_1;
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
  :: _result_ = 2;
  fi;
  skip;
}
inline m7(_result_) {
  if
  :: _result_ = STRING;
  :: _result_ = STRING_1;
  :: _result_ = STRING_UNKNOWN;
  fi;
  skip;
}
proctype T1() {
  byte v6;
  byte v7;
  entry_1 v8;
  bool v9;
  byte v10;
  mtype v11 = STRING_1;
  byte v12;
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
      m6(v12);
      v7 = v12;
      if
      :: v7 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v7 == 1 ->
        m7(v11);
        v8.box1.v2 = v11;
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v7 == 2 ->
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
