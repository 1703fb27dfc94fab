/* A square plate with a heater on part of its lower edge. The other edges are kept cold. */

kernel void prepare (global float *plate, int size)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  plate[y * size + x] = y == size - 1 && x > size / 4 && x < 3 * size / 4 ? 100.0f : 0.0f;
}

kernel void diffuse (global const float *plate, global float *next, global int *changed, int size,
                     float tolerance)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  int i = y * size + x;
  float heat = plate[i];

  if (x > 0 && y > 0 && x < size - 1 && y < size - 1)
    heat = 0.25f * (plate[i - 1] + plate[i + 1] + plate[i - size] + plate[i + size]);

  next[i] = heat;
  if (fabs (heat - plate[i]) > tolerance && !*changed)
    atomic_or (changed, 1);
}

/* Black through red and yellow to white. */
kernel void glow (global const float *plate, global float4 *picture)
{
  int i = get_global_id (0);
  float level = 3.0f * sqrt (plate[i] / 100.0f);

  picture[i] = clamp ((float4) (level, level - 1.0f, level - 2.0f, 1.0f), 0.0f, 1.0f);
}
