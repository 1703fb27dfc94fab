/* One layer of a network, for every sample at once. */
kernel void dense (global const float *in, global const float *weights, global const float *bias,
                   global float *out, int n_in, int n_out)
{
  int unit = get_global_id (0);
  int sample = get_global_id (1);
  float sum = bias[unit];

  for (int i = 0; i < n_in; i++)
    sum += in[sample * n_in + i] * weights[i * n_out + unit];
  out[sample * n_out + unit] = sum;
}

kernel void argmax (global const float *scores, global int *best, int n_classes)
{
  int sample = get_global_id (0);
  int winner = 0;

  for (int i = 1; i < n_classes; i++)
    if (scores[sample * n_classes + i] > scores[sample * n_classes + winner])
      winner = i;
  best[sample] = winner;
}
