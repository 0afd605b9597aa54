#define CHANSIZE 2
mtype = { STRING }; // "yes"
mtype = { STRING_1 }; // ""
typedef C1 {
  mtype v2 = STRING_1;
}
typedef C2 {
  bit no_field;
}
typedef entry_1 {
  C2 caption1;
}
C1 v1[2];
byte v3;
byte v4 = 1;
chan q1 = [CHANSIZE] of { bool };
inline m1(_result_) {
  q1 ! true;
  v3 = v3 * 5 + 5 & 255;
  _result_ = 200;
  goto done1;
  done1: skip;
}
inline m2(_self_) {
  v5 = STRING;
  m3(_self_.caption1, v5);
  m1(v6);
  v7 = 1 + -v6 & 1;
  v8 = v1[v7].v2;
  m3(_self_.caption1, v8);
  v3 = v3 * 5 + 3 & 255;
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
  byte v9;
  byte v10;
  entry_1 v11;
  byte v12;
  byte v13;
  bool v14;
  mtype v5 = STRING_1;
  mtype v8 = STRING_1;
  int v7;
  byte v6;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m4(v14);
    if
    :: v14 -> skip;
    :: else -> break;
    fi;
    if
    :: v4 == 0 ->
      m5(v12);
      v4 = v12;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v4 != 0 ->
      v9 = v4;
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
      :: v4 != 0 ->
        v4 = 0;
        m2(v11);
        goto after4;
      :: else -> skip;
      fi;
      m6(v13);
      v10 = v13;
      if
      :: v10 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v10 == 1 ->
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
