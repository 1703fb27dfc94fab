/* Most take (a, b, out, k, n), so that a random graph can put any of them anywhere. n is the
 * length of the buffers, or in two dimensions their width. */
#define STAGE(name) \
  kernel void name (global const uint *a, global const uint *b, global uint *out, uint k, int n)
#define NEXT(i) (((i) + 1) % n)

uint mix_up (uint x) { return (x ^ (x >> 7)) * 2654435761u; }
uint previous (global const uint *p, int i) { return p[max (i - 1, 0)]; }

STAGE (scale) { int i = get_global_id (0); if (i < n) out[i] = a[i] * k + 1; }
STAGE (add) { size_t i = get_global_id (0); out[i] = a[i] + b[i] + k; }
STAGE (hash) { int i = get_global_id (0); if (i >= n) return; out[i] = mix_up (a[i]) ^ k; }
STAGE (shift) { out[get_global_id (0)] = a[get_global_id (0)] + k; }

STAGE (accumulate) { int i = get_global_id (0); out[i] += a[i] ^ k; }
STAGE (early) { int i = get_global_id (0); if (a[i] & 4) return; out[i] = b[i] - k; }
STAGE (some) { int i = get_global_id (0); if (i % 3 == 0) out[i] = a[i] + k; }
STAGE (twice) { int i = get_global_id (0); out[i] = a[i] + 1; out[i] += b[i] * k; }

STAGE (lookup) { int i = get_global_id (0); out[i] = b[a[i] % n] + k; }
STAGE (stencil) { int i = get_global_id (0); out[i] = a[max (i - 1, 0)] + a[min (i + 1, n - 1)]; }
STAGE (by_macro) { int i = get_global_id (0); out[i] = a[NEXT (i)] + k; }
STAGE (by_helper) { int i = get_global_id (0); out[i] = previous (a, i) + k; }
STAGE (by_copy) { int i = get_global_id (0); global const uint *p = a + (i == 0); out[i] = p[0]; }
STAGE (by_cast) { int i = get_global_id (0); out[i] = ((global const uchar *) a)[i] + k; }
STAGE (by_index) { int i = get_global_id (0); uint x = b[i]; i = n - 1 - i; out[i] = a[i] + x; }

/* With so much arithmetic, a merged kernel runs as several loops on a CPU. */
#define ROUND x = (x ^ (x >> 5)) * 9 + k;
STAGE (churn) { int i = get_global_id (0); uint x = a[i]; ROUND ROUND ROUND out[i] = x + b[i]; }
STAGE (forage) { int i = get_global_id (0); uint x = a[i]; ROUND ROUND ROUND out[i] = b[x % n]; }

STAGE (rows)
{
  int i = get_global_id (1) * n + get_global_id (0);

  out[i] = a[i] * 3 + get_global_id (1) + k;
}

STAGE (dense)
{
  size_t i = get_global_id (1) * get_global_size (0) + get_global_id (0);

  out[i] = (a[i] ^ b[i]) + get_global_id (0);
}

STAGE (columns)
{
  int i = get_global_id (0) * get_global_size (1) + get_global_id (1);

  out[i] = a[i] + get_global_id (0) * k;
}

kernel void
increment (global uint *x)
{
  x[get_global_id (0)] += 1;
}

/* Reads its source, but does not say so. */
kernel void
silent_copy (global uint *source, global uint *out)
{
  out[get_global_id (0)] = source[get_global_id (0)];
}

kernel void
consult (constant uint *table, global const uint *optional, global uint *out)
{
  out[0] = table[0] + (optional != 0 ? 1000 : 0);
}

kernel void
pairs (global const uint2 *a, global uint2 *out)
{
  out[get_global_id (0)] = a[get_global_id (0)].yx;
}

kernel void
spin (global const uint *a, global uint *out, uint rounds)
{
  uint x = a[get_global_id (0) ^ 1];

  for (uint i = 0; i < rounds; i++)
    x = mix_up (x) + i;
  out[get_global_id (0)] = x;
}

typedef struct { uint base, step; } Ramp;

kernel void
everything (global uint *out, global const uint *optional, local uint *tile, uint2 pair, Ramp ramp)
{
  size_t item = get_local_id (0);

  tile[item] = ramp.base + ramp.step * get_global_id (0);
  barrier (CLK_LOCAL_MEM_FENCE);
  out[get_global_id (0)] =
      tile[get_local_size (0) - 1 - item] + pair.x * pair.y + (optional != 0 ? 1000000 : 0);
}

kernel void
slide (read_only image2d_t source, sampler_t sampler, write_only image2d_t out)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));

  write_imagef (out, at, read_imagef (source, sampler, at + (int2) (1, 0)));
}
