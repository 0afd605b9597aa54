#define CHANSIZE 2
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
typedef C1 {
  bit no_field;
}
typedef entry_1 {
  int v1;
  int v2[9];
  C1 v4;
}
byte v3;
byte v5 = 1;
inline m2(_self_) {
  m1(v6);
  v7 = v6 & 8;
  _self_.v1 = _self_.v2[v7];
  v3 = v3 * 5 + 1 & 255;
  skip;
}
inline m1(_result_) {
  v3 = v3 * 5 + 5 & 255;
  _result_ = 0;
  goto done1;
  done1: skip;
}
inline m3(_self_) {
  v8 = STRING;
  m4(_self_.v4, v8);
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
  byte v9;
  byte v10;
  entry_1 v11;
  bool v12;
  byte v13;
  byte v14;
  int v7;
  byte v6;
  mtype v8 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m5(v12);
    if
    :: v12 -> skip;
    :: else -> break;
    fi;
    if
    :: v5 == 0 ->
      m6(v13);
      v5 = v13;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v5 != 0 ->
      v9 = v5;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v9 == 0 ->
      goto after3;
    :: else -> skip;
    fi;
    if
    :: v9 == 1 ->
      if
      :: v5 != 0 ->
        v5 = 0;
        m3(v11);
        goto after4;
      :: else -> skip;
      fi;
      m7(v14);
      v10 = v14;
      if
      :: v10 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v10 == 1 ->
        m2(v11);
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
