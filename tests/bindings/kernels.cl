/* The suites of all three languages share this program. */

typedef struct
{
  int count;
  float weight;
} Item;

kernel void scale (global float *x, float factor)
{
  x[get_global_id (0)] *= factor;
}

kernel void wide (global long *out, long a, ulong b, global const int *optional)
{
  out[0] = a;
  out[1] = b;
  out[2] = optional ? optional[0] : -1;
}

kernel void mixed (global float4 *out, float4 vector, Item item, local float *scratch)
{
  scratch[0] = item.count * item.weight;
  out[0] = vector + scratch[0];
}

kernel void weigh (global Item *items)
{
  items[get_global_id (0)].weight *= items[get_global_id (0)].count;
}

kernel void peek (read_only image2d_t image, sampler_t sampler, global float4 *out)
{
  out[0] = read_imagef (image, sampler, (int2) (99, 0));
}
