#define J(a, ...) a##__VA_ARGS__
#if defined X || (1 << 2) / 3 ? 0 : 0
#include "x.h"
#endif
typedef struct S { float v[2], w; } S; enum { A = 1 }; constant int t[] = { [0] = 1 };
int at (int x, int y, int w) { int r = y * w; return r + x; }
kernel void k (global float *a, global S *b, int n)
{
  int2 p = (int2) (get_global_id (0), J (get_, global_id) (1));
  if (p.x >= n) return;
#pragma unroll 2
  for (int i = 0; i < A; i++) b[mad24 (p.y, n, p.x)].w += t[i];
  vstore2 (vload2 (at (p.x, p.y, n), a), at (p.x, p.y, n), a);
}
