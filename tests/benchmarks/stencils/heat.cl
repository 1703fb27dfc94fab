/* The edges keep their heat. */
kernel void diffuse (global const float *plate, global float *next, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  int i = y * width + x;
  float heat = plate[i];

  if (x > 0 && y > 0 && x < width - 1 && y < height - 1)
    heat = 0.25f * (plate[i - 1] + plate[i + 1] + plate[i - width] + plate[i + width]);

  next[i] = heat;
}
