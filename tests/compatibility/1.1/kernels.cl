kernel void add (global const int *old, global const int *now, global int *next, int round)
{
  size_t i = get_global_id (0);

  next[i] = old[i] + now[i] + round;
}
