static float4 pixel_at (global const float4 *picture, int x, int y, int width, int height)
{
  return picture[clamp (y, 0, height - 1) * width + clamp (x, 0, width - 1)];
}

kernel void unpack (global const uchar4 *photo, global float4 *out)
{
  int i = get_global_id (0);

  out[i] = convert_float4 (photo[i]) / 255.0f;
}

/* A bell-shaped blur along one direction. The radius need not be whole. */
kernel void blur (global const float4 *in, global float4 *out, int width, int height, int2 along,
                  float radius)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float4 sum = in[y * width + x];
  float total = 1.0f;

  for (int step = 1; step < radius + 1.0f; step++)
    {
      float distance = step / (radius + 1.0f);
      float weight = (1.0f - distance * distance) * (1.0f - distance * distance);

      sum += weight * pixel_at (in, x - step * along.x, y - step * along.y, width, height);
      sum += weight * pixel_at (in, x + step * along.x, y + step * along.y, width, height);
      total += 2.0f * weight;
    }

  out[y * width + x] = sum / total;
}

kernel void sharpen (global const float4 *in, global float4 *out, int width, int height,
                     float amount)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float4 centre = in[y * width + x];
  float4 around = pixel_at (in, x - 1, y, width, height) + pixel_at (in, x + 1, y, width, height)
                  + pixel_at (in, x, y - 1, width, height) + pixel_at (in, x, y + 1, width, height);

  out[y * width + x] = centre + amount * (centre - 0.25f * around);
}

/* @stops are of light, and the pixels are gamma-encoded. */
kernel void expose (global float4 *picture, float stops)
{
  int i = get_global_id (0);
  float gain = exp2 (stops / 2.2f);

  picture[i] = picture[i] * (float4) (gain, gain, gain, 1.0f);
}

kernel void colour (global const float4 *in, global uchar4 *out, float saturation)
{
  int i = get_global_id (0);
  float4 pixel = in[i];
  float grey = 0.2126f * pixel.x + 0.7152f * pixel.y + 0.0722f * pixel.z;
  float4 mixed = grey + saturation * (pixel - grey);

  mixed.w = pixel.w;
  out[i] = convert_uchar4 (clamp (mixed * 255.0f + 0.5f, 0.0f, 255.0f));
}
