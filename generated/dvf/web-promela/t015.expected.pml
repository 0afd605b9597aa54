#define CHANSIZE 2
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
typedef C1 {
  bit no_field;
}
typedef entry_1 {
  C1 v2;
}
byte v1;
byte v3 = 1;
inline m2(_self_) {
  v4 = v1 < 100;
  if
  :: v4 == true ->
    m1(v5);
    v4 = v5;
  :: else -> skip;
  fi;
  if
  :: v4 ->
    goto done1;
    v1 = v1 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
  done1: skip;
}
inline m3(_self_) {
  v6 = STRING;
  m4(_self_.v2, v6);
  skip;
}
inline m4(_self_, _p1_arg_) {
  skip;
}
inline m1(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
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
  byte v7;
  byte v8;
  entry_1 v9;
  bool v10;
  byte v11;
  byte v12;
  bool v4;
  bool v5;
  mtype v6 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m5(v10);
    if
    :: v10 -> skip;
    :: else -> break;
    fi;
    if
    :: v3 == 0 ->
      m6(v11);
      v3 = v11;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v3 != 0 ->
      v7 = v3;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    if
    :: v7 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v7 == 1 ->
      if
      :: v3 != 0 ->
        v3 = 0;
        m3(v9);
        goto after5;
      :: else -> skip;
      fi;
      m7(v12);
      v8 = v12;
      if
      :: v8 == 0 ->
        goto after6;
      :: else -> skip;
      fi;
      if
      :: v8 == 1 ->
        m2(v9);
        goto after6;
      :: else -> skip;
      fi;
      after6: skip;
      after5: skip;
      goto after4;
    :: else -> skip;
    fi;
    after4: skip;
  od;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
