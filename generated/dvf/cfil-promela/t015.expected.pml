#define CHANSIZE 2
typedef C1 {
  bool v2;
}
C1 v1[2];
byte v3;
inline m1(_result_) {
  atomic { _result_ = 0; do :: _result_ < 255 -> _result_++ :: break od; skip };
  skip;
}
proctype T1() {
  int v4;
  byte v5;
  goto at_B1;
at_B1:
  skip;
  do
  :: true ->
    m1(v5);
    v4 = v5 & 1;
    if
    :: v1[v4].v2 ->
      v3 = v3 * 5 + 1 & 255;
      goto after1;
    :: else -> skip;
    fi;
  od;
  after1: skip;
  v3 = v3 * 5 + 3 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
