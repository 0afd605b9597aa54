#define CHANSIZE 2
typedef C1 {
  byte v3;
}
byte v1;
C1 v2;
inline m1(_self_, _result_) {
  v1 = v1 * 5 + 5 & 255;
  _result_ = _self_.v3;
  goto done1;
  done1: skip;
}
proctype T1() {
  byte v4;
  goto at_B1;
at_B1:
  skip;
  if
  :: v1 < 100 ->
    m1(v2, v4);
    v1 = v1 * 5 + 3 & 255;
    goto after1;
  :: else -> skip;
  fi;
  goto done2;
  v1 = v1 * 5 + 1 & 255;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
  done2: skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
