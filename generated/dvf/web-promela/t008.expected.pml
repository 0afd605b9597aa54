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
typedef C4 {
  bit no_field;
}
typedef entry_1 {
  C4 v2;
  C3 v3;
  byte v4[16];
  byte v5;
  byte v6;
  byte v7;
}
byte v1;
C1 v8;
C2 v9;
byte v10 = 1;
byte v11;
inline m1(_self_, _result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = A_c;
  goto done1;
  done1: skip;
}
inline m2(_self_) {
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m3(_self_, _p1_arg_) {
  v1 = v1 * 5 + 3 & 255;
  skip;
}
inline m4(_self_) {
  m5(v8);
  v12 = 1;
  m6(_self_, v12);
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m5(_self_) {
  skip;
}
inline m7(_self_) {
  v13 = STRING;
  m8(_self_.v3, v13);
  m9(_self_.v2, _self_.v3);
  skip;
}
inline m8(_self_, _p2_arg_) {
  skip;
}
inline m9(_self_, _p3_arg_) {
  skip;
}
inline m6(_self_, _p4_arg_) {
  assert(_self_.v4[_self_.v7] == 0);
  _self_.v4[_self_.v7] = _p4_arg_;
  _self_.v7 = _self_.v7 + 1 & 15;
  skip;
}
inline m10(_self_) {
  do
  :: _self_.v4[_self_.v6] != 0 ->
    skip;
    _self_.v5 = _self_.v4[_self_.v6];
    _self_.v4[_self_.v6] = 0;
    _self_.v6 = _self_.v6 + 1 & 15;
    if
    :: _self_.v5 == 0 ->
      goto after1;
    :: else -> skip;
    fi;
    if
    :: _self_.v5 == 1 ->
      m11(v14);
      if
      :: v14 ->
        m12(v15);
        v16 = v15;
        m3(_self_, v16);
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
  _self_.v6 = 0;
  _self_.v7 = 0;
  skip;
}
inline m11(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m13(_result_) {
  if
  :: _result_ = 1;
  :: _result_ = 2;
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
inline m16(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m17(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
  fi;
  skip;
}
inline m12(_result_) {
  if
  :: _result_ = A_c;
  :: _result_ = A_b_c;
  fi;
  skip;
}
proctype T1() {
  byte v17;
  goto at_B1;
at_B1:
  skip;
  m13(v17);
  v11 = v17;
  skip;
}
proctype T2() {
  byte v18;
  mtype v19 = A_c;
  bool v20;
  byte v21;
  goto at_B2;
at_B2:
  skip;
  if
  :: v11 == 1;
    goto at_B3;
  :: !(v11 == 1) && v11 == 2;
    goto done2;
  fi;
at_B3:
  skip;
  do
  :: true ->
    m11(v20);
    if
    :: v20 -> skip;
    :: else -> break;
    fi;
    m15(v21);
    v18 = v21;
    if
    :: v18 == 0 ->
      goto after3;
    :: else -> skip;
    fi;
    if
    :: v18 == 1 ->
      m1(v9, v19);
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
  od;
  done2: skip;
}
proctype T3() {
  byte v22;
  byte v23;
  entry_1 v24;
  bool v14;
  bool v25;
  byte v26;
  byte v27;
  byte v28;
  mtype v16 = A_c;
  mtype v15 = A_c;
  mtype v13 = STRING_1;
  byte v12;
  goto at_B4;
at_B4:
  skip;
  if
  :: v11 == 2;
    goto at_B5;
  :: !(v11 == 2) && v11 == 1;
    goto done3;
  fi;
at_B5:
  skip;
  do
  :: true ->
    m11(v25);
    if
    :: v25 -> skip;
    :: else -> break;
    fi;
    if
    :: v10 == 0 ->
      m14(v26);
      v10 = v26;
      goto after4;
    :: else -> skip;
    fi;
    after4: skip;
    if
    :: v10 != 0 ->
      v22 = v10;
      goto after5;
    :: else -> skip;
    fi;
    after5: skip;
    if
    :: v22 == 0 ->
      goto after6;
    :: else -> skip;
    fi;
    if
    :: v22 == 1 ->
      if
      :: v10 != 0 ->
        v10 = 0;
        m7(v24);
        goto after7;
      :: else -> skip;
      fi;
      m16(v27);
      v23 = v27;
      if
      :: v23 == 0 ->
        goto after8;
      :: else -> skip;
      fi;
      if
      :: v23 == 1 ->
        m17(v28);
        v23 = v28;
        if
        :: v23 == 0 ->
          goto after9;
        :: else -> skip;
        fi;
        if
        :: v23 == 1 ->
          m4(v24);
          goto after9;
        :: else -> skip;
        fi;
        after9: skip;
        goto after8;
      :: else -> skip;
      fi;
      after8: skip;
      after7: skip;
      m10(v24);
      goto after6;
    :: else -> skip;
    fi;
    after6: skip;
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
