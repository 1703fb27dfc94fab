kernel void divide_column (global float *a, int n, int k)
{
  a[(k + 1 + get_global_id (0)) * n + k] /= a[k * n + k];
}

kernel void eliminate (global float *a, int n, int k)
{
  int x = k + 1 + get_global_id (0), y = k + 1 + get_global_id (1);

  a[y * n + x] -= a[y * n + k] * a[k * n + x];
}

/* Yee's scheme for Ez, Hx and Hy, within conducting walls. */
kernel void magnetic (global const float *e, global float2 *h, int width)
{
  int i = get_global_id (1) * width + get_global_id (0);

  h[i] += 0.5f * (float2) (e[i] - e[i + width], e[i + 1] - e[i]);
}

kernel void electric (global float *e, global const float2 *h, int width)
{
  int i = (get_global_id (1) + 1) * width + get_global_id (0) + 1;

  e[i] += 0.5f * (h[i].y - h[i - 1].y - h[i].x + h[i - width].x);
}

kernel void drive (global float *e, int place, float phase)
{
  e[place] += sin (phase);
}

kernel void diffuse (global const float *u, global float *next, int width, int height, float rate)
{
  int x = get_global_id (0), y = get_global_id (1);

  next[y * width + x] = u[y * width + x] + rate *
    (u[y * width + max (x - 1, 0)] + u[y * width + min (x + 1, width - 1)] +
     u[max (y - 1, 0) * width + x] + u[min (y + 1, height - 1) * width + x] - 4 * u[y * width + x]);
}
