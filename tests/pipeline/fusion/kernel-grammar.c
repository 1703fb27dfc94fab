#include "kernel-grammar.h"

#define CHANNELS (LAYOUT_TRIPLES | LAYOUT_QUADS)
#define PARTIAL_MISS (IS_MISS | IS_PARTIAL)

const char grammar_prelude[] =
    "#define NEAREST (CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | "
    "CLK_FILTER_NEAREST)\n"
    "#define AT(x, y, stride) ((y) * (stride) + (x))\n"
    "constant sampler_t edge = NEAREST;\n"
    "constant sampler_t inside = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | "
    "CLK_FILTER_NEAREST;\n"
    "constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | "
    "CLK_FILTER_NEAREST;\n"
    "constant sampler_t unit = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | "
    "CLK_FILTER_NEAREST;\n"
    "typedef global uint *Words;\n"
    "typedef struct { int x[2]; int y; } Place;\n"
    "typedef struct { global const uint *p; } View;\n"
    "uint stir (uint v, uint odd) { v *= odd; return v ^ v >> 13; }\n"
    "int own_id (void) { return get_global_id (0); }\n"
    "int offset_of (int x, int y, int stride) { int row = y * stride; return row + x; }\n"
    "uint get (global const uint *p, int i) { return p[i]; }\n"
    "uint first_of (global const uint *p) { return *p; }\n"
    "uint get_through (global const uint *p, int i) { return first_of (p + i); }\n"
    "void put (Words p, int i, uint v) { p[i] = v; }\n"
    "void set (global uint *p, uint v) { *p = v; }\n"
    "void set_some (global uint *p, uint v) { if (v & 512) return; *p = v; }\n"
    "global uint *place_of (global uint *p, int i) { return p + i; }\n"
    "uint sum3 (global const uint *p) { return p[0] + 3u * p[1] + 5u * p[2]; }\n"
    "void halve (int *i) { *i /= 2; }\n"
    "int halved (int i) { i /= 2; return i; }\n"
    "int mostly (int i) { if (i % 5 == 4) return 0; return i; }\n"
    "uint4 fit (uint4 v, uint most) { return select (v & most, v, (v & 0xf000u) == 0u); }\n"
    "uint4 fetchui (read_only image2d_t from, int2 p) { return read_imageui (from, edge, p); }\n"
    "int4 fetchi (read_only image2d_t from, int2 p) { return read_imagei (from, edge, p); }\n"
    "uint4 sampleui (read_only image2d_t from, sampler_t how, int x, int y)\n"
    "{ return read_imageui (from, how, (int2) (x, y)); }\n"
    "int4 samplei (read_only image2d_t from, sampler_t how, int x, int y)\n"
    "{ return read_imagei (from, how, (int2) (x, y)); }\n"
    "void storeui (write_only image2d_t to, int2 p, uint4 v) { write_imageui (to, p, v); }\n"
    "void storei (write_only image2d_t to, int2 p, int4 v) { write_imagei (to, p, v); }\n";

/* C (the number of channels),
 * STRIDE (an enumerator), S and V (the suffix and the type for an image's pixels) and MOST (the
 * highest that a channel is sure to hold) are given. */
