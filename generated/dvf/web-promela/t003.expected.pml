#define CHANSIZE 2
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
  C3 v3;
}
byte v1;
C1 v4;
C2 v5;
byte v6 = 1;
byte v7;
pid cursor1;
int v2[2]; // 1 of set1
inline m1(_self_, _p1_arg_) {
  _p1_arg_ = 0;
  v1 = v1 * 5 + 1 & 255;
  skip;
}
inline m3(_self_) {
  m2(v8);
  assert(v8);
  v1 = v1 * 5 + 3 & 255;
  skip;
}
inline m2(_result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = v2[1] == 0;
  goto done1;
  done1: skip;
}
inline m4(_self_, _p2_arg_) {
  skip;
}
inline m5(_self_) {
  v9 = STRING;
  m6(_self_.v3, v9);
  skip;
}
inline m6(_self_, _p3_arg_) {
  skip;
}
inline m7(_result_) {
  m8(v10);
  if
  :: v10 ->
    _result_ = 0;
    goto done2;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  m8(v11);
  if
  :: v11 ->
    _result_ = 1;
    goto done2;
    goto after2;
  :: else -> skip;
  fi;
  after2: skip;
  m8(v12);
  if
  :: v12 ->
    _result_ = -1;
    goto done2;
    goto after3;
  :: else -> skip;
  fi;
  after3: skip;
  _result_ = 2147483647;
  goto done2;
  done2: skip;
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
proctype T1() {
  byte v13;
  goto at_B1;
at_B1:
  skip;
  m9(v13);
  v7 = v13;
  skip;
}
proctype T2() {
  byte v14;
  byte v15;
  bool v16;
  bool v10;
  bool v11;
  bool v12;
  int v17;
  int v18;
  goto at_B2;
at_B2:
  skip;
  if
  :: v7 == 1;
    goto at_B3;
  :: !(v7 == 1) && v7 == 2;
    goto done3;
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
    m11(v15);
    v14 = v15;
    if
    :: v14 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v14 == 1 ->
      m7(v18);
      v17 = v18;
      m1(v5, v17);
      goto after4;
    :: else -> skip;
    fi;
    after4: skip;
  od;
  done3: skip;
}
proctype T3() {
  byte v19;
  byte v20;
  entry_1 v21;
  bool v8;
  byte v22;
  byte v23;
  bool v24;
  mtype v9 = STRING_1;
  goto at_B4;
at_B4:
  skip;
  if
  :: v7 == 2;
    goto at_B5;
  :: !(v7 == 2) && v7 == 1;
    goto done4;
  fi;
at_B5:
  skip;
  do
  :: true ->
    m8(v24);
    if
    :: v24 -> skip;
    :: else -> break;
    fi;
    if
    :: v6 == 0 ->
      m10(v22);
      v6 = v22;
      goto after5;
    :: else -> skip;
    fi;
    after5: skip;
    if
    :: v6 != 0 ->
      v19 = v6;
      goto after6;
    :: else -> skip;
    fi;
    after6: skip;
    if
    :: v19 == 0 ->
      goto after7;
    :: else -> skip;
    fi;
    if
    :: v19 == 1 ->
      if
      :: v6 != 0 ->
        v6 = 0;
        m5(v21);
        goto after8;
      :: else -> skip;
      fi;
      m12(v23);
      v20 = v23;
      if
      :: v20 == 0 ->
        goto after9;
      :: else -> skip;
      fi;
      if
      :: v20 == 1 ->
        m3(v21);
        goto after9;
      :: else -> skip;
      fi;
      after9: skip;
      after8: skip;
      goto after7;
    :: else -> skip;
    fi;
    after7: skip;
  od;
  done4: skip;
}
proctype dummy() {
end:
  false;
}
init {
  atomic {
    if
    :: cursor1 = 1;
    fi;
    run dummy();
    run T2();
    run T2();
    run T3();
    run T1();
    skip;
  }
}
