#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-values.h"

#include <math.h>

static gboolean
fits (const GValue *value, ClxScalar scalar)
{
  guint64 bytes;

  return clx_value_store (value, (ClxElementType){ scalar, 1 }, &bytes, NULL);
}

static void
test_ranges (void)
{
  g_assert_true (fits (CLX_VALUE (-128), CLX_SCALAR_CHAR));
  g_assert_false (fits (CLX_VALUE (-129), CLX_SCALAR_CHAR));
  g_assert_true (fits (CLX_VALUE (255.0), CLX_SCALAR_UCHAR));
  g_assert_false (fits (CLX_VALUE (256), CLX_SCALAR_UCHAR));
  g_assert_true (fits (CLX_VALUE (G_MININT64), CLX_SCALAR_LONG));
  g_assert_false (fits (CLX_VALUE (0x1p63), CLX_SCALAR_LONG));
  g_assert_true (fits (CLX_VALUE (G_MAXUINT64), CLX_SCALAR_ULONG));
  g_assert_false (fits (CLX_VALUE (0x1p64), CLX_SCALAR_ULONG));
  g_assert_false (fits (CLX_VALUE (NAN), CLX_SCALAR_INT));
  g_assert_false (fits (CLX_VALUE (INFINITY), CLX_SCALAR_INT));
  g_assert_true (fits (CLX_VALUE (INFINITY), CLX_SCALAR_FLOAT));
  g_assert_true (fits (CLX_VALUE (3.4028235e38), CLX_SCALAR_FLOAT));
  g_assert_false (fits (CLX_VALUE (1e39), CLX_SCALAR_FLOAT));
  g_assert_false (fits (CLX_VALUE (65520), CLX_SCALAR_HALF));
}

static void
test_halves (void)
{
  static const struct
  {
    double value;
    guint16 bits;
  } cases[] = {
    { 0, 0 },           { -0.0, 0x8000 }, { 1, 0x3c00 },       { -2, 0xc000 },
    { 65519, 0x7bff },  { 0x1p-24, 1 },   { 0x1p-25, 0 },      { 0x1p-14, 0x0400 },
    { 2047.5, 0x6800 }, { 2049, 0x6800 }, { 1 / 3.0, 0x3555 }, { INFINITY, 0x7c00 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint16 bits;

      g_assert_true (clx_value_store (CLX_VALUE (cases[i].value),
                                      (ClxElementType){ CLX_SCALAR_HALF, 1 }, &bits, NULL));
      g_assert_cmphex (bits, ==, cases[i].bits);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/base/number/ranges", test_ranges);
  g_test_add_func ("/base/number/halves", test_halves);

  return g_test_run ();
}
