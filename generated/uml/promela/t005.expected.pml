active proctype machine_first() {
end_idle_s1:
  if
  :: true ->
     goto end_idle_s2
  fi;
end_idle_s2:
  false;
}
