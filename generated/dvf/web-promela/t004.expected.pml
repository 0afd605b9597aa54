#define CHANSIZE 2
mtype = { STRING }; // "yes"
mtype = { STRING_1 }; // ""
typedef C1 {
  bit no_field;
}
typedef C2 {
  bool v1;
}
typedef C3 {
  bit no_field;
}
typedef C4 {
  bit no_field;
}
typedef entry_1 {
  C4 caption1;
}
byte v2;
C1 v3;
C3 v4;
byte v5 = 1;
byte v6;
inline m1(_self_, _p1_arg_) {
  assert(true);
  v2 = v2 * 5 + 1 & 255;
  skip;
}
inline m2(_self_) {
  skip;
}
inline m3(_self_) {
  v7 = STRING;
  m4(_self_.caption1, v7);
  skip;
}
inline m4(_self_, _p2_arg_) {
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
  :: _result_ = 1;
  :: _result_ = 2;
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
inline m8(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m9(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
proctype T1() {
  byte v8;
  goto at_B1;
at_B1:
  skip;
  m6(v8);
  v6 = v8;
  skip;
}
proctype T2() {
  byte v9;
  C2 v10;
  bool v11;
  byte v12;
  goto at_B2;
at_B2:
  skip;
  if
  :: v6 == 1;
    goto at_B3;
  :: !(v6 == 1) && v6 == 2;
    goto done1;
  fi;
at_B3:
  skip;
  do
  :: true ->
    m5(v11);
    if
    :: v11 -> skip;
    :: else -> break;
    fi;
    m8(v12);
    v9 = v12;
    if
    :: v9 == 0 ->
      goto after1;
    :: else -> skip;
    fi;
    if
    :: v9 == 1 ->
      m1(v4, v10);
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
  od;
  done1: skip;
}
proctype T3() {
  byte v13;
  byte v14;
  entry_1 v15;
  bool v16;
  byte v17;
  byte v18;
  mtype v7 = STRING_1;
  goto at_B4;
at_B4:
  skip;
  if
  :: v6 == 2;
    goto at_B5;
  :: !(v6 == 2) && v6 == 1;
    goto done2;
  fi;
at_B5:
  skip;
  do
  :: true ->
    m5(v16);
    if
    :: v16 -> skip;
    :: else -> break;
    fi;
    if
    :: v5 == 0 ->
      m7(v17);
      v5 = v17;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v5 != 0 ->
      v13 = v5;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    if
    :: v13 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v13 == 1 ->
      if
      :: v5 != 0 ->
        v5 = 0;
        m3(v15);
        goto after5;
      :: else -> skip;
      fi;
      m9(v18);
      v14 = v18;
      if
      :: v14 == 0 ->
        goto after6;
      :: else -> skip;
      fi;
      if
      :: v14 == 1 ->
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
  done2: skip;
}
init {
  atomic {
    run T2();
    run T2();
    run T3();
    run T1();
    skip;
  }
}
