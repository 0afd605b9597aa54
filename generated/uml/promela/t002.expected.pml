mtype = { msg_done };
mtype = { msg_sleep };
chan to_m1 = [0] of { mtype };
chan to_m2 = [0] of { mtype };

active proctype machine_user() {
  if
  :: true ->
     to_m1 ! msg_done
  :: true
  fi;
}

active proctype machine_m1() {
end_idle_s1:
  if
  :: to_m1 ? msg_done ->
     goto end_idle_s1
  fi;
}

active proctype machine_m2() {
end_idle_s2:
  if
  :: to_m2 ? msg_sleep ->
     goto end_asleep_s2
  fi;
end_asleep_s2:
  do
  :: to_m2 ? msg_sleep
  od;
}
