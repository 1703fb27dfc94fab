constant float weights[7] = { 0.015625f, 0.09375f, 0.234375f, 0.3125f, 0.234375f, 0.09375f, 0.015625f };

kernel void unpack (global const uchar4 *in, global float4 *out, int width)
{
  int i = get_global_id (1) * width + get_global_id (0);

  out[i] = convert_float4 (in[i]);
}

kernel void blur_across (global const float4 *in, global float4 *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float4 sum = 0.0f;

  for (int k = -3; k <= 3; k++)
    sum += weights[k + 3] * in[y * width + clamp (x + k, 0, width - 1)];

  out[y * width + x] = sum;
}

kernel void blur_down (global const float4 *in, global float4 *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float4 sum = 0.0f;

  for (int k = -3; k <= 3; k++)
    sum += weights[k + 3] * in[clamp (y + k, 0, height - 1) * width + x];

  out[y * width + x] = sum;
}

kernel void sharpen (global const float4 *plain, global const float4 *soft, global float4 *out,
                     int width, float amount)
{
  int i = get_global_id (1) * width + get_global_id (0);

  out[i] = plain[i] + amount * (plain[i] - soft[i]);
}

kernel void pack (global const float4 *in, global uchar4 *out, int width)
{
  int i = get_global_id (1) * width + get_global_id (0);

  out[i] = convert_uchar4 (clamp (in[i] + 0.5f, 0.0f, 255.0f));
}
