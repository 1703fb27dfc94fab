constant float weights[7] = { 0.015625f, 0.09375f, 0.234375f, 0.3125f, 0.234375f, 0.09375f, 0.015625f };

kernel void blur_across (global const float *in, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float sum = 0.0f;

  for (int k = -3; k <= 3; k++)
    sum += weights[k + 3] * in[y * width + clamp (x + k, 0, width - 1)];

  out[y * width + x] = sum;
}

kernel void blur_down (global const float *in, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float sum = 0.0f;

  for (int k = -3; k <= 3; k++)
    sum += weights[k + 3] * in[clamp (y + k, 0, height - 1) * width + x];

  out[y * width + x] = sum;
}
