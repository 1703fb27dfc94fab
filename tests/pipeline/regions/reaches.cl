/* Kernels over pictures of uint, each with another way to reach its source. */

#define X ((int) get_global_id (0))
#define Y ((int) get_global_id (1))
#define W ((int) get_global_size (0))
#define H ((int) get_global_size (1))
#define PICTURES global const uint *a, global uint *b

static uint at (global const uint *a, int x, int y)
{
  return a[clamp (y, 0, H - 1) * W + clamp (x, 0, W - 1)];
}

kernel void vignette (PICTURES)
{
  b[Y * W + X] = a[Y * W + X] + (X - W / 2) * (X - W / 2) + 3 * (Y - H / 2) * (Y - H / 2);
}

kernel void number (PICTURES)
{
  b[X] = 3 * a[X] + X + W;
}

kernel void blur (PICTURES, int radius)
{
  uint sum = 0;

  for (int k = -radius; k <= radius; k++)
    sum = 3 * sum + at (a, X + k, Y) + 5 * at (a, X, Y + k);
  b[Y * W + X] = sum;
}

/* It leaves the edges as they are. */
kernel void relax (PICTURES)
{
  int i = Y * W + X;

  if (X > 0 && Y > 0 && X < W - 1 && Y < H - 1)
    b[i] = a[i - 1] + 3 * a[i + 1] + 5 * a[i - W] + 7 * a[i + W];
}

/* It changes some channels of pixels of four, where the data says so. */
kernel void dab (PICTURES)
{
  int i = 4 * (Y * W + X);

  for (int c = 1; c < 4; c++)
    if (a[i + c] & 1)
      b[i + c] = a[i] + c;
}

kernel void slope (PICTURES)
{
  int i = Y * W + X;

  b[i] = a[Y > 0 ? i - W : i] + 3 * a[X < W - 1 ? i + 1 : i];
}

kernel void turn (PICTURES)
{
  b[X * H + (H - 1 - Y)] = a[Y * W + X];
}

kernel void halve (PICTURES, int w)
{
  uint2 pair = vload2 (X, a + 2 * Y * w);

  b[Y * W + X] = pair.x + 3 * pair.y + 5 * a[(2 * Y + 1) * w + 2 * X];
}

kernel void stretch (PICTURES)
{
  b[Y * W + X] = a[min (Y / 2, H / 2 - 1) * (W / 2) + min (X >> 1, W / 2 - 1)] + X;
}

kernel void shadow (PICTURES, int distance)
{
  b[Y * W + X] = at (a, X + distance, Y - 2 * distance);
}

kernel void roll (PICTURES)
{
  b[Y * W + X] = a[Y * W + (X + 7) % W];
}

/* Each item takes four elements as one aligned vector. */
kernel void fours (global const uint4 *a, global uint4 *b)
{
  b[Y * W + X] = a[Y * W + X].wzyx + a[Y * W + max (X - 1, 0)];
}

kernel void gather (PICTURES)
{
  b[Y * W + X] = a[a[Y * W + X] % (W * H)];
}

kernel void share (PICTURES)
{
  local uint first;

  if (get_local_id (0) == 0)
    first = a[Y * W + X];
  barrier (CLK_LOCAL_MEM_FENCE);
  b[Y * W + X] = first + 1;
}

kernel void deepen (PICTURES, int d)
{
  int z = get_global_id (2);

  b[(z * H + Y) * W + X] = at (a + max (z - 1, 0) * H * W, X + 1, Y - 1) +
                           3 * at (a + min (z + 1, d - 1) * H * W, X - 1, Y) + z;
}

kernel void shift (PICTURES)
{
  b[X] = a[max (X - 3, 0)] + 3 * a[min (X + 2, W - 1)];
}

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void smear (read_only image2d_t a, write_only image2d_t b)
{
  uint4 sum = read_imageui (a, edge, (int2) (X - 2, Y + 1)) + 3 * read_imageui (a, edge, (int2) (X + 1, Y - 1));

  write_imageui (b, (int2) (X, Y), sum + (uint4) (get_image_width (a) + 2 * get_image_dim (b).y));
}
