#include "clx-fixture.h"

static const char source[] =
    "typedef float real;\n"
    "typedef struct { float w; float3 p; } Point;\n"
    "typedef enum { RED, GREEN, BLUE } Colour;\n"
    "struct Opaque;\n"
    "kernel void set (global float *o, float s) { o[0] = s; }\n"
    "kernel void set_real (global real *o, real s) { o[0] = s; }\n"
    "kernel void integers (global long *o, int i, uint u, long l, uchar c)\n"
    "{ o[0] = i; o[1] = u; o[2] = l; o[3] = c; }\n"
    "kernel void vectors (global float4 *o, float3 v, int2 w, float after)\n"
    "{ o[0] = (float4) (v, after); o[1] = (float4) (w.x, w.y, 0, 0); }\n"
    "kernel void threes (global float3 *o) { o[get_global_id (0)].z = 9; }\n"
    "kernel void by_value (global float *o, Point p) { o[0] = p.w + p.p.z; }\n"
    "kernel void unusual (global int *o, global const Point *points, Colour colour,\n"
    "  global const uchar (*table)[6], global int *optional, constant int *c,\n"
    "  global const Colour *colours, global struct Opaque *opaque, global const half *h)\n"
    "{ o[0] = points[1].w; o[1] = colour; o[2] = table[1][2]; o[3] = optional == 0;\n"
    "  o[4] = c[1]; o[5] = colours[1]; o[6] = vload_half (1, h); }\n"
    "kernel void reverse (global int *a, local int *t)\n"
    "{ int i = get_local_id (0); t[i] = a[get_global_id (0)]; barrier (CLK_LOCAL_MEM_FENCE);\n"
    "  a[get_global_id (0)] = t[get_local_size (0) - 1 - i]; }\n"
    "kernel void idle (void) {}\n"
    "kernel void scan (global int *length, int step) { length[0] += step; }\n"
    "kernel void rows (global int *a, global const int *b, int w, int h)\n"
    "{ int x = get_global_id (0), y = get_global_id (1);\n"
    "  if (x < w && y < h) a[y * w + x] = w > 1 ? b[y * w + x] : 7; }\n"
    "kernel void inc (global int *a) { a[get_global_id (0)] += 1; }\n";

static GError *
try_launch (Fixture *f, const char *name, const GValue *arguments, gsize n_arguments)
{
  GError *error = NULL;

  g_assert_null (clx_execution_engine_enqueue (f->engine, fixture_kernel (f, name), CLX_SIZE (1),
                                               CLX_AUTO, arguments, n_arguments, NULL, &error));
  return error;
}

static float
first_float (ClxBuffer *buffer)
{
  g_autofree float *data = read_all (buffer);

  return data[0];
}

static void
test_converts_numbers (Fixture *f)
{
  g_autoptr (ClxBuffer) floats = make_buffer (f, "float", CLX_SIZE (1), NULL);
  g_autoptr (ClxBuffer) longs = make_buffer (f, "long", CLX_SIZE (4), NULL);
  const gint64 expected[] = { G_MININT32, G_MAXUINT32, (gint64) 1 << 40, 1 };
  g_autofree gint64 *got = NULL;

  run (f, "set", CLX_SIZE (1), CLX_ARGS (floats, 2));
  g_assert_cmpfloat (first_float (floats), ==, 2);
  run (f, "set", CLX_SIZE (1), CLX_ARGS (floats, 2.5));
  g_assert_cmpfloat (first_float (floats), ==, 2.5);
  run (f, "set_real", CLX_SIZE (1), CLX_ARGS (floats, 3.5));
  g_assert_cmpfloat (first_float (floats), ==, 3.5);

  run (f, "integers", CLX_SIZE (1), CLX_ARGS (longs, G_MININT32, G_MAXUINT32, 0x1p40, TRUE));
  got = read_all (longs);
  g_assert_cmpmem (got, sizeof expected, expected, sizeof expected);
}

