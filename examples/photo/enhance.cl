/* Three plain steps. clexec merges them, so "soft" and "sharp" never reach memory. */

kernel void blur (global const uchar4 *photo, global float4 *soft, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  float4 sum = 0.0f;

  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      {
        int neighbour = clamp (y + dy, 0, height - 1) * width + clamp (x + dx, 0, width - 1);

        sum += convert_float4 (photo[neighbour]) * (float) ((2 - dx * dx) * (2 - dy * dy));
      }

  soft[y * width + x] = sum / 16.0f;
}

/* An unsharp mask: adds what the blur took away, once more. */
kernel void sharpen (global const uchar4 *photo, global const float4 *soft, global float4 *sharp,
                     int width, float amount)
{
  int i = get_global_id (1) * width + get_global_id (0);
  float4 pixel = convert_float4 (photo[i]);

  sharp[i] = pixel + amount * (pixel - soft[i]) * (float4) (1.0f, 1.0f, 1.0f, 0.0f);
}

kernel void colour (global const float4 *sharp, global uchar4 *result, int width, float gain,
                    float saturation)
{
  int i = get_global_id (1) * width + get_global_id (0);
  float4 pixel = sharp[i];
  float grey = 0.2126f * pixel.x + 0.7152f * pixel.y + 0.0722f * pixel.z;
  float4 corrected = gain * (grey + saturation * (pixel - grey));

  corrected.w = pixel.w;
  result[i] = convert_uchar4 (clamp (corrected + 0.5f, 0.0f, 255.0f));
}
