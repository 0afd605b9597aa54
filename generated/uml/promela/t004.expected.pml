mtype = { msg_stop };
mtype = { msg_go };
chan to_m1 = [0] of { mtype };
chan to_m2 = [0] of { mtype };

active proctype machine_user() {
  do
  :: true ->
     to_m1 ! msg_stop
  :: true ->
     break
  od;
}

active proctype machine_m1() {
end_idle_s1:
  if
  :: true ->
     to_m2 ! msg_go;
     goto end_idle_s2
  :: to_m1 ? msg_stop ->
     goto end_idle_s1
  fi;
end_idle_s2:
  if
  :: to_m1 ? msg_stop ->
     goto end_idle_s2
  fi;
}

active proctype machine_m3() {
  goto end_asleep_s4;
end_idle_s4:
  if
  :: printf("t2\n") ->
     goto end_idle_s4
  fi;
end_asleep_s4:
  false;
}

active proctype machine_m2() {
  goto end_asleep_s3;
end_idle_s3:
  if
  :: to_m2 ? msg_go ->
     goto end_idle_s3
  fi;
end_asleep_s3:
  do
  :: to_m2 ? msg_go
  od;
}
