/* The weighted sums of one layer of a network, for every sample at once. */
kernel void product (global const float *in, global const float *weights, global float *out,
                     int n_in, int n_out)
{
  int unit = get_global_id (0);
  int sample = get_global_id (1);
  float sum = 0;

  for (int i = 0; i < n_in; i++)
    sum += in[sample * n_in + i] * weights[i * n_out + unit];
  out[sample * n_out + unit] = sum;
}
