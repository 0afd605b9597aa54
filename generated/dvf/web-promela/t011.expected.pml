#define CHANSIZE 2
mtype = { A_c }; // "c"
mtype = { A_b_c }; // "b_c"
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
typedef C1 {
  bit no_field;
}
typedef C2 {
  bit no_field;
}
typedef C3 {
  bit no_field;
}
typedef entry_1 {
  C3 v2;
  byte v3[16];
  byte v4;
  byte v5;
  byte v6;
}
byte v1;
C1 v7;
C2 v8;
byte v9 = 1;
byte v10;
inline m2(_self_) {
  v1 = v1 * 5 + 3 & 255;
  skip;
}
inline m3(_self_) {
  v1 = v1 * 5 + 3 & 255;
  skip;
}
inline m4(_self_) {
  v11 = 2;
  m5(v7, v11);
  v12 = 1;
  m6(_self_, v12);
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m5(_self_, _p2_arg_) {
  skip;
}
inline m7(_self_) {
  v13 = STRING;
  m8(_self_.v2, v13);
  skip;
}
inline m8(_self_, _p3_arg_) {
  skip;
}
inline m6(_self_, _p4_arg_) {
  assert(_self_.v3[_self_.v6] == 0);
  _self_.v3[_self_.v6] = _p4_arg_;
  _self_.v6 = _self_.v6 + 1 & 15;
  skip;
}
inline m9(_self_) {
  do
  :: _self_.v3[_self_.v5] != 0 ->
    skip;
    _self_.v4 = _self_.v3[_self_.v5];
    _self_.v3[_self_.v5] = 0;
    _self_.v5 = _self_.v5 + 1 & 15;
    if
    :: _self_.v4 == 0 ->
      goto after1;
    :: else -> skip;
    fi;
    if
    :: _self_.v4 == 1 ->
      m10(v14);
      if
      :: v14 ->
        m3(_self_);
        goto after2;
      :: else -> skip;
      fi;
      m2(_self_);
      after2: skip;
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
  :: else -> break;
  od;
  _self_.v5 = 0;
  _self_.v6 = 0;
  skip;
}
inline m11(_result_) {
  m10(v15);
  if
  :: v15 ->
    _result_ = 0;
    goto done1;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
  m10(v16);
  if
  :: v16 ->
    _result_ = 1;
    goto done1;
    goto after4;
  :: else -> skip;
  fi;
  after4: skip;
  m10(v17);
  if
  :: v17 ->
    _result_ = -1;
    goto done1;
    goto after5;
  :: else -> skip;
  fi;
  after5: skip;
  _result_ = 2147483647;
  goto done1;
  done1: skip;
}
inline m10(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m12(_result_) {
  if
  :: _result_ = 1;
  :: _result_ = 2;
  fi;
  skip;
}
inline m13(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m14(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m15(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m1(_self_, _p1_arg_, _result_) {
  if
  :: _result_ = A_c;
  :: _result_ = A_b_c;
  fi;
  skip;
}
proctype T1() {
  byte v18;
  goto at_B1;
at_B1:
  skip;
  m12(v18);
  v10 = v18;
  skip;
}
proctype T2() {
  byte v19;
  mtype v20 = A_c;
  byte v21;
  bool v22;
  bool v15;
  bool v16;
  bool v17;
  int v23;
  int v24;
  goto at_B2;
at_B2:
  skip;
  if
  :: v10 == 1;
    goto at_B3;
  :: !(v10 == 1) && v10 == 2;
    goto done2;
  fi;
at_B3:
  skip;
  do
  :: true ->
    m10(v22);
    if
    :: v22 -> skip;
    :: else -> break;
    fi;
    m14(v21);
    v19 = v21;
    if
    :: v19 == 0 ->
      goto after6;
    :: else -> skip;
    fi;
    if
    :: v19 == 1 ->
      m11(v24);
      v23 = v24;
      m1(v8, v23, v20);
      goto after6;
    :: else -> skip;
    fi;
    after6: skip;
  od;
  done2: skip;
}
proctype T3() {
  byte v25;
  byte v26;
  entry_1 v27;
  byte v28;
  byte v29;
  bool v30;
  bool v14;
  int v11;
  mtype v13 = STRING_1;
  byte v12;
  goto at_B4;
at_B4:
  skip;
  if
  :: v10 == 2;
    goto at_B5;
  :: !(v10 == 2) && v10 == 1;
    goto done3;
  fi;
at_B5:
  skip;
  do
  :: true ->
    m10(v30);
    if
    :: v30 -> skip;
    :: else -> break;
    fi;
    if
    :: v9 == 0 ->
      m13(v28);
      v9 = v28;
      goto after7;
    :: else -> skip;
    fi;
    after7: skip;
    if
    :: v9 != 0 ->
      v25 = v9;
      goto after8;
    :: else -> skip;
    fi;
    after8: skip;
    if
    :: v25 == 0 ->
      goto after9;
    :: else -> skip;
    fi;
    if
    :: v25 == 1 ->
      if
      :: v9 != 0 ->
        v9 = 0;
        m7(v27);
        goto after10;
      :: else -> skip;
      fi;
      m15(v29);
      v26 = v29;
      if
      :: v26 == 0 ->
        goto after11;
      :: else -> skip;
      fi;
      if
      :: v26 == 1 ->
        m4(v27);
        goto after11;
      :: else -> skip;
      fi;
      after11: skip;
      after10: skip;
      m9(v27);
      goto after9;
    :: else -> skip;
    fi;
    after9: skip;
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
