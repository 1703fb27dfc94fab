kernel void shrink (global const uchar *in, global uchar *out, int width, int factor, int step)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  out[y * (width / factor) + x] = in[y * factor * width + x * factor] + step;
}
