mtype = { msg_stop };
chan to_first = [0] of { mtype };

active proctype machine_user() {
  if
  :: true ->
     to_first ! msg_stop
  :: true
  fi;
}

active proctype machine_first() {
end_idle_s1:
  if
  :: to_first ? msg_stop ->
     goto end_idle_s1
  fi;
}
