kernel void scale (global float *x, float factor)
{
  x[get_global_id (0)] *= factor;
}

kernel void affine (global float *x, global float *y, float2 line, global const float *extra,
                    int twice)
{
  size_t i = get_global_id (0);

  y[i] = (twice ? 2 : 1) * line.x * x[i] + line.y + (extra ? extra[i] : 1);
}

kernel void reverse (global float *x, local float *held, int n)
{
  held[get_local_id (0)] = x[get_global_id (0)];
  barrier (CLK_LOCAL_MEM_FENCE);
  x[get_global_id (0)] = held[n - 1 - get_local_id (0)];
}
