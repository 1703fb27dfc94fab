/* The instrumenter without a device. Clang says whether its text compiles. */

#include "../fixture.h"

#include "clexec/source/instrument/clx-instrument-private.h"

#define DARKTABLE_FOLDER "/usr/share/darktable/kernels"

/* Without CLX_ALL_KERNELS, one instrumented kernel in so many is compiled. */
#define SAMPLE_STRIDE 16

static gboolean
compiles_as (const char *standard, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *log = NULL;
  g_autoptr (GSubprocess) clang =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, &error,
                        "clang", "-x", "cl", standard, "-target", "spir64", "-fsyntax-only",
                        "-cl-single-precision-constant", "-Wall", "-Werror", "-", NULL);

  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (clang, text, NULL, NULL, &log, &error);
  g_assert_no_error (error);
  if (*log != '\0')
    g_test_message ("%s", log);
  return g_subprocess_get_successful (clang);
}

/* From 2.0 on, and always for NVIDIA, a pointer without an address space is generic. */
static gboolean
compiles (const char *text)
{
  return compiles_as ("-cl-std=CL1.2", text) && compiles_as ("-cl-std=CL2.0", text);
}

static char *
instrument (const ClxTranslationUnit *unit, const char *name, GError **error)
{
  g_auto (ClxFaultLog) log = { 0 };

  return clx_instrument (unit, name, FALSE, &log, error);
}

static void
count_kernels (const char *folder, const char *file, guint *n_kernels, guint *n_instrumented)
{
  g_autofree char *text = assemble_packaged (folder, file);
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (text, NULL);
  guint stride = g_getenv ("CLX_ALL_KERNELS") != NULL ? 1 : SAMPLE_STRIDE;

  g_assert_cmpstr (unit->failure, ==, NULL);
  for (guint i = 0; i < unit->symbols->len; i++)
    {
      const ClxSymbol *symbol = unit->symbols->pdata[i];
      g_autoptr (GError) error = NULL;
      g_autofree char *copy = NULL;

      if (!symbol->is_kernel)
        continue;

      ++*n_kernels;
      copy = instrument (unit, symbol->name->text, &error);
      if (copy == NULL)
        g_test_message ("%s: %s", symbol->name->text, error->message);
      else if (++*n_instrumented % stride == 0)
        g_assert_true (compiles (copy));
    }
}

static void
test_real_kernels (gconstpointer folder)
{
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint n_kernels = 0, n_instrumented = 0;
  const char *file;

  g_assert_nonnull (files);
  while ((file = g_dir_read_name (files)) != NULL)
    if (g_str_has_suffix (file, ".cl") && !g_str_has_suffix (file, "-skel.cl"))
      count_kernels (folder, file, &n_kernels, &n_instrumented);

  g_test_message ("%u of %u kernels are instrumented", n_instrumented, n_kernels);
  g_assert_cmpuint (n_kernels, >, 100);
  g_assert_cmpuint (n_instrumented * 100, >=, n_kernels * 95);
}

static void
test_obstacles (void)
{
  static const char *const cases[][2] = {
    { "int f (int n) { return n ? f (n - 1) : 0; } kernel void k (global int *a) { *a = f (*a); }",
      "it is recursive" },
    { "int f (int n); kernel void k (global int *a) { *a = f (1); }", "has no definition" },
    { "kernel void k (global int *a) { int *generic_pointer = a; }", "becomes a pointer" },
    { "kernel void k (global int *a) { *({ a; }) = 1; }", "gives a pointer" },
    { "kernel void k (global int *a) { _Pragma (\"unroll\") for (;;) LOAD (a); }",
      "“LOAD” at <source>:1" },
    { "kernel void k (read_only image1d_t i) { read_imagef (i, 0); }", "is an image" },
    { "typedef struct { int m[9999]; } S; kernel void k (global S *a) { a[0] = a[1]; }",
      "moves too much" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (cases[i][0], NULL);
      g_autoptr (GError) error = NULL;

      g_assert_null (instrument (unit, "k", &error));
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_lines_and_pragmas (void)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (
      "#line 7 \"mine.cl\"\n"
      "kernel void k (global float *a);\n"
      "float f (float x) {\n"
      "#pragma OPENCL FP_CONTRACT OFF\n"
      "  float own[2] = { x }; return own[(int) x] * x + x; }\n"
      "kernel void inner (global float *a) { a[1] = f (a[0]); }\n"
      "kernel void k (global float *a) {\n"
      "#pragma unroll\n"
      "  for (int i = 0; i < 2; i++)\n"
      "    _Pragma (\"unroll\") for (int j = 0; j < 2; j++) inner (a + i);\n"
      "  a[2] = 1; }\n",
      NULL);
  g_autofree char *text = instrument (unit, "k", NULL);

  g_assert_nonnull (strstr (text, "#pragma unroll\n#line 14 \"mine.cl\"\nfor"));
  g_assert_nonnull (strstr (text, "#line 16 \"mine.cl\"\n"));
  g_assert_true (compiles (text));
}

static void
test_private_pointers (void)
{
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (
      "typedef struct { private int *at; } Span;\n"
      "int corner (int m[2][3], int i) { return m[1][i]; }\n"
      "int first (int row[], int *other) { return row[0] + *other; }\n"
      "private int *next (private int *p) { return p + 1; }\n"
      "kernel void k (global int *a) {\n"
      "  int m[2][3] = { { 0 } }; private int *p = m[0], *none = 0; int *any = p;\n"
      "  Span s = { p }; p = next (*a ? s.at : none);\n"
      "  *a = corner (m, *a) + first (m[1], any) + frexp (1.0f, p) + vload2 (0, any).x; }\n",
      NULL);
  g_autofree char *text = instrument (unit, "k", NULL);

  g_assert_true (compiles (text));
  g_assert_true (compiles_as ("-cl-std=CL3.0", text));
}

static void
test_warnings (void)
{
  g_autoptr (ClxTranslationUnit) unit =
      clx_translation_unit_new ("#pragma clang diagnostic error \"-Wunused-label\"\n"
                                "kernel void k (global int *a) { *a = 1; }\n",
                                NULL);
  g_autofree char *text = instrument (unit, "k", NULL);

  g_assert_true (compiles (text));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/instrument/takes-darktable", DARKTABLE_FOLDER, test_real_kernels);
  g_test_add_data_func ("/instrument/takes-ufo", UFO_FOLDER, test_real_kernels);
  g_test_add_func ("/instrument/says-what-is-in-the-way", test_obstacles);
  g_test_add_func ("/instrument/keeps-lines-and-pragmas", test_lines_and_pragmas);
  g_test_add_func ("/instrument/keeps-private-pointers-private", test_private_pointers);
  g_test_add_func ("/instrument/causes-no-warnings", test_warnings);
  return g_test_run ();
}
