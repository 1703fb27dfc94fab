/* The five-point Laplacian, with the sign that makes it positive and zeros around the grid. */
kernel void laplace (global const float *u, global float *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  int i = y * width + x;

  out[i] = 4.0f * u[i] - (x > 0 ? u[i - 1] : 0.0f) - (x < width - 1 ? u[i + 1] : 0.0f)
           - (y > 0 ? u[i - width] : 0.0f) - (y < height - 1 ? u[i + width] : 0.0f);
}

/* The pipeline passes alpha from a buffer, so the host never sees it. */
kernel void advance (global float *x, global float *r, global const float *p, global const float *q,
                     float alpha)
{
  int i = get_global_id (0);

  x[i] += alpha * p[i];
  r[i] -= alpha * q[i];
}
