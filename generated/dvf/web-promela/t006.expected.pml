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
chan lock1 = [1] of { bit };
inline m2(_self_) {
  do
  :: true ->
    if
    :: v1 > 100 ->
      v1 = v1 * 5 + 3 & 255;
      goto after1;
    :: else -> skip;
    fi;
    m1(v4);
    if
    :: v4 ->
      lock1 ! 1;
      v3 = 1;
      v1 = v1 * 5 + 1 & 255;
      lock1 ? _;
      v1 = v1 * 5 + 1 & 255;
      goto after1;
    :: else -> skip;
    fi;
  od;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m1(_result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = v1 > 100;
  goto done1;
  done1: skip;
}
inline m3(_self_) {
  v5 = STRING;
  m4(_self_.v2, v5);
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
  byte v6;
  byte v7;
  entry_1 v8;
  bool v4;
  bool v9;
  byte v10;
  byte v11;
  mtype v5 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m5(v9);
    if
    :: v9 -> skip;
    :: else -> break;
    fi;
    if
    :: v3 == 0 ->
      m6(v10);
      v3 = v10;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v3 != 0 ->
      v6 = v3;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    if
    :: v6 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v6 == 1 ->
      if
      :: v3 != 0 ->
        v3 = 0;
        m3(v8);
        goto after5;
      :: else -> skip;
      fi;
      m7(v11);
      v7 = v11;
      if
      :: v7 == 0 ->
        goto after6;
      :: else -> skip;
      fi;
      if
      :: v7 == 1 ->
        m2(v8);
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
