#define CHANSIZE 2
mtype = { STRING }; // ""
mtype = { STRING_UNKNOWN };
typedef C1 {
  mtype v2 = STRING;
}
typedef entry_1 {
  C1 box1;
}
byte v1 = -2 & 255;
byte v3 = 1;
chan q1 = [CHANSIZE] of { int, byte };
inline m1(_result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = p1;
  goto done1;
  done1: skip;
}
inline m2(_self_) {
  _self_.box1.v2 = STRING;
  m1(v4);
  v5 = v4;
  v6 = -200 & 255;
  q1 ! v5, v6;
  v1 = v1 * 5 + 3 & 255;
  skip;
}
inline m3(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m4(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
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
  :: _result_ = STRING;
  :: _result_ = STRING_UNKNOWN;
  fi;
  skip;
}
proctype T1() {
  byte v7;
  byte v8;
  entry_1 v9;
  bool v10;
  byte v11;
  mtype v12 = STRING;
  byte v13;
  int v5;
  int v4;
  byte v6;
  int p1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m3(v10);
    if
    :: v10 -> skip;
    :: else -> break;
    fi;
    if
    :: v3 == 0 ->
      m4(v11);
      v3 = v11;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
    if
    :: v3 != 0 ->
      v7 = v3;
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
      :: v3 != 0 ->
        v3 = 0;
        m2(v9);
        goto after4;
      :: else -> skip;
      fi;
      m5(v13);
      v8 = v13;
      if
      :: v8 == 0 ->
        goto after5;
      :: else -> skip;
      fi;
      if
      :: v8 == 1 ->
        m6(v12);
        v9.box1.v2 = v12;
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
