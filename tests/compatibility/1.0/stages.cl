#include "bias.h"

kernel void scale (global const float *from, global float *to)
{
  to[get_global_id (0)] = ENABLED ? from[get_global_id (0)] * FACTOR : (TYPE) 0;
}

kernel void peek (read_only image2d_t image, sampler_t sampler, float2 at, global float *out,
                  int index)
{
  out[index] = read_imagef (image, sampler, at).y + BIAS;
}
