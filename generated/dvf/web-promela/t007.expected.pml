#define CHANSIZE 2
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
mtype = { STRING_UNKNOWN };
typedef C1 {
  bit no_field;
}
typedef C2 {
  mtype v3 = STRING_1;
}
typedef entry_1 {
  C2 box1;
  C1 v4;
}
mtype v1 = STRING_1;
byte v2;
byte v5 = 1;
chan q1 = [CHANSIZE] of { bool };
inline m1(_self_) {
  q1 ? p1;
  v1 = _self_.box1.v3;
  q1 ! true;
  v2 = v2 * 5 + 3 & 255;
  skip;
}
inline m2(_self_) {
  _self_.box1.v3 = STRING_1;
  v6 = STRING;
  m3(_self_.v4, v6);
  skip;
}
inline m3(_self_, _p2_arg_) {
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
  byte v7;
  byte v8;
  entry_1 v9;
  bool p1;
  bool v10;
  byte v11;
  mtype v12 = STRING_1;
  byte v13;
  mtype v6 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m4(v10);
    if
    :: v10 -> skip;
    :: else -> break;
    fi;
    if
    :: v5 == 0 ->
      m5(v11);
      v5 = v11;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v5 != 0 ->
      v7 = v5;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v7 == 0 ->
      goto after3;
    :: else -> skip;
    fi;
    if
    :: v7 == 1 ->
      if
      :: v5 != 0 ->
        v5 = 0;
        m2(v9);
        goto after4;
      :: else -> skip;
      fi;
      m6(v13);
      v8 = v13;
      if
      :: v8 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v8 == 1 ->
        m7(v12);
        v9.box1.v3 = v12;
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v8 == 2 ->
        m1(v9);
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
