kernel void smooth (global const float *in, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  out[y * width + x] = 0.2f * (in[y * width + x]
                               + in[y * width + max (x - 1, 0)]
                               + in[y * width + min (x + 1, width - 1)]
                               + in[max (y - 1, 0) * width + x]
                               + in[min (y + 1, height - 1) * width + x]);
}