const Rule grammar_rules[] = {
  { "T", { "int", "const int", "uint", "size_t", "const long" } },
  { "GUARD",
    { "!", "if (i >= n) return;", "if (i > n - 1) return;", "if (!(i < n)) return;",
      "if (n <= i) { return; }" } },
  { "I", { "$T i = get_global_id (0); $GUARD", "$T i = own_id (); $GUARD" } },
  { "INT", { "int i = get_global_id (0); $GUARD" } },
  { "GUARDS",
    { "!", "if (x >= w || y >= h) return;", "if (y >= h) return; if (x >= w) return;",
      "if (!(x < w && y < h)) return;" } },
  { "IDS", { "int x = get_global_id (0), y = get_global_id (1);" } },
  { "XY", { "$IDS $GUARDS" } },
  { "AT",
    { "y * stride + x", "x + stride * y", "mad24 (y, stride, x)", "AT (x, y, stride)",
      "offset_of (x, y, stride)", "(size_t) y * stride + x", "mul24 (y, stride) + x" } },
  { "CELL", { "$XY int i = $AT;" } },

  /* A new value from v. */
  { "F",
    { "v * $K + k", "v * $K + (uint) i", "stir (v, $K)", "rotate (v, 7u) * $K + t[v >> 28]",
      "(v ^ v >> 15) * $K", "v * $K ^ t[i & 15]" } },
  { "COPY", { "uint v = a[i]; b[i] = $F;" } },
  { "OFTEN", { "v & 256", "(v >> 11) % 3 == 0", "i % 3 == 1", "i >= m", "i < m" } },

  /* Other indices below n, from an int i. */
  { "NEIGHBOUR",
    { "max (i - 1, 0)", "min (i + 1, n - 1)", "clamp (i - 2, 0, n - 1)", "n - 1 - i", "0",
      "min (i ^ 1, n - 1)", "i > 0 ? i - 1 : i", "min (i, m)", "abs (i - 1)", "k % n" } },
  { "NARROW",
    { "(uchar) i", "(ushort) i", "(char) i & 127", "(short) i & 32767", "i & 255", "i % 256",
      "convert_uchar (i & 511)", "convert_uchar_sat (i)", "(bool) i", "as_ushort2 (i).x" } },
  { "WRAPPED",
    { "(i + 1) % n", "(uint) i * 0x1000000u / 0x1000000u", "(uint) i << 24 >> 24",
      "(uint) i + 0x80000000u + 0x80000000u", "(uint) i * 65536u * 65536u + i",
      "min ((uint) i - 1u, (uint) n - 1u)", "((uint) i - 1u) % n", "i / 2 * 2", "i >> 1 << 1",
      "(uint) i * 0x80000001u & 0x7fffffffu", "(i << 33) >> 2", "((uint) i - 3u) / 0x1000000u",
      "(uint) i * 0x80000000u ? 0 : i", "i - 5 < 0u ? i : 0", "(int) ((float) i * 0.5f)" } },
  { "ELSEWHERE", { "$NEIGHBOUR", "$NARROW", "$WRAPPED" } },
  { "SHUFFLED", { "n - 1 - i", "(i + 1) % n", "(i + m) % n", "(i ^ 1) < n ? i ^ 1 : i" } },
  { "CHANGE",
    { "j /= 2;", "if (a[i] & 256) j = 0;", "halve (&j);", "j = halved (j);", "j = mostly (j);",
      "j -= j > 0;", "if (j) j--;", "int *q = &j; *q = n - 1 - i;", "(void) (i > 3 && (j = 3));",
      "int2 p = (int2) (j, 0); p = p.yx; j = p.x;", "int2 p = (int2) (j, 0); p.lo /= 2; j = p.x;",
      "Place p = { { j, 0 } }; p.x[0] >>= 1; j = p.x[0];",
      "int s[2] = { j, 0 }; j = s[a[i] >> 31];", "for (int r = 0; r < m % 3; r++) j /= 2;",
      "j = (j, j / 2);" } },
  { "ALIASED",
    { "global const uint *p = i & 1 ? a : c; uint v = p[i];",
      "global const uint *p = i & 1 ? a + i : a; uint v = *p;",
      "global const uint *p = a + i; if (i > 0) p--; uint v = *p;",
      "global const uint *p = a; p += i / 2; uint v = p[0];",
      "uint v = ((global const uchar *) a)[i];", "uint v = ((global const uchar *) a)[4 * i + 1];",
      "uint v = ((global const ushort *) (a + i))[1];",
      "uint v = ((global const int *) a)[i] >> 1;",
      "global const uint *p[2] = { a, c }; uint v = p[i & 1][i / 2];",
      "View view = { a }; uint v = view.p[n - 1 - i];",
      "global const uint *p = c, **q = &p; *q = a; uint v = p[i / 2];",
      "uint v = (a + 1)[max (i, 1) - 1 - (i == n - 1)];", "uint v = (i / 2)[a];",
      "uint v = get (a, i) + get (a, i / 2);" } },
  { "LEAVE",
    { "if ($OFTEN) return; b[i] = $F;", "b[i] += v; if ($OFTEN) return; b[i] = $F;",
      "set_some (b + i, $F);", "if ((uint) i - 3u >= (uint) n - 6u) return; b[i] = $F;",
      "for (int r = 0; r < 2; r++) if (v >> (8 + r) & 1) return; b[i] = $F;",
      "if ((uchar) i >= 200) return; b[i] = $F;", "(void) (($OFTEN) && (b[i] = $F));",
      "if (i >= m && v & 256) return; b[i] = $F;" } },
  { "JUMP",
    { "for (int r = 0; r < 2; r++) { if ($OFTEN) break; b[i] = $F; }",
      "for (int r = 0; r < 1; r++) { if ($OFTEN) continue; b[i] = $F; }",
      "do { if ($OFTEN) break; b[i] = $F; } while (0);",
      "for (int r = m; r < n / 2; r += n) b[i] = $F;",
      "int j = i; while (1) { v += a[j]; if (j < 100) break; j /= 4; } b[i] = $F;",
      "int j = 0; for (int r = 0; r < 2; r++) { if ($OFTEN) continue; j = i; } b[i] = $F + a[j];",
      "switch (v >> 30) { case 0: b[i] = v; break; case 1: break; default: b[i] = $F; }",
      "int j = i; switch (v >> 30) { case 1: j = 0; case 2: v += a[j]; } b[i] = $F;",
      "int j = 0; switch (v >> 30) { case 1: j = i; default: b[i] = $F + a[j]; }",
      "if ($OFTEN) goto end; b[i] = $F; end:;",
      "int j = i; again: v += a[j]; if (j > 50) { j /= 8; goto again; } b[i] = $F;",
      "int j = 0; if ($OFTEN) goto use; j = i; use: b[i] = $F + a[j];" } },

  { "EACH", { "for (int ch = 0; ch < $C; ch++)", "for (uint ch = 0; ch <= $C - 1; ++ch)" } },
  { "PLANES", { "for (int pl = 0; pl < 3; pl++)" } },
  { "GRID",
    { "for (int i = get_global_id (0); i < n; i += get_global_size (0))",
      "for (size_t i = get_global_id (0); i < n; i += get_global_size (0))",
      "const int step = get_global_size (0); for (int i = own_id (); i < n; i += step)" } },

  { "P", { "(int2) (x, y)" } },
  { "READ", { "uint4 v = as_uint4 (read_image$S" } },
  { "OWN", { "$READ (src, edge, $P));" } },
  { "G",
    { "as_$V (fit (v * $K + 2u * v.yzwx + k, $MOST))",
      "as_$V (fit (v.wxyz * $K + 2u * v + (uint) (x + 64 * y), $MOST))" } },
  { "WRITE", { "write_image$S (dst, $P, $G);" } },
  { NULL },
};

