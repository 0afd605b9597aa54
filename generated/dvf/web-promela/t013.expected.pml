#define CHANSIZE 2
mtype = { STRING }; // "two words"
mtype = { STRING_1 }; // ""
mtype = { STRING_UNKNOWN };
typedef C1 {
  mtype v3 = STRING_1;
}
typedef entry_1 {
  C1 box1;
}
byte v1;
byte v4 = 1;
pid cursor1;
mtype v2[3]; // 2 of set1
chan lock1 = [1] of { bit };
chan lock2 = [1] of { bit };
inline m1(_self_) {
  _self_.box1.v3 = STRING_1;
  if
  :: cursor1 = 1;
  :: cursor1 = 2;
  fi;
  lock1 ! 1;
  lock2 ! 1;
  if
  :: v1 < 100 ->
    lock2 ? _;
    lock1 ? _;
    goto done1;
    v2[cursor1] = STRING;
    v1 = v1 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
  lock2 ? _;
  v1 = v1 * 5 + 3 & 255;
  lock1 ? _;
  v1 = v1 * 5 + 1 & 255;
  done1: skip;
}
inline m2(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
inline m3(_result_) {
  if
  :: _result_ = 0;
  :: _result_ = 1;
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
  :: _result_ = STRING;
  :: _result_ = STRING_1;
  :: _result_ = STRING_UNKNOWN;
  fi;
  skip;
}
proctype T1() {
  byte v5;
  byte v6;
  entry_1 v7;
  bool v8;
  byte v9;
  byte v10;
  mtype v11 = STRING_1;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m2(v8);
    if
    :: v8 -> skip;
    :: else -> break;
    fi;
    if
    :: v4 == 0 ->
      m3(v9);
      v4 = v9;
      goto after2;
    :: else -> skip;
    fi;
    after2: skip;
    if
    :: v4 != 0 ->
      v5 = v4;
      goto after3;
    :: else -> skip;
    fi;
    after3: skip;
    if
    :: v5 == 0 ->
      goto after4;
    :: else -> skip;
    fi;
    if
    :: v5 == 1 ->
      if
      :: v4 != 0 ->
        v4 = 0;
        m1(v7);
        goto after5;
      :: else -> skip;
      fi;
      m4(v10);
      v6 = v10;
      if
      :: v6 == 0 ->
        goto after6;
      :: else -> skip;
      fi;
      if
      :: v6 == 1 ->
        m5(v11);
        v7.box1.v3 = v11;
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
proctype dummy() {
end:
  false;
}
init {
  int each_index;
  atomic {
    d_step { for (each_index : 0 .. 3 - 1) { v2[each_index] = STRING_1 }; skip };
    if
    :: cursor1 = 1;
    :: cursor1 = 2;
    fi;
    run dummy();
    run dummy();
    run T1();
    skip;
  }
}
