#define AT(dx, dy) in[clamp (y + (dy), 0, height - 1) * width + clamp (x + (dx), 0, width - 1)]

kernel void sobel_x (global const float *in, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  out[y * width + x] = (AT (1, -1) - AT (-1, -1) + 2.0f * (AT (1, 0) - AT (-1, 0))
                        + AT (1, 1) - AT (-1, 1)) * 0.125f;
}

kernel void sobel_y (global const float *in, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  out[y * width + x] = (AT (-1, 1) - AT (-1, -1) + 2.0f * (AT (0, 1) - AT (0, -1))
                        + AT (1, 1) - AT (1, -1)) * 0.125f;
}

kernel void multiply (global const float *a, global const float *b, global float *out, int width)
{
  int i = get_global_id (1) * width + get_global_id (0);

  out[i] = a[i] * b[i];
}

kernel void box (global const float *in, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float sum = 0.0f;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += AT (dx, dy);

  out[y * width + x] = sum;
}

kernel void response (global const float *xx, global const float *yy, global const float *xy,
                      global float *out, int width)
{
  int i = get_global_id (1) * width + get_global_id (0);
  float trace = xx[i] + yy[i];

  out[i] = xx[i] * yy[i] - xy[i] * xy[i] - 0.04f * trace * trace;
}
