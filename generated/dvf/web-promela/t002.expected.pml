#define CHANSIZE 2
mtype = { A_b_c }; // "c"
mtype = { A_b_b_c }; // "b_c"
mtype = { STRING }; // "yes"
mtype = { STRING_1 }; // ""
typedef C1 {
  bit no_field;
}
typedef C2 {
  mtype v2 = A_b_c;
}
typedef C3 {
  bit no_field;
}
typedef C4 {
  bit no_field;
}
typedef C5 {
  bit no_field;
}
typedef entry_1 {
  C5 v3;
  C4 caption1;
}
byte v1;
C1 v4;
C3 v5;
byte v6 = 1;
byte v7;
inline m1(_self_, _p1_arg_) {
  m2(_self_, _p1_arg_, v8);
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m2(_self_, _p2_arg_, _result_) {
  _p2_arg_.v2 = A_b_c;
  v1 = v1 * 5 + 5 & 255;
  _result_ = 0;
  goto done1;
  done1: skip;
}
inline m3(_self_) {
  skip;
}
inline m4(_self_) {
  skip;
}
inline m5(_self_) {
  v9 = STRING;
  m6(_self_.caption1, v9);
  m7(_self_.v3, _self_.caption1);
  skip;
}
inline m6(_self_, _p3_arg_) {
  skip;
}
inline m7(_self_, _p4_arg_) {
  skip;
}
inline m8(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m9(_result_) {
  if
  :: _result_ = 1;
  :: _result_ = 2;
  fi;
  skip;
}
inline m10(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m11(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m12(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m13(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  :: _result_ = 2;
  fi;
  skip;
}
proctype T1() {
  byte v10;
  goto at_B1;
at_B1:
  skip;
  m9(v10);
  v7 = v10;
  skip;
}
proctype T2() {
  byte v11;
  C2 v12;
  byte v8;
  byte v13;
  bool v14;
  byte v15;
  goto at_B2;
at_B2:
  skip;
  if
  :: v7 == 1;
    goto at_B3;
  :: !(v7 == 1) && v7 == 2;
    goto done2;
  fi;
at_B3:
  skip;
  do
  :: true ->
    m8(v14);
    if
    :: v14 -> skip;
    :: else -> break;
    fi;
    m13(v15);
    v11 = v15;
    if
    :: v11 == 0 ->
      goto after1;
    :: else -> skip;
    fi;
    if
    :: v11 == 1 ->
      m1(v5, v12);
      goto after1;
    :: else -> skip;
    fi;
    if
    :: v11 == 2 ->
      m2(v5, v12, v13);
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
  od;
  done2: skip;
}
proctype T3() {
  byte v16;
  byte v17;
  entry_1 v18;
  bool v19;
  byte v20;
  byte v21;
  byte v22;
  mtype v9 = STRING_1;
  goto at_B4;
at_B4:
  skip;
  if
  :: v7 == 2;
    goto at_B5;
  :: !(v7 == 2) && v7 == 1;
    goto done3;
  fi;
at_B5:
  skip;
  do
  :: true ->
    m8(v19);
    if
    :: v19 -> skip;
    :: else -> break;
    fi;
    if
    :: v6 == 0 ->
      m10(v20);
      v6 = v20;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v6 != 0 ->
      v16 = v6;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    if
    :: v16 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v16 == 1 ->
      if
      :: v6 != 0 ->
        v6 = 0;
        m5(v18);
        goto after5;
      :: else -> skip;
      fi;
      m11(v21);
      v17 = v21;
      if
      :: v17 == 0 ->
        goto after6;
      :: else -> skip;
      fi;
      if
      :: v17 == 1 ->
        m12(v22);
        v17 = v22;
        if
        :: v17 == 0 ->
          goto after7;
        :: else -> skip;
        fi;
        if
        :: v17 == 1 ->
          goto after7;
        :: else -> skip;
        fi;
        after7: skip;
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
  done3: skip;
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
