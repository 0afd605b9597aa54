#define CHANSIZE 2
mtype = { STRING }; // ""
mtype = { STRING_UNKNOWN };
byte v2;
mtype v1 = STRING;
inline m1(_result_) {
  if
  :: _result_ = STRING;
  :: _result_ = STRING_UNKNOWN;
  fi;
  skip;
}
proctype T1() {
  mtype v3 = STRING;
  goto at_B1;
at_B1:
  skip;
  m1(v3);
  v1 = v3;
  v2 = v2 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
