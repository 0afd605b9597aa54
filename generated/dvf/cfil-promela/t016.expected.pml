#define CHANSIZE 2
byte v1;
inline m1() {
  skip;
}
proctype T1() {
  goto at_B1;
at_B1:
  skip;
  m1();
  v1 = v1 * 5 + 1 & 255;
  skip;
}
init {
  atomic {
    run T1();
    skip;
  }
}
