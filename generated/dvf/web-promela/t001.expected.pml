#define CHANSIZE 2
mtype = { STRING }; // "go"
mtype = { STRING_1 }; // ""
typedef C1 {
  byte v1[2];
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
  C4 v4;
}
byte v2;
C2 v5;
C3 v6;
byte v7 = 1;
byte v8;
pid cursor1;
byte v3[3]; // 2 of set1
inline m1(_self_, _p1_arg_) {
  _p1_arg_.v1[200 & 1] = 2;
  v2 = v2 * 5 + 1 & 255;
  skip;
}
inline m2(_self_) {
  v9 = 0;
  v3[1] = v9;
  v3[2] = v9;
  v2 = v2 * 5 + 3 & 255;
  skip;
}
inline m3(_self_, _p2_arg_) {
  skip;
}
inline m4(_self_) {
  v10 = STRING;
  m5(_self_.v4, v10);
  skip;
}
inline m5(_self_, _p3_arg_) {
  skip;
}
inline m6(_self_) {
  m7(v11);
  _self_.v1[0] = v11;
  m7(v12);
  _self_.v1[1] = v12;
  skip;
}
inline m8(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m7(_result_) {
  atomic { _result_ = 0; do :: _result_ < 255 -> _result_++ :: break od; skip };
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
proctype T1() {
  byte v13;
  goto at_B1;
at_B1:
  skip;
  m9(v13);
  v8 = v13;
  skip;
}
proctype T2() {
  byte v14;
  C1 v15;
  bool v16;
  byte v17;
  byte v11;
  byte v12;
  goto at_B2;
at_B2:
  skip;
  if
  :: v8 == 1;
    goto at_B3;
  :: !(v8 == 1) && v8 == 2;
    goto done1;
  fi;
at_B3:
  skip;
  do
  :: true ->
    m8(v16);
    if
    :: v16 -> skip;
    :: else -> break;
    fi;
    m11(v17);
    v14 = v17;
    if
    :: v14 == 0 ->
      goto after1;
    :: else -> skip;
    fi;
    if
    :: v14 == 1 ->
      m6(v15);
      m1(v6, v15);
      goto after1;
    :: else -> skip;
    fi;
    after1: skip;
  od;
  done1: skip;
}
proctype T3() {
  byte v18;
  byte v19;
  entry_1 v20;
  byte v9;
  bool v21;
  byte v22;
  byte v23;
  mtype v10 = STRING_1;
  goto at_B4;
at_B4:
  skip;
  if
  :: v8 == 2;
    goto at_B5;
  :: !(v8 == 2) && v8 == 1;
    goto done2;
  fi;
at_B5:
  skip;
  do
  :: true ->
    m8(v21);
    if
    :: v21 -> skip;
    :: else -> break;
    fi;
    if
    :: v7 == 0 ->
      m10(v22);
      v7 = v22;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v7 != 0 ->
      v18 = v7;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    if
    :: v18 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v18 == 1 ->
      if
      :: v7 != 0 ->
        v7 = 0;
        m4(v20);
        goto after5;
      :: else -> skip;
      fi;
      m12(v23);
      v19 = v23;
      if
      :: v19 == 0 ->
        goto after6;
      :: else -> skip;
      fi;
      if
      :: v19 == 1 ->
        m2(v20);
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
proctype dummy() {
end:
  false;
}
init {
  atomic {
    if
    :: cursor1 = 1;
    :: cursor1 = 2;
    fi;
    run dummy();
    run dummy();
    run T2();
    run T2();
    run T3();
    run T1();
    skip;
  }
}
