/* Squares about the mean: a plain sum of squares would cancel when the mean is large. */
kernel void deviate (global const float *samples, global const float *sum, global float *squares,
                     float n)
{
  int i = get_global_id (0);
  float deviation = samples[i] - sum[0] / n;

  squares[i] = deviation * deviation;
}
