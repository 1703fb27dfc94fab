kernel void add (global const int *old, global const int *now, global int *next, int round)
{
  size_t i = get_global_id (0);

  next[i] = old[i] + now[i] + round;
}

kernel void pick (global const int *plain, global int *picked)
{
  size_t i = get_global_id (0);

  picked[i] = plain[2 * plain[i]];
}
