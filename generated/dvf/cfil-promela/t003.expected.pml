#define CHANSIZE 2
typedef C1 {
  bit no_field;
}
byte v1;
C1 v2;
pid cursor1;
bool v3[3]; // 2 of set1
chan q1 = [CHANSIZE] of { bool };
inline m1(_self_, _result_) {
  v4 = v1 < 100;
  v3[1] = v4;
  v3[2] = v4;
  v1 = v1 * 5 + 5 & 255;
  _result_ = v1 > 100;
  goto done1;
  done1: skip;
}
proctype T1() {
  bool v5;
  bool v4;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    if
    :: v1 < 100 ->
      v1 = v1 * 5 + 1 & 255;
      goto after1;
    :: else -> skip;
    fi;
    m1(v2, v5);
    if
    :: v5 ->
      q1 ! true;
      v1 = v1 * 5 + 1 & 255;
      goto after1;
    :: else -> skip;
    fi;
  od;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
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
    :: cursor1 = 2;
    fi;
    run dummy();
    run dummy();
    run T1();
    skip;
  }
}
