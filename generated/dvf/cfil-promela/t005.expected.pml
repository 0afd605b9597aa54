#define CHANSIZE 2
mtype = { STRING }; // ""
byte v1;
mtype v3[9];
pid cursor1;
mtype v2[4]; // 2 of set1
pid cursor2;
bool v4[4]; // 1 of set2
proctype T1(byte p1) {
  goto at_B1;
at_B1:
  skip;
  if
  :: v1 < 100 ->
    goto at_B1;
    v1 = v1 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  if
  :: v2[1] != v3[0 & 8] || v2[2] != v3[0 & 8] ->
    v4[cursor2] = v1 < 100;
    v1 = v1 * 5 + 1 & 255;
    goto after1;
  :: else -> skip;
  fi;
  after1: skip;
  v1 = v1 * 5 + 1 & 255;
  skip;
}
proctype dummy() {
end:
  false;
}
init {
  int each_index;
  atomic {
    d_step { for (each_index : 0 .. 9 - 1) { v3[each_index] = STRING }; skip };
    d_step { for (each_index : 0 .. 4 - 1) { v2[each_index] = STRING }; skip };
    if
    :: cursor1 = 1;
    :: cursor1 = 2;
    fi;
    if
    :: cursor2 = 1;
    fi;
    run dummy();
    run dummy();
    run dummy();
    run T1(-0 & 255);
    skip;
  }
}