const Idiom idioms[] = {
  { "linear ids", LAYOUT_LINEAR, 0, "$I $COPY" },
  { "an if for a guard", LAYOUT_LINEAR, 0, "$T i = get_global_id (0); if (i < n) { $COPY }" },
  { "two sources", LAYOUT_LINEAR, 0, "$I uint v = *(a + i) + 2u * c[i]; *(b + i) = $F;" },
  { "in place", LAYOUT_LINEAR, IS_IN_PLACE, "$I uint v = b[i]++; b[i] += 2u * ($F);" },
  { "one buffer twice", LAYOUT_LINEAR, IS_IN_PLACE, "$I $COPY b[i] += 2u * a[i];" },
  { "conditional writes", LAYOUT_LINEAR, IS_PARTIAL, "$I uint v = a[i]; if (v & 768) b[i] = $F;" },
  { "siblings", LAYOUT_LINEAR, IS_SIBLING, "$I $COPY" },
  { "element pointers", LAYOUT_LINEAR, 0,
    "$I global const uint *p = a + i; Words q = &b[i]; uint v = *p; q[0] = $F;" },
  { "pointers to helpers", LAYOUT_LINEAR, 0, "$I uint v = get (a, i); put (b, i, $F);" },
  { "pointers to helpers", LAYOUT_LINEAR, 0, "$I uint v = get_through (a, i); set (&b[i], $F);" },
  { "pointers from helpers", LAYOUT_LINEAR, 0, "$I uint v = a[i]; *place_of (b, i) = $F;" },
  { "subtraction", LAYOUT_LINEAR, 0, "$INT int j = i + 1; uint v = a[j - 1]; b[2 * i - i] = $F;" },
  { "group and local ids", LAYOUT_LINEAR, 0,
    "$T i = get_group_id (0) * get_local_size (0) + get_local_id (0); $GUARD $COPY" },
  { "group and local ids", LAYOUT_LINEAR, IS_GROUPED,
    "$T i = get_local_id (0) + get_local_size (0) * get_group_id (0); $GUARD $COPY" },
  { "neighbours", LAYOUT_LINEAR, IS_MISS, "$INT uint v = a[i] + 2u * a[$NEIGHBOUR]; b[i] = $F;" },
  { "narrow indices", LAYOUT_LINEAR, IS_MISS, "$INT uint v = a[$NARROW] + c[i]; b[i] = $F;" },
  { "narrow indices", LAYOUT_LINEAR, IS_MISS,
    "$INT uchar j = i; ushort l = get_global_id (0); uint v = a[j] + 2u * a[l]; b[i] = $F;" },
  { "wrap-around", LAYOUT_LINEAR, IS_MISS, "$INT uint v = a[$WRAPPED] + c[i]; b[i] = $F;" },
  { "scattered writes", LAYOUT_LINEAR, IS_MISS, "$INT uint v = a[i]; b[$SHUFFLED] = $F;" },
  { "changed indices", LAYOUT_LINEAR, IS_MISS,
    "$INT int j = i; $CHANGE uint v = a[j] + c[i]; b[i] = $F;" },
  { "changed indices", LAYOUT_LINEAR, IS_MISS, "$INT uint v = a[i]; i = $SHUFFLED; b[i] = $F;" },
  { "changed indices", LAYOUT_LINEAR, IS_MISS,
    "$INT uint v = a[i]; int j = $ELSEWHERE; { int i = j; v += 2u * a[i]; } b[i] = $F;" },
  { "aliases", LAYOUT_LINEAR, IS_MISS, "$INT $ALIASED b[i] = $F;" },
  { "early returns", LAYOUT_LINEAR, PARTIAL_MISS, "$INT uint v = a[i]; $LEAVE" },
  { "jumps", LAYOUT_LINEAR, PARTIAL_MISS, "$INT uint v = a[i]; $JUMP" },
  { "other ranges", LAYOUT_LINEAR, PARTIAL_MISS | IS_HALVED, "$I $COPY" },
  { "other ranges", LAYOUT_LINEAR, IS_MISS | IS_HALVED,
    "int j = get_global_id (0); for (int i = j << 1; i < min (2 * j + 2, n); i++) { $COPY }" },
  { "other ranges", LAYOUT_LINEAR, IS_MISS,
    "$I uint v = a[i] + get_global_size (0) + get_work_dim (); b[i] = $F;" },
  { "other uses of groups", LAYOUT_LINEAR, IS_MISS | IS_GROUPED,
    "$I uint v = a[i] + 2u * a[get_group_id (0) * 8 + get_local_id (0)]; b[i] = $F;" },
  { "other uses of groups", LAYOUT_LINEAR, IS_MISS | IS_GROUPED,
    "int i = get_group_id (0) * get_local_size (0) + get_local_id (0); $GUARD "
    "uint v = a[i] + get_local_id (0) + get_num_groups (0); b[i] = $F;" },
  { "other uses of groups", LAYOUT_LINEAR, IS_MISS | IS_GROUPED,
    "int i = get_local_id (0) * get_num_groups (0) + get_group_id (0); $GUARD $COPY" },

  { "rows", LAYOUT_ROWS, 0, "$CELL $COPY" },
  { "rows", LAYOUT_ROWS, IS_EXACT | NEEDS_DENSE,
    "$T i = get_global_id (1) * get_global_size (0) + get_global_id (0); $COPY" },
  { "row pointers", LAYOUT_ROWS, 0,
    "$XY int i = x; global const uint *from = a + y * stride; Words to = &b[stride * y]; "
    "uint v = from[x]; to[x] = $F;" },
  { "row pointers", LAYOUT_ROWS, 0,
    "$XY int i = x; a += y * stride; b += y * stride + x; uint v = get (a, x); *b = $F;" },
  { "shifts", LAYOUT_ROWS, NEEDS_POWER, "$XY int i = (y << 6) + x; $COPY" },
  { "subtraction", LAYOUT_ROWS, 0, "$XY int i = (y + 1) * stride - (stride - x); $COPY" },
  { "strides from enums", LAYOUT_ROWS, 0, "$XY int i = y * $STRIDE + x; $COPY" },
  { "strides from vectors", LAYOUT_ROWS, 0,
    "$XY int2 p = (int2) (x, y); int i = p.y * size.x + p.x; $COPY" },
  { "strides from inputs", LAYOUT_ROWS, 0, "$XY int i = y * pitch + x; $COPY" },
  { "group and local ids", LAYOUT_ROWS, 0,
    "int x = get_group_id (0) * get_local_size (0) + get_local_id (0), "
    "y = get_group_id (1) * get_local_size (1) + get_local_id (1); $GUARDS int i = $AT; $COPY" },
  { "in place", LAYOUT_ROWS, IS_IN_PLACE, "$CELL uint v = b[i]; b[i] = $F;" },
  { "conditional writes", LAYOUT_ROWS, IS_PARTIAL, "$CELL uint v = a[i]; if (v & 768) b[i] = $F;" },
  { "siblings", LAYOUT_ROWS, IS_SIBLING, "$CELL $COPY" },
  { "neighbours", LAYOUT_ROWS, IS_MISS,
    "$CELL uint v = a[i] + 2u * a[max (y - 1, 0) * stride + x]; b[i] = $F;" },
  { "neighbours", LAYOUT_ROWS, IS_MISS,
    "$CELL global const uint *row = a + y * stride; uint v = row[x] + 2u * row[x > 0 ? x - 1 : 0]; "
    "b[i] = $F;" },
  { "neighbours", LAYOUT_ROWS, IS_MISS, "$CELL uint v = a[x % h * stride + y % w]; b[i] = $F;" },
  { "scattered writes", LAYOUT_ROWS, IS_MISS,
    "$CELL uint v = a[i]; b[(h - 1 - y) * stride + x] = $F;" },
  { "changed indices", LAYOUT_ROWS, IS_MISS, "$CELL uint v = a[$AT]; x = w - 1 - x; b[$AT] = $F;" },
  { "other strides", LAYOUT_ROWS, IS_MISS | NEEDS_DENSE,
    "$CELL uint v = a[y * skew + x]; b[i] = $F;" },
  { "other strides", LAYOUT_ROWS, IS_MISS | NEEDS_DENSE,
    "$CELL uint v = a[x * size.y + y]; b[i] = $F;" },
  { "other strides", LAYOUT_ROWS, IS_MISS | NEEDS_DENSE,
    "$CELL uint v = a[i]; b[x * h + y] = $F;" },
  { "wrap-around", LAYOUT_ROWS, IS_MISS | NEEDS_DENSE,
    "$CELL uint v = a[$ELSEWHERE] + c[i]; b[i] = $F;" },
  { "early returns", LAYOUT_ROWS, PARTIAL_MISS,
    "$CELL if (x < 1 || y >= h - 1 || x > skew - 2) return; $COPY" },
  { "early returns", LAYOUT_ROWS, PARTIAL_MISS, "$CELL if (x >= w / 2 && y >= 2) return; $COPY" },
  { "other ranges", LAYOUT_ROWS, PARTIAL_MISS | IS_HALVED, "$CELL $COPY" },
  { "other ranges", LAYOUT_ROWS, IS_MISS | IS_FLAT,
    "int i = get_global_id (0); $GUARD i = i / w * stride + i % w; $COPY" },

  { "channels", LAYOUT_TRIPLES, 0,
    "$I uint v = a[3 * i]; b[3 * i + 1] = $F; v = a[3 * i + 1]; b[i * 3 + 2] = $F; "
    "v = a[2 + 3 * i]; b[3 * i] = $F;" },
  { "shifts", LAYOUT_QUADS, 0,
    "$I uint v = a[i << 2]; b[4 * i + 3] = $F; v = a[(i << 2) + 1]; b[4 * i] = $F; "
    "b[4 * i + 1] = a[4 * (i + 1) - 1]; b[4 * i + 2] = a[4 * i + 2] + v;" },
  { "channels in loops", CHANNELS, 0,
    "$I $EACH { uint v = a[$C * i + ch]; b[$C * i + ch] = $F; }" },
  { "channels in loops", CHANNELS, 0,
    "$I $EACH { uint v = a[$C * i + $C - 1 - ch] + 2u * c[$C * i]; b[i * $C + ch] = $F; }" },
  { "pixel pointers", CHANNELS, 0,
    "$I global const uint *p = a + $C * i; Words q = &b[$C * i]; "
    "$EACH { uint v = p[ch] + 2u * sum3 (p); q[ch] = $F; }" },
  { "vload and vstore", CHANNELS, 0,
    "$I uint$C v = vload$C (i, a); v.xy = v.yx; vstore$C (v * $K + k, i, b);" },
  { "in place", CHANNELS, IS_IN_PLACE, "$I uint v = b[$C * i + 1]; b[$C * i] += $F;" },
  { "conditional writes", CHANNELS, IS_PARTIAL,
    "$I $EACH { uint v = a[$C * i + ch]; if (v & 768) b[$C * i + ch] = $F; }" },
  { "neighbours", CHANNELS, IS_MISS,
    "$INT $EACH { uint v = a[$C * i + ch + (i < n - 1)]; b[$C * i + ch] = $F; }" },
  { "neighbours", CHANNELS, PARTIAL_MISS,
    "$INT if (i == n - 1) return; uint v = 0; for (int ch = 0; ch <= $C; ch++) "
    "v = 3u * v + a[$C * i + ch]; $EACH b[$C * i + ch] = $F;" },
  { "other strides", CHANNELS, IS_MISS,
    "$I $EACH { uint v = a[($C - 1) * i + ch]; b[$C * i + ch] = $F; }" },
  { "other strides", CHANNELS | LAYOUT_PLANES, IS_MISS,
    "$I $EACH { uint v = a[ch * n + i]; b[$C * i + ch] = $F; }" },
  { "other strides", CHANNELS | LAYOUT_PLANES, IS_MISS,
    "$I $EACH { uint v = a[$C * i + ch]; b[ch * n + i] = $F; }" },
  { "other ranges", CHANNELS | LAYOUT_PLANES, PARTIAL_MISS, "$I $COPY" },
  { "channels from data", CHANNELS, PARTIAL_MISS,
    "$I uint v = a[$C * i + k % $C]; b[$C * i + (v >> 8) % $C] = $F;" },
  { "some channels", CHANNELS, PARTIAL_MISS,
    "$I for (int ch = 0; ch < $C; ch += 2) { uint v = a[$C * i + ch]; b[$C * i + ch] = $F; }" },
  { "jumps", CHANNELS, PARTIAL_MISS,
    "$INT $EACH { uint v = a[$C * i + ch]; if ($OFTEN) break; b[$C * i + ch] = $F; }" },
  { "jumps", CHANNELS, PARTIAL_MISS,
    "$INT $EACH { uint v = a[$C * i + ch]; if (ch == 1) continue; b[$C * i + ch] = $F; }" },
  { "changed indices", CHANNELS, PARTIAL_MISS,
    "$INT $EACH { uint v = a[$C * i + ch]; b[$C * i + ch] = $F; ch += v >> 31; }" },
  { "changed indices", CHANNELS, IS_MISS,
    "$INT global const uint *p = a + $C * i; Words q = b + $C * i; "
    "$EACH { uint v = *p++; *q++ = $F; }" },

  { "planes", LAYOUT_PLANES, 0,
    "$I uint v = a[i]; b[i + n] = $F; v = a[n + i]; b[i + 2 * n] = $F; v = a[i + n * 2]; "
    "b[i] = $F;" },
  { "planes in loops", LAYOUT_PLANES, 0,
    "$I $PLANES { uint v = a[i + pl * n]; b[pl * n + i] = $F; }" },
  { "plane pointers", LAYOUT_PLANES, 0,
    "$I $PLANES { global const uint *p = a + (2 - pl) * n; uint v = p[i]; put (b + pl * n, i, $F); "
    "}" },
  { "in place", LAYOUT_PLANES, IS_IN_PLACE, "$I uint v = b[i + n]; b[i + 2 * n] += $F;" },
  { "other strides", LAYOUT_PLANES, IS_MISS,
    "$I $PLANES { uint v = a[i + pl * skew]; b[i + pl * n] = $F; }" },
  { "other strides", LAYOUT_PLANES, IS_MISS,
    "$I $PLANES { uint v = a[i + pl * m]; b[i + pl * n] = $F; }" },
  { "neighbours", LAYOUT_PLANES, IS_MISS,
    "$INT $PLANES { uint v = a[($ELSEWHERE) + pl * n] + c[i]; b[i + pl * n] = $F; }" },
  { "jumps", LAYOUT_PLANES, PARTIAL_MISS,
    "$INT $PLANES { uint v = a[i + pl * n]; if ($OFTEN) break; b[i + pl * n] = $F; }" },

  { "grid-stride loops", LAYOUT_GRID, 0, "$GRID { $COPY }" },
  { "grid-stride loops", LAYOUT_GRID, 0, "$GRID { uint v = get (a, i) + 2u * c[i]; b[i] = $F; }" },
  { "in place", LAYOUT_GRID, IS_IN_PLACE, "$GRID { uint v = b[i]; b[i] = $F; }" },
  { "conditional writes", LAYOUT_GRID, IS_PARTIAL,
    "$GRID { uint v = a[i]; if (v & 768) b[i] = $F; }" },
  { "carried values", LAYOUT_GRID, IS_MISS, "uint v = 0; $GRID { v += a[i]; b[i] = $F; }" },
  { "carried values", LAYOUT_GRID, IS_MISS,
    "uint sum = 0; $GRID { $COPY sum += v; } b[get_global_id (0)] += sum;" },
  { "carried values", LAYOUT_GRID, IS_MISS, "$GRID { uint v = a[i] + k++; b[i] = $F; }" },
  { "neighbours", LAYOUT_GRID, IS_MISS,
    "$GRID { uint v = a[i] + 2u * a[get_global_id (0)]; b[i] = $F; }" },
  { "other ranges", LAYOUT_GRID, IS_MISS | IS_HALVED,
    "$GRID { uint v = a[i] + get_global_id (0) + get_global_size (0); b[i] = $F; }" },
  { "other ranges", LAYOUT_GRID, IS_MISS | IS_HALVED, "$GRID { $COPY }" },
  { "other ranges", LAYOUT_GRID, IS_MISS | IS_FLAT, "$I $COPY" },
  { "other strides", LAYOUT_GRID, PARTIAL_MISS,
    "for (int i = get_global_id (0); i < n; i += 2 * get_global_size (0)) { $COPY }" },
  { "other strides", LAYOUT_GRID, PARTIAL_MISS,
    "for (int i = get_global_id (0) + 3; i < m; i += get_global_size (0)) { $COPY }" },
  { "changed indices", LAYOUT_GRID, PARTIAL_MISS,
    "$GRID { $COPY if (v & 256) i += get_global_size (0); }" },
  { "jumps", LAYOUT_GRID, PARTIAL_MISS, "$GRID { uint v = a[i]; if ($OFTEN) break; b[i] = $F; }" },
  { "jumps", LAYOUT_GRID, PARTIAL_MISS,
    "$GRID { uint v = a[i]; if ($OFTEN) continue; b[i] = $F; }" },
  { "early returns", LAYOUT_GRID, PARTIAL_MISS, "$GRID { $COPY if ($OFTEN) return; }" },

  { "samplers from constants", LAYOUT_IMAGES, 0, "$XY $OWN $WRITE" },
  { "samplers from constants", LAYOUT_IMAGES, 0,
    "$XY const int2 p = $P; $READ (src, inside, p)); write_image$S (dst, p, $G);" },
  { "samplers from macros", LAYOUT_IMAGES, 0,
    "const sampler_t how = NEAREST; $XY $READ (src, how, $P)); $WRITE" },
  { "samplers from parameters", LAYOUT_IMAGES, 0, "$XY $READ (src, smp, $P)); $WRITE" },
  { "no sampler", LAYOUT_IMAGES, 0, "$XY $READ (src, $P)); $WRITE" },
  { "get_image_width", LAYOUT_IMAGES, 0,
    "$IDS if (x >= get_image_width (dst) || y >= get_image_height (src)) return; $OWN "
    "v += (uint) get_image_width (src); $WRITE" },
  { "images to helpers", LAYOUT_IMAGES, 0,
    "$XY uint4 v = as_uint4 (fetch$S (src, $P)); store$S (dst, $P, $G);" },
  { "images to helpers", LAYOUT_IMAGES, 0,
    "$XY uint4 v = as_uint4 (sample$S (src, smp, x, y)); $WRITE" },
  { "images as tables", LAYOUT_IMAGES, 0,
    "$XY $OWN v += 2u * read_imageui (lut, edge, (int2) (v.x & 3, v.x >> 2 & 3)); $WRITE" },
  { "two sources", LAYOUT_IMAGES, 0,
    "$XY $OWN v += 2u * as_uint4 (read_image$S (aux, edge, $P)) + t[x & 15]; $WRITE" },
  { "siblings", LAYOUT_IMAGES, IS_SIBLING, "$XY $OWN $WRITE" },
  { "neighbours", LAYOUT_IMAGES, IS_MISS, "$XY $READ (src, smp, (int2) (x + 1, y))); $WRITE" },
  { "neighbours", LAYOUT_IMAGES, IS_MISS, "$XY $READ (src, border, $P - (int2) (0, 1))); $WRITE" },
  { "neighbours", LAYOUT_IMAGES, IS_MISS,
    "$XY $OWN v += 2u * as_uint4 (fetch$S (src, ($P).yx)); $WRITE" },
  { "neighbours", LAYOUT_IMAGES, IS_MISS,
    "$XY $OWN v += 2u * as_uint4 (fetch$S (src, (int2) (v.x & 7, 0))); $WRITE" },
  { "narrow indices", LAYOUT_IMAGES, IS_MISS,
    "$XY $READ (src, edge, (int2) ((uchar) (16 * x) / 16, y))); $WRITE" },
  { "float coordinates", LAYOUT_IMAGES, IS_MISS,
    "$XY $READ (src, edge, (float2) (x + 0.5f, y + 0.5f))); $WRITE" },
  { "float coordinates", LAYOUT_IMAGES, IS_MISS,
    "$XY $READ (src, unit, (float2) (x, y))); $WRITE" },
  { "scattered writes", LAYOUT_IMAGES, IS_MISS,
    "$XY $OWN write_image$S (dst, (int2) (w - 1 - x, y), $G);" },
  { "changed indices", LAYOUT_IMAGES, IS_MISS,
    "$XY int2 p = $P; $READ (src, edge, p)); p.y = h - 1 - p.y; write_image$S (dst, p, $G);" },
  { "changed indices", LAYOUT_IMAGES, IS_MISS,
    "$XY int2 p = $P; p /= 2; $READ (src, edge, p)); $WRITE" },
  { "late guards", LAYOUT_IMAGES, IS_MISS, "$IDS $OWN $GUARDS $WRITE" },
  { "early returns", LAYOUT_IMAGES, PARTIAL_MISS, "$XY $OWN if (v.x & 4) return; $WRITE" },
  { "early returns", LAYOUT_IMAGES, PARTIAL_MISS, "$XY if (x >= m % w) return; $OWN $WRITE" },
  { "jumps", LAYOUT_IMAGES, PARTIAL_MISS,
    "$XY $OWN switch (v.x & 3) { case 0: break; case 1: v.y++; default: $WRITE }" },
  { "other ranges", LAYOUT_IMAGES, PARTIAL_MISS | IS_HALVED, "$XY $OWN $WRITE" },
};

const guint n_idioms = G_N_ELEMENTS (idioms);
