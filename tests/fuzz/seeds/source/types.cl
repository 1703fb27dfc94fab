typedef global float *Row;
typedef struct Later Later;
struct Later { float x[2]; union { int2 v; struct { short lo; }; }; } __attribute__ ((aligned (4 * 4)));
enum Level { LOW = -2, HIGH = sizeof (Later) << 1, SIGN = 0x8000u };
constant uchar table[][2] = { { 1, 2 }, { 3, 4 } };

kernel void k (Row a, global Later *b, const global uchar (*c)[3], int n)
{
  const int i = get_global_id (0), length = (HIGH > 0 ? 3 : 4) % vec_step (int3);
  unsigned long t[length + 1], *(*p)[2];

  do
    a[i] = select ((int4) (b[i].v.yx, n, b->lo), 0, (int4) n).hi[1] + vload3 (i, *c).s2;
  while (abs (n--) > table[1][0] && (n ? a : 0));
}
