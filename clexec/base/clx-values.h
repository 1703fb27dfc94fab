#pragma once

#include <clexec/base/clx-array.h>
#include <clexec/base/clx-local-memory.h>
#include <clexec/base/clx-vector.h>

/* Short ways for C callers to write sizes and values. Not for C++ or bindings. */
#ifndef __GI_SCANNER__
#ifndef __cplusplus

/* A work size or a shape with its count: CLX_SIZE (width, height). */
#define CLX_SIZE(...) ((const gsize[]){ __VA_ARGS__ }), G_N_ELEMENTS (((gsize[]){ __VA_ARGS__ }))

/* No local size, with its count. */
#define CLX_AUTO NULL, 0

/* Up to 32 arguments with their count: CLX_ARGS (buffer, 2.5, n). Each may be a number, a string,
 * a GObject, a ClxArray, ClxVector, ClxLocalMemory or GBytes, or NULL. The values borrow what they
 * hold, need no g_value_unset(), and last until the end of the enclosing block. */
#define CLX_ARGS(...)                                                                              \
  ((const GValue[]){ G_PASTE (CLX_EACH_, CLX_COUNT_ (__VA_ARGS__)) (__VA_ARGS__) }),               \
      CLX_COUNT_ (__VA_ARGS__)

/* One such value, as a const GValue *. */
#define CLX_VALUE(x) ((const GValue[]){ CLX_WRAP_ (x) })

/* clang-format off */
#define CLX_WRAP_(x) _Generic ((x), \
  _Bool: clx_wrap_signed_, char: clx_wrap_signed_, signed char: clx_wrap_signed_, \
  short: clx_wrap_signed_, int: clx_wrap_signed_, long: clx_wrap_signed_, \
  long long: clx_wrap_signed_, \
  unsigned char: clx_wrap_unsigned_, unsigned short: clx_wrap_unsigned_, \
  unsigned: clx_wrap_unsigned_, unsigned long: clx_wrap_unsigned_, \
  unsigned long long: clx_wrap_unsigned_, \
  float: clx_wrap_real_, double: clx_wrap_real_, \
  char *: clx_wrap_string_, const char *: clx_wrap_string_, \
  GBytes *: clx_wrap_bytes_, ClxArray *: clx_wrap_array_, ClxVector *: clx_wrap_vector_, \
  ClxLocalMemory *: clx_wrap_local_, default: clx_wrap_object_) (x)

#define CLX_DEFINE_WRAP_(name, ctype, gtype, field, flags) \
  static inline GValue clx_wrap_##name##_ (ctype x) \
  { return (GValue){ gtype, { { .field = x }, { .v_uint = (flags) } } }; }

CLX_DEFINE_WRAP_ (signed, gint64, G_TYPE_INT64, v_int64, 0)
CLX_DEFINE_WRAP_ (unsigned, guint64, G_TYPE_UINT64, v_uint64, 0)
CLX_DEFINE_WRAP_ (real, double, G_TYPE_DOUBLE, v_double, 0)
CLX_DEFINE_WRAP_ (bytes, gpointer, G_TYPE_BYTES, v_pointer, G_VALUE_NOCOPY_CONTENTS)
CLX_DEFINE_WRAP_ (array, gpointer, CLX_TYPE_ARRAY, v_pointer, G_VALUE_NOCOPY_CONTENTS)
CLX_DEFINE_WRAP_ (vector, gpointer, CLX_TYPE_VECTOR, v_pointer, G_VALUE_NOCOPY_CONTENTS)
CLX_DEFINE_WRAP_ (local, gpointer, CLX_TYPE_LOCAL_MEMORY, v_pointer, G_VALUE_NOCOPY_CONTENTS)
CLX_DEFINE_WRAP_ (object, gpointer, G_TYPE_OBJECT, v_pointer, 0)

static inline GValue clx_wrap_string_ (const char *x)
{
  return (GValue){ G_TYPE_STRING,
                   { { .v_pointer = (gpointer) x }, { .v_uint = G_VALUE_NOCOPY_CONTENTS } } };
}

#define CLX_COUNT_(...) CLX_33RD_ (__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, \
  20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define CLX_33RD_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, \
  A, B, C, D, E, F, count, ...) count
