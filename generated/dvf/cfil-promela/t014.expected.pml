#define CHANSIZE 2
byte v2;
pid cursor1;
bool v1[2]; // 1 of set1
inline m1(_result_) {
  if
  :: _result_ = false;
  :: _result_ = true;
  fi;
  skip;
}
proctype T1() {
  bool v3;
  goto at_B1;
at_B1:
  skip;
  m1(v3);
  if
  :: v1[1] != v3 ->
    goto at_B1;
    v2 = v2 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  v2 = v2 * 5 + 1 & 255;
  skip;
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
    run T1();
    skip;
  }
}
