constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float at (global const float *p, int x, int y, int w)
{
  x = x < 0 ? -x : x;
  return p[clamp (y, 0, 39) * w + min (x, w - 1)];
}

kernel void k (global const float *a, global float *b, int w, float radius)
{
  int x = get_global_id (0), y = get_global_id (1);
  global float *row = b + y * w;
  float sum = 0;

  if (x >= w)
    return;
  for (int d = -1; d < radius + 1.0f; d++)
    sum += at (a, x + d, y - d, w);
  switch (y & 1) { case 0: sum += a[y * w + x]; break; default: sum *= 2; }
  row[x] = sum;
}