static void
test_refuses_wrong_values (Fixture *f)
{
  g_autoptr (ClxBuffer) o = make_buffer (f, "long", CLX_SIZE (4), NULL);
  GError *error = try_launch (f, "integers", CLX_ARGS (o, 2.5, 0, 0, 0));

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "parameter 2 of integers()", "“int i”",
                  "2.5 is not a whole number");
  error = try_launch (f, "integers", CLX_ARGS (o, 1L << 40, 0, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“int i”", "1099511627776");
  error = try_launch (f, "integers", CLX_ARGS (o, (gsize) 1 << 31, 0, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“int i”", "2147483648");
  error = try_launch (f, "integers", CLX_ARGS (o, 0, -1, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“uint u”", "-1");
  error = try_launch (f, "integers", CLX_ARGS (0, 0, 0, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“global long *o”", "the number 0");
  error = try_launch (f, "integers", CLX_ARGS (o, o, 0, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "“int i”", "ClxBuffer");
  error = try_launch (f, "integers", CLX_ARGS (o, 0, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "integers()", "“uchar c”", "no argument");
  error = try_launch (f, "integers", CLX_ARGS (o, 0, 0, 0, 0, 0));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "has 5 parameters", "6 arguments");
}

static void
test_refuses_sure_overruns (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 12, 0);
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (f, "inc"));
  GError *error = NULL;

  g_assert_null (clx_execution_engine_execute (f->engine, fixture_kernel (f, "inc"),
                                               CLX_SIZE (1 << 24), CLX_AUTO, CLX_ARGS (a), NULL,
                                               NULL, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "“global int *a”", "element 16777215", "for 12");
  g_assert_null (clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "rows"),
                                               CLX_SIZE (8, 8), CLX_SIZE (4, 4),
                                               CLX_ARGS (a, a, 4, 4), NULL, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "parameter 1 of rows()", "element 15");
  error = try_launch (f, "inc", CLX_ARGS (NULL));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "element 0", "for 0");

  clx_launch_set_global_size (launch, CLX_SIZE (12));
  clx_launch_set_offset (launch, CLX_SIZE (1));
  clx_launch_set_arguments (launch, CLX_ARGS (a));
  g_assert_false (clx_execution_engine_enqueue_launch (f->engine, launch, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "element 12");
  assert_ints (a, 0);

  /* The guard keeps the range within a, and b is not sure to be read. */
  run (f, "rows", CLX_SIZE (16, 16), CLX_ARGS (a, NULL, 1, 12));
  run (f, "rows", CLX_SIZE (16, 16), CLX_ARGS (NULL, NULL, -1, 12));
  assert_ints (a, 7);
}

static void
test_checks_buffer_types (Fixture *f)
{
  g_autoptr (ClxBuffer) doubles = make_buffer (f, "double", CLX_SIZE (4), NULL);
  g_autoptr (ClxBuffer) cast = clx_buffer_cast (doubles, "float", NULL);
  g_autoptr (ClxBuffer) packed = make_buffer (f, "float", CLX_SIZE (4, 3), NULL);
  g_autoptr (ClxBuffer) padded = make_buffer (f, "float", CLX_SIZE (2, 4), (float[8]){ 0 });
  g_autofree float *got = NULL;
  GError *error = try_launch (f, "set", CLX_ARGS (doubles, 1));

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "global float *o", "buffer of double");
  error = try_launch (f, "set_real", CLX_ARGS (doubles, 1));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "global real *o", "buffer of double");
  run (f, "set", CLX_SIZE (1), CLX_ARGS (cast, 4));
  g_assert_cmpfloat (first_float (cast), ==, 4);

  error = try_launch (f, "threes", CLX_ARGS (packed));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "float[4, 3]", "room of four");
  run (f, "threes", CLX_SIZE (2), CLX_ARGS (padded));
  got = read_all (padded);
  g_assert_cmpfloat (got[6], ==, 9);
}

static void
test_vectors (Fixture *f)
{
  g_autoptr (ClxBuffer) o = make_buffer (f, "float", CLX_SIZE (8), NULL);
  g_autoptr (ClxVector) three = clx_vector_new (CLX_ARGS (1, 2, 3.5), NULL);
  g_autoptr (ClxVector) two = clx_vector_new (CLX_ARGS (-4, 5), NULL);
  const float expected[] = { 1, 2, 3.5F, 6, -4, 5, 0, 0 };
  g_autofree float *got = NULL;
  GError *error = try_launch (f, "vectors", CLX_ARGS (o, two, two, 6));

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "float3 v", "vector of 2");
  run (f, "vectors", CLX_SIZE (1), CLX_ARGS (o, three, two, 6));
  got = read_all (o);
  g_assert_cmpmem (got, sizeof expected, expected, sizeof expected);
}

static void
test_structs (Fixture *f)
{
  const float point[8] = { 1, 0, 0, 0, 10, 20, 30 };
  g_autoptr (ClxBuffer) o = make_buffer (f, "float", CLX_SIZE (1), NULL);
  g_autoptr (GBytes) whole = g_bytes_new (point, 32), packed = g_bytes_new (point, 16);
  GError *error = try_launch (f, "by_value", CLX_ARGS (o, packed));

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "Point p", "needs 32 bytes, got 16");
  run (f, "by_value", CLX_SIZE (1), CLX_ARGS (o, whole));
  g_assert_cmpfloat (first_float (o), ==, 31);
}

static void
test_accepts_unusual_parameters (Fixture *f)
{
  g_autoptr (ClxBuffer) o = make_ints (f, 7, 0);
  g_autoptr (ClxBuffer) points = make_buffer (f, "float", CLX_SIZE (2, 8), (float[16]){ [8] = 11 });
  g_autoptr (ClxBuffer) table = make_buffer (f, "uchar", CLX_SIZE (2, 6), (guint8[12]){ [8] = 13 });
  g_autoptr (ClxBuffer) c = make_buffer (f, "int", CLX_SIZE (2), (int[]){ 0, 1 });
  g_autoptr (ClxBuffer) halves = make_buffer (f, "half", CLX_SIZE (2), NULL);
  g_autoptr (ClxEvent) filled = clx_memory_fill (CLX_MEMORY (halves), CLX_VALUE (-17), NULL, NULL);
  const int expected[] = { 11, 2, 13, 1, 1, 1, -17 };
  g_autofree int *got = NULL;
  GError *error = try_launch (f, "unusual", CLX_ARGS (o, table, 2, table, NULL, c, c, c, halves));

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "Point *points", "12 bytes", "32");
  run (f, "unusual", CLX_SIZE (1), CLX_ARGS (o, points, 2, table, NULL, c, c, c, halves));
  got = read_all (o);
  g_assert_cmpmem (got, sizeof expected, expected, sizeof expected);
}

