/* Kernels of every kind of reach, on pictures of uint. None has a race, at any size. */

#define PICTURE global const uint *
#define XY int x = get_global_id (0), y = get_global_id (1)

uint stir (uint v) { v *= 2654435761u; return v ^ v >> 15; }
uint at (PICTURE a, int x, int y, int w, int h)
{ return a[clamp (y, 0, h - 1) * w + clamp (x, 0, w - 1)]; }

kernel void vignette (PICTURE a, global uint *b)
{
  XY, w = get_global_size (0), h = get_global_size (1);
  int dx = x - w / 2, dy = y - h / 2;

  b[y * w + x] = stir (a[y * w + x] + dx * dx + 3 * dy * dy);
}

kernel void numbered (PICTURE a, global uint *b)
{
  size_t i = get_global_id (0);

  b[i] = stir (a[i] + 5 * i + get_global_size (0));
}

kernel void unflattened (PICTURE a, global uint *b, int w, int h)
{
  int i = get_global_id (0), x = i % w, y = i / w;

  b[i] = stir (a[i] + 3 * at (a, x + 1, y - 1, w, h));
}

/* In work-groups of 4 by 2, whose items read each other's pixels. */
kernel void grouped (PICTURE a, global uint *b, int w, int h)
{
  local uint tile[8];
  XY, me = get_local_id (1) * 4 + get_local_id (0);

  tile[me] = at (a, x, y, w, h);
  barrier (CLK_LOCAL_MEM_FENCE);
  if (x < w && y < h)
    b[y * w + x] = stir (tile[7 - me] + get_group_id (0) + 9 * get_group_id (1)
                         + get_num_groups (1) + get_global_offset (1));
}

kernel void blur (PICTURE a, global uint *b, int w, int h, int2 along, float radius)
{
  XY;
  uint sum = a[y * w + x];

  for (int step = 1; step < radius + 1.0f; step++)
    sum = 3 * sum + at (a, x - step * along.x, y - step * along.y, w, h)
          + 7 * at (a, x + step * along.x, y + step * along.y, w, h);
  b[y * w + x] = sum;
}

kernel void shift (PICTURE a, global uint *b, int w, int h, int dx, int dy)
{ XY; b[y * w + x] = at (a, x + dx, y + dy, w, h) + 1; }

/* It leaves the border. */
kernel void inner (PICTURE a, global uint *b, int w, int h)
{
  XY, i = y * w + x;

  if (x > 0 && y > 0 && x < w - 1 && y < h - 1)
    b[i] = stir (a[i - w] + 3 * a[i + w] + 5 * a[i - 1] + 7 * a[i + 1]);
}

kernel void sparse (PICTURE a, global uint *b)
{ int i = get_global_id (0); if (a[i] & 16) b[i] += stir (a[i]); }

kernel void make_table (global uint *b, uint k)
{ b[get_global_id (0)] = stir (get_global_id (0) + k); }

kernel void look_up (PICTURE a, PICTURE table, global uint *b)
{ int i = get_global_id (0); b[i] = table[a[i] >> 9 & 255] + a[i]; }

kernel void histogram (PICTURE a, global uint *b)
{ atomic_inc (&b[a[get_global_id (0)] >> 7 & 255]); }

kernel void shrink (PICTURE a, global uint *b, int w, int h)
{
  XY;

  b[y * get_global_size (0) + x] = stir (a[2 * y * w + 2 * x] + 3 * at (a, 2 * x + 1, 2 * y + 1, w, h));
}

kernel void grow (PICTURE a, PICTURE c, global uint *b, int w)
{ XY; b[y * w + x] = stir (a[y / 2 * ((w + 1) / 2) + x / 2]) + c[y * w + x]; }

/* An item writes four pixels. */
kernel void spread (PICTURE a, global uint *b, int w, int h)
{
  XY;

  for (int j = 0; j < 2; j++)
    for (int i = 0; i < 2; i++)
      if (2 * x + i < w && 2 * y + j < h)
        b[(2 * y + j) * w + 2 * x + i] = a[y * ((w + 1) / 2) + x] + 2 * j + i;
}

kernel void flip (PICTURE a, global uint *b, int w, int h)
{ XY; b[y * w + x] = a[(h - 1 - y) * w + w - 1 - x] + y; }

kernel void flip_writes (PICTURE a, global uint *b, int w, int h)
{ XY; b[(h - 1 - y) * w + x] = a[y * w + x] + y; }

kernel void roll_writes (PICTURE a, global uint *b, int w, int h)
{ XY; b[(y + 3) % h * w + x] = a[y * w + x] + y; }

/* Its range has the rows first. */
kernel void crosswise (PICTURE a, global uint *b, int w, int h)
{
  int y = get_global_id (0), x = get_global_id (1);

  b[y * w + x] = stir (a[y * w + x] + at (a, x, y + 2, w, h));
}

kernel void warp (PICTURE a, PICTURE c, global uint *b, int w, int h)
{ XY; b[y * w + x] = a[c[y * w + x] % (w * h)] + 1; }

kernel void jitter (PICTURE a, PICTURE c, global uint *b, int w, int h)
{ XY; uint d = c[y * w + x]; b[y * w + x] = at (a, x + (d & 3), y - (d >> 2 & 3), w, h) + d; }

kernel void add_corner (PICTURE a, global uint *b)
{ int i = get_global_id (0); b[i] = stir (a[i]) + a[0]; }

kernel void sum_rows (PICTURE a, global uint *b, int w)
{
  int y = get_global_id (0);
  uint sum = 0;

  for (int x = 0; x < w; x++)
    sum = 3 * sum + a[y * w + x];
  b[y] = sum;
}

kernel void sum_columns (PICTURE a, global uint *b, int w, int h)
{
  int x = get_global_id (0);
  uint sum = 0;

  for (int y = 0; y < h; y++)
    sum = 3 * sum + a[y * w + x];
  b[x] = sum;
}

kernel void add_by_row (PICTURE a, PICTURE c, global uint *b, int w)
{ XY; b[y * w + x] = stir (a[y * w + x]) + c[y]; }

kernel void add_by_column (PICTURE a, PICTURE c, global uint *b, int w)
{ XY; b[y * w + x] = stir (a[y * w + x]) + c[x]; }

kernel void scan_rows (global uint *b, int w)
{
  global uint *row = b + get_global_id (0) * w;

  for (int x = 1; x < w; x++)
    row[x] += row[x - 1];
}

kernel void scan_columns (global uint *b, int w, int h)
{
  for (int y = 1; y < h; y++)
    b[y * w + get_global_id (0)] += b[(y - 1) * w + get_global_id (0)];
}
