/* A membrane that is fixed at its edges, and is struck once near a corner. */

kernel void propagate (global const float *old, global const float *now, global float *next,
                       int size, float courant, float time)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  int i = y * size + x;
  float height = 0.0f;

  if (x > 0 && y > 0 && x < size - 1 && y < size - 1)
    height = 2.0f * now[i] - old[i] + courant * courant *
             (now[i - 1] + now[i + 1] + now[i - size] + now[i + size] - 4.0f * now[i]);
  if (x == size / 3 && y == size / 4)
    height += time * exp (-time * time);

  next[i] = height;
}

/* Notes how the middle moves. */
kernel void listen (global const float *now, global float *trace, int middle, int step)
{
  trace[step] = now[middle];
}

/* Crests in red, troughs in blue. */
kernel void paint (global const float *now, global float4 *picture)
{
  int i = get_global_id (0);
  float level = clamp (12.0f * now[i], -1.0f, 1.0f);

  picture[i] = (float4) (1.0f + min (level, 0.0f), 1.0f - fabs (level), 1.0f - max (level, 0.0f), 1.0f);
}