static void
test_shows_parameters (Fixture *f)
{
  g_autoptr (GPtrArray) parameters = clx_kernel_list_parameters (fixture_kernel (f, "unusual"));

  g_assert_cmpuint (parameters->len, ==, 9);
  g_assert_cmpstr (clx_parameter_get_name (parameters->pdata[1]), ==, "points");
  g_assert_cmpstr (clx_parameter_get_type_name (parameters->pdata[1]), ==, "global const Point *");
  g_assert_cmpint (clx_parameter_get_access (parameters->pdata[0]), ==, CLX_ACCESS_READ_WRITE);
  g_assert_cmpint (clx_parameter_get_kind (parameters->pdata[2]), ==, CLX_PARAMETER_KIND_VALUE);
  g_assert_cmpstr (clx_parameter_get_type_name (parameters->pdata[3]), ==,
                   "global const uchar[6] *");
  g_assert_cmpint (clx_parameter_get_access (parameters->pdata[5]), ==, CLX_ACCESS_READ);
}

static void
test_local_memory (Fixture *f)
{
  guint64 limit = clx_device_get_local_memory_bytes (clx_context_get_device (f->context));
  g_autofree char *declaration = g_strdup_printf ("uchar[%" G_GUINT64_FORMAT "]", 2 * limit);
  g_autoptr (ClxLocalMemory) too_much = clx_local_memory_new (declaration, NULL);
  g_autoptr (ClxLocalMemory) ints = clx_local_memory_new ("int[4]", NULL);
  g_autoptr (ClxLocalMemory) floats = clx_local_memory_new ("float[4]", NULL);
  g_autoptr (ClxBuffer) a = make_buffer (f, "int", CLX_SIZE (4), (int[]){ 1, 2, 3, 4 });
  g_autoptr (ClxEvent) event = NULL;
  const int expected[] = { 4, 3, 2, 1 };
  g_autofree int *got = NULL;
  GError *error = try_launch (f, "reverse", CLX_ARGS (a, too_much));

  assert_refused (&error, CLX_ERROR_OUT_OF_MEMORY, "reverse()", "local memory");
  error = try_launch (f, "reverse", CLX_ARGS (a, floats));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "local int *t", "float");
  error = try_launch (f, "reverse", CLX_ARGS (a, 16));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "ClxLocalMemory");

  event = clx_execution_engine_enqueue (f->engine, fixture_kernel (f, "reverse"), CLX_SIZE (4),
                                        CLX_SIZE (4), CLX_ARGS (a, ints), NULL, &error);
  g_assert_no_error (error);
  got = read_all (a);
  g_assert_cmpmem (got, sizeof expected, expected, sizeof expected);
}

