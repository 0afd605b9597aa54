mtype = { msg_active };
chan to_m2 = [0] of { mtype };

inline do_a1() {
  to_m2 ! msg_active
}

active proctype machine_m1() {
end_idle_s1:
  if
  :: printf("t2\n") ->
     do_a1();
     goto end_idle_s1
  :: true ->
     do_a1();
     goto end_idle_s2
  fi;
end_idle_s2:
  false;
}

active proctype machine_m2() {
  goto end_asleep_s3;
end_idle_s3:
  if
  :: to_m2 ? msg_active ->
     goto end_idle_s3
  fi;
end_asleep_s3:
  do
  :: to_m2 ? msg_active ->
     goto end_idle_s3
  od;
}