#define CLX_EACH_1(x) CLX_WRAP_ (x)
#define CLX_EACH_2(x, ...) CLX_WRAP_ (x), CLX_EACH_1 (__VA_ARGS__)
#define CLX_EACH_3(x, ...) CLX_WRAP_ (x), CLX_EACH_2 (__VA_ARGS__)
#define CLX_EACH_4(x, ...) CLX_WRAP_ (x), CLX_EACH_3 (__VA_ARGS__)
#define CLX_EACH_5(x, ...) CLX_WRAP_ (x), CLX_EACH_4 (__VA_ARGS__)
#define CLX_EACH_6(x, ...) CLX_WRAP_ (x), CLX_EACH_5 (__VA_ARGS__)
#define CLX_EACH_7(x, ...) CLX_WRAP_ (x), CLX_EACH_6 (__VA_ARGS__)
#define CLX_EACH_8(x, ...) CLX_WRAP_ (x), CLX_EACH_7 (__VA_ARGS__)
#define CLX_EACH_9(x, ...) CLX_WRAP_ (x), CLX_EACH_8 (__VA_ARGS__)
#define CLX_EACH_10(x, ...) CLX_WRAP_ (x), CLX_EACH_9 (__VA_ARGS__)
#define CLX_EACH_11(x, ...) CLX_WRAP_ (x), CLX_EACH_10 (__VA_ARGS__)
#define CLX_EACH_12(x, ...) CLX_WRAP_ (x), CLX_EACH_11 (__VA_ARGS__)
#define CLX_EACH_13(x, ...) CLX_WRAP_ (x), CLX_EACH_12 (__VA_ARGS__)
#define CLX_EACH_14(x, ...) CLX_WRAP_ (x), CLX_EACH_13 (__VA_ARGS__)
#define CLX_EACH_15(x, ...) CLX_WRAP_ (x), CLX_EACH_14 (__VA_ARGS__)
#define CLX_EACH_16(x, ...) CLX_WRAP_ (x), CLX_EACH_15 (__VA_ARGS__)
#define CLX_EACH_17(x, ...) CLX_WRAP_ (x), CLX_EACH_16 (__VA_ARGS__)
#define CLX_EACH_18(x, ...) CLX_WRAP_ (x), CLX_EACH_17 (__VA_ARGS__)
#define CLX_EACH_19(x, ...) CLX_WRAP_ (x), CLX_EACH_18 (__VA_ARGS__)
#define CLX_EACH_20(x, ...) CLX_WRAP_ (x), CLX_EACH_19 (__VA_ARGS__)
#define CLX_EACH_21(x, ...) CLX_WRAP_ (x), CLX_EACH_20 (__VA_ARGS__)
#define CLX_EACH_22(x, ...) CLX_WRAP_ (x), CLX_EACH_21 (__VA_ARGS__)
#define CLX_EACH_23(x, ...) CLX_WRAP_ (x), CLX_EACH_22 (__VA_ARGS__)
#define CLX_EACH_24(x, ...) CLX_WRAP_ (x), CLX_EACH_23 (__VA_ARGS__)
#define CLX_EACH_25(x, ...) CLX_WRAP_ (x), CLX_EACH_24 (__VA_ARGS__)
#define CLX_EACH_26(x, ...) CLX_WRAP_ (x), CLX_EACH_25 (__VA_ARGS__)
#define CLX_EACH_27(x, ...) CLX_WRAP_ (x), CLX_EACH_26 (__VA_ARGS__)
#define CLX_EACH_28(x, ...) CLX_WRAP_ (x), CLX_EACH_27 (__VA_ARGS__)
#define CLX_EACH_29(x, ...) CLX_WRAP_ (x), CLX_EACH_28 (__VA_ARGS__)
#define CLX_EACH_30(x, ...) CLX_WRAP_ (x), CLX_EACH_29 (__VA_ARGS__)
#define CLX_EACH_31(x, ...) CLX_WRAP_ (x), CLX_EACH_30 (__VA_ARGS__)
#define CLX_EACH_32(x, ...) CLX_WRAP_ (x), CLX_EACH_31 (__VA_ARGS__)
/* clang-format on */

#endif
#endif