static void
test_refuses_foreign_and_released (Fixture *f)
{
  g_autoptr (ClxBuffer) released = make_ints (f, 1, 0), foreign = NULL;
  g_auto (Fixture) other = { 0 };
  GError *error;

  fixture_init (&other, NULL);
  foreign = make_ints (&other, 1, 0);
  error = try_launch (f, "inc", CLX_ARGS (foreign));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "another context");

  g_assert_null (clx_execution_engine_enqueue (other.engine, fixture_kernel (f, "inc"),
                                               CLX_SIZE (1), CLX_AUTO, CLX_ARGS (foreign), NULL,
                                               &error));
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "inc() was not built");

  clx_memory_release (CLX_MEMORY (released));
  clx_memory_release (CLX_MEMORY (released));
  error = try_launch (f, "inc", CLX_ARGS (released));
  assert_refused (&error, CLX_ERROR_CLOSED, "released");
}

static void
test_by_name (Fixture *f)
{
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (f, "set"));
  g_autoptr (ClxBuffer) o = make_buffer (f, "float", CLX_SIZE (1), NULL);
  GError *error = NULL;

  clx_launch_set_global_size (launch, CLX_SIZE (1));
  clx_launch_set_argument (launch, "s", CLX_VALUE (7));
  clx_execution_engine_enqueue_launch (f->engine, launch, &error);
  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "float *o", "no argument");

  clx_launch_set_argument (launch, "o", CLX_VALUE (o));
  g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));
  g_assert_cmpfloat (first_float (o), ==, 7);

  clx_launch_set_argument (launch, "oo", CLX_VALUE (o));
  clx_execution_engine_enqueue_launch (f->engine, launch, &error);
  assert_refused (&error, CLX_ERROR_NOT_FOUND, "“oo”", "did you mean “o”");

  clx_launch_set_arguments (launch, CLX_ARGS (o, 8));
  g_assert_true (clx_execution_engine_enqueue_launch (f->engine, launch, NULL));
  g_assert_cmpfloat (first_float (o), ==, 8);
}

static void
test_no_parameters (Fixture *f)
{
  GError *error = try_launch (f, "idle", CLX_ARGS (1));

  assert_refused (&error, CLX_ERROR_INVALID_ARGUMENT, "has 0 parameters");
  run (f, "idle", CLX_SIZE (1), NULL, 0);
}

static void
test_names_of_built_in_functions (Fixture *f)
{
  g_autoptr (GPtrArray) parameters = clx_kernel_list_parameters (fixture_kernel (f, "scan"));
  g_autoptr (ClxProgram) program = clx_program_new_from_source (
      f->context, "kernel void step (global int *a) { a[0] = 3; }", NULL, NULL, NULL);
  g_autoptr (ClxBuffer) a = make_ints (f, 1, 0);

  g_assert_cmpstr (clx_parameter_get_name (parameters->pdata[0]), ==, "length");
  g_assert_cmpstr (clx_parameter_get_name (parameters->pdata[1]), ==, "step");

  /* Some compilers refuse such a kernel. */
  if (program != NULL)
    {
      g_set_object (&f->program, program);
      run (f, "step", CLX_SIZE (1), CLX_ARGS (a));
      assert_ints (a, 3);
    }
}

static gpointer
set_repeatedly (gpointer data)
{
  static int next_value;
  Fixture *f = data;
  g_autoptr (ClxBuffer) o = make_buffer (f, "float", CLX_SIZE (1), NULL);

  for (int i = 0; i < 200; i++)
    {
      int value = g_atomic_int_add (&next_value, 1);

      g_object_unref (enqueue (f, "set", CLX_SIZE (1), CLX_ARGS (o, value), NULL));
      g_assert_cmpfloat (first_float (o), ==, value);
    }

  return NULL;
}

static void
test_threads_keep_their_own (Fixture *f)
{
  GThread *threads[4];

  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("launcher", set_repeatedly, f);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

#define ADD(path, func) fixture_add_test ("/engine/arguments/" path, source, func)
  ADD ("converts-numbers", test_converts_numbers);
  ADD ("refuses-wrong-values", test_refuses_wrong_values);
  ADD ("checks-buffer-types", test_checks_buffer_types);
  ADD ("refuses-sure-overruns", test_refuses_sure_overruns);
  ADD ("vectors", test_vectors);
  ADD ("structs", test_structs);
  ADD ("accepts-unusual-parameters", test_accepts_unusual_parameters);
  ADD ("shows-parameters", test_shows_parameters);
  ADD ("local-memory", test_local_memory);
  ADD ("refuses-foreign-and-released", test_refuses_foreign_and_released);
  ADD ("no-parameters", test_no_parameters);
  ADD ("names-of-built-in-functions", test_names_of_built_in_functions);
  ADD ("by-name", test_by_name);
  ADD ("threads-keep-their-own", test_threads_keep_their_own);

  return g_test_run ();
}
