#include "clx-fixture.h"

#include "clexec/engine/clx-execution-engine-private.h"
#include "clexec/runtime/device/clx-device-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"

/* One line of a kernel, which is fine with k = @good and has the fault with k = @bad. All lines of
 * a table are cases of one switch, so that they cost one build. */
typedef struct
{
  const char *code;
  int good, bad;
  const char *fault;
} Case;

#define READS(element, name, length) "reads element " #element " of “" name "”, which has " #length
#define WRITES(element, name, length)                                                              \
  "writes element " #element " of “" name "”, which has " #length

static const char memory_head[] =
    "typedef struct { int m[3]; int tail; } Quad; struct Span { global int *at; int n; };"
    "struct __attribute__ ((packed)) Tight { char c; int v; }; typedef enum { OFF, ON } Mode;"
    "typedef struct { int n; int data[1]; } Open; constant int table[] = { 1, 2, 3, 4, 5 };"
    "int get (global const int *p, int i) { return p[i]; } global int *next (global int *p);"
    "global int *next (global int *p) { return p + 1; } int none (void) { return 0; }"
    "int sum (const int *p, int n) { int s = 0; while (n--) s += *p++; return s; }"
    "void step_on (global int **p, int n) { *p += n; }"
    "int corner (int m[2][3], int i) { return m[1][i]; }"
    "kernel void cases (global int *a, global int *b, global int *o, constant int *c, local int *l,"
    "                   global int *null, int which, int k) {"
    "  local int tile[2][3]; int own[4] = { 1, 2, 3, 4 }; Quad q = { { 1, 2, 3 }, 4 };"
    "  switch (which) {";

static const Case memory_cases[] = {
  { "o[0] = a[k];", 7, 8, READS (8, "a", 8) },
  { "o[0] = a[k];", 0, -1, READS (-1, "a", 8) },
  { "a[k] = 5;", 7, 1000000000, WRITES (1000000000, "a", 8) },
  { "o[0] = a[(size_t) k - 1];", 1, 0, READS (-1, "a", 8) },
  { "o[0] = a[k] += 2;", 7, 9, WRITES (9, "a", 8) },
  { "o[0] = a[k++]++; o[1] = k;", 7, 8, WRITES (8, "a", 8) },
  { "o[0] = k[a] + *(a + 1);", 7, 8, READS (8, "a", 8) },
  { "o[0] = b[a[k] - 100];", 7, 8, READS (8, "a", 8) },
  { "o[0] = k < 8 && a[k] > 0 ? a[k] : b[k - 9];", 9, 8, READS (-1, "b", 8) },
  { "o[0] = &a[99] - a + sizeof (a[99] + get (a, 99)) + a[k + none ()];", 0, 8, READS (8, "a", 8) },
  { "if (k) null[0] = 1; o[0] = null == 0;", 0, 1, WRITES (0, "null", 0) },
  { "global int *p = 0; if (!k) p = a; o[0] = *p;", 0, 1, READS (0, "NULL", 0) },
  { "global int *p = a - 4, *r; r = p + 4; o[0] = r[k];", 7, 8, READS (8, "a", 8) },
  { "global int *p = k > 3 ? b : a; o[0] = p[k];", 3, 8, READS (8, "b", 8) },
  { "global int *p = a; p = b + p[0] - 100; o[0] = p[k];", 7, 8, READS (8, "b", 8) },
  { "global int *p; o[0] = (p = a, p = b)[k];", 7, 8, READS (8, "b", 8) },
  { "o[0] = ((global uchar *) a)[k];", 31, 32, READS (8, "a", 8) },
  { "((global int4 *) a)[k].yz = 1;", 1, 2, WRITES (8, "a", 8) },
  { "o[0] = get (a, get (b, 0) - 200 + k);", 7, 8, READS (8, "a", 8) "@1" },
  { "*next (next (b + k)) = 1;", 5, 6, WRITES (8, "b", 8) },
  { "o[0] = vload3 (k, a).z;", 1, 2, READS (8, "a", 8) },
  { "vstore4 ((int4) (a[0]), 1, b + k);", 0, 1, WRITES (8, "b", 8) },
  { "vstore_half (2.0f, k, (global half *) a);", 15, 16, WRITES (8, "a", 8) },
  { "o[0] = vloada_half3 (k, (global half *) a).x;", 3, 4, READS (8, "a", 8) },
  { "o[0] = atomic_add (&a[k], b[1]);", 7, 8, WRITES (8, "a", 8) },
  { "o[0] = frexp (8.0f, a + k);", 7, 8, WRITES (8, "a", 8) },
  { "q = ((global Quad *) a)[k]; o[0] = q.tail;", 1, 2, READS (8, "a", 8) },
  { "((global Quad *) a + k)->tail = 1;", 1, 2, WRITES (11, "a", 8) },
  { "global Quad *p = (global Quad *) a; p->m[k] = 1;", 2, 3, WRITES (3, "p->m", 3) },
  { "o[0] = ((global Open *) a)->data[k];", 6, 7, READS (8, "a", 8) },
  { "o[0] = ((global struct Tight *) a)[k].v;", 5, 6, READS (8, "a", 8) },
  { "o[0] = ((global Mode *) a)[k] - 200 < 0;", 7, 8, READS (8, "a", 8) },
  { "global int (*rows)[4] = (global int (*)[4]) a; o[0] = rows[k][1];", 1, 2, READS (9, "a", 8) },
  { "global int *both[2] = { a, b }; o[0] = both[1][k];", 7, 8, READS (8, "b", 8) },
  { "struct Span s = { a, 8 }, t = s; o[0] = t.at[k];", 7, 8, READS (8, "a", 8) },
  { "global int *p = b; step_on (&p, 2); o[0] = p[k];", 5, 6, READS (8, "b", 8) },
  { "o[0] = *(global int *) ((size_t) a + 4 * k);", 7, 8, READS (8, "a", 8) },
  { "int i = 0; while (a[i] != k) i++; o[0] = i;", 103, 1, READS (8, "a", 8) },
  { "int i = 0; again: if (a[i++] != k) goto again; else o[0] = i;", 103, 1, READS (8, "a", 8) },
  { "for (int i = 0;; i++) if (a[i] == k) { o[0] = i; return; }", 103, 1, READS (8, "a", 8) },
  { "int s = 0; for (long i = 0; s < k; i++) s += a[i]; o[0] = s;", 500, 9000, READS (8, "a", 8) },
  { "o[0] = c[k];", 7, 8, READS (8, "c", 8) },
  { "o[0] = table[k];", 4, 5, READS (5, "table", 5) },
  { "constant int *p = table + 1; o[0] = p[k];", 3, 4, READS (5, "table", 5) },
  { "constant char *digits = \"012\"; o[0] = digits[k];", 3, 4, READS (4, "\"012\"", 4) },
  { "o[0] = ((int[]){ 5, 6 })[k];", 1, 2, READS (2, "((int[]){ 5, 6 })", 2) },
  { "l[k] = 3; o[0] = l[k];", 5, 6, WRITES (6, "l", 6) },
  { "l[0] = 0; o[0] = atomic_inc (l + k);", 0, -1, WRITES (-1, "l", 6) },
  { "tile[k][2] = 3; o[0] = tile[k][2];", 1, 2, WRITES (2, "tile", 2) },
  { "tile[0][k] = 3; o[0] = tile[0][k];", 2, 3, WRITES (3, "tile[0]", 3) },
  { "local int *p = &tile[0][0]; p[k] = 3; o[0] = p[k];", 5, 6, WRITES (6, "tile", 6) },
  { "own[k] = 9; o[0] = own[3];", 3, 4, WRITES (4, "own", 4) },
  { "o[0] = sum (own, k);", 4, 5, READS (4, "own", 4) "@1" },
  { "o[0] = q.m[k];", 2, 3, READS (3, "q.m", 3) },
  { "o[0] = sum (q.m, k);", 3, 4, READS (3, "q.m", 3) "@1" },
  { "int m[2][3] = { { 0 }, { 4, 5, 6 } }; o[0] = corner (m, k);", 2, 3,
    READS (3, "m[1]", 3) "@1" },
  { "private int *p = own + 1; o[0] = vload2 (0, p + k).y;", 1, 2, READS (4, "own", 4) },
  { "int x = 3; o[0] = (&x)[k];", 0, 1, READS (1, "x", 1) },
  { "int two[2] = { 7, 8 }, *p[] = { own + 4, two }; o[0] = p[0][-1] + p[1][k];", 1, 99, "reads" },
  { "union { float f[2]; int i[2]; } u; u.f[k] = 1; o[0] = u.i[k];", 1, 2, WRITES (2, "u.f", 2) },
  { "struct { int x, y; } s[2] = { { 1, 2 }, { 3, 4 } }; s[0] = s[k]; o[0] = s[0].y;", 1, 2,
    READS (2, "s", 2) },
  { NULL },
};

/* Only one item of the group has the fault, or all do. */
static const char group_head[] =
    "kernel void cases (global int *a, global int *b, global int *o, constant int *c, local int *l,"
    "                   global int *null, int which, int k) {"
    "  int i = get_local_id (0), n = which == 0 ? k : 4, step = which == 1 ? k : 1; event_t e;"
    "  l[i] = a[i == 0 && which == 2 ? k : i]; barrier (CLK_LOCAL_MEM_FENCE);"
    "  o[i] = l[3 - i]; barrier (CLK_LOCAL_MEM_FENCE);"
    "  e = async_work_group_copy (l, a, n, 0); wait_group_events (1, &e);"
    "  e = async_work_group_strided_copy (b, l, 4, step, 0); wait_group_events (1, &e);"
    "  switch (which) {";

static const Case group_cases[] = {
  { "", 6, 7, WRITES (6, "l", 6) "@1" },
  { "", 2, 3, WRITES (8, "b", 8) "@1" },
  { "", 7, 8, READS (8, "a", 8) "@1" },
  { NULL },
};

static const char image_head[] =
    "constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;"
    "constant sampler_t bare = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;"
    "kernel void cases (read_only image2d_t in, write_only image2d_t out, global int *o,"
    "                   read_only image3d_t cube, sampler_t given, sampler_t border,"
    "                   int which, int k) {"
    "  const sampler_t scaled = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;"
    "  switch (which) {";

#define PIXEL(x, y, name) "pixel (" #x ", " #y ") of “" name "”, which has 4×2"

static const Case image_cases[] = {
  { "o[0] = read_imagef (in, (int2) (k, 1)).x;", 3, 4, "reads " PIXEL (4, 1, "in") },
  { "o[0] = read_imagef (in, bare, (int2) (0, k)).x;", 1, -1, "reads " PIXEL (0, -1, "in") },
  { "o[0] = read_imagef (in, bare, (float2) (k / 2.0f, 0)).x;", 7, -1,
    "reads " PIXEL (-1, 0, "in") },
  { "o[0] = read_imagef (in, scaled, (float2) (k / 4.0f, 0)).x;", 3, 4,
    "reads " PIXEL (4, 0, "in") },
  { "o[0] = read_imagef (in, given, shuffle ((int2) (0, k), (uint2) (1, 0))).x;", 3, 4,
    "reads " PIXEL (4, 0, "in") },
  { "o[0] = read_imagef (in, border, (int2) (-9)).x + read_imagef (in, given, (int2) (k)).x;", 1, 2,
    "reads " PIXEL (2, 2, "in") },
  { "o[0] = read_imagef (in, edge, (int2) (9)).x + read_imagef (in, bare, (int2) (k)).x;", 1, 2,
    "reads " PIXEL (2, 2, "in") },
  { "write_imagef (out, (int2) (1, k), o[0]++);", 1, 2, "writes " PIXEL (1, 2, "out") },
  { "o[0] = read_imagef (cube, (int4) (1, 0, k, 7)).x;", 1, 2,
    "reads pixel (1, 0, 2) of “cube”, which has 4×1×2" },
  { NULL },
};

static char *
write_cases (const char *head, const Case *cases)
{
  GString *text = g_string_new ("#line 1 \"cases.cl\"\n");

  g_string_append (text, head);
  for (guint i = 0; cases[i].code != NULL; i++)
    g_string_append_printf (text, "\ncase %u: { %s } break;", i, cases[i].code);
  return g_string_free (g_string_append (text, "}}"), FALSE);
}

static gboolean
execute (Fixture *f, const char *name, const gsize *size, gsize n_dims, const gsize *local,
         gsize n_local_dims, const GValue *arguments, gsize n_arguments, GError **error)
{
  g_autoptr (ClxExecutionResult) result =
      clx_execution_engine_execute (f->engine, fixture_kernel (f, name), size, n_dims, local,
                                    n_local_dims, arguments, n_arguments, NULL, NULL, error);

  return result != NULL;
}

/* “@1” after a fault says that it is in the head, on line 1. */
static void
assert_fault (GError **error, const Case *cases, guint index)
{
  g_auto (GStrv) parts = g_strsplit (cases[index].fault, "@", 2);
  g_autofree char *wanted = g_strdup_printf ("Kernel “cases”: cases.cl:%u %s",
                                             parts[1] != NULL ? 1 : index + 2, parts[0]);

  assert_refused (error, CLX_ERROR_OUT_OF_RANGE, wanted, ", at item (0)");
}

static ClxBuffer *
count_from (Fixture *f, int first)
{
  int values[8];

  for (int i = 0; i < 8; i++)
    values[i] = first + i;
  return make_buffer (f, "int", CLX_SIZE (8), values);
}

/* The contents of a, b and o afterwards. */
static GBytes *
run_memory_case (Fixture *f, gsize n_items, guint which, int k, GError **error)
{
  g_autoptr (ClxBuffer) a = count_from (f, 100), b = count_from (f, 200), c = count_from (f, 300);
  g_autoptr (ClxBuffer) o = make_ints (f, 8, 0);
  g_autoptr (ClxLocalMemory) l = clx_local_memory_new ("int[6]", NULL);
  GByteArray *contents = g_byte_array_new ();
  ClxBuffer *written[] = { a, b, o };

  execute (f, "cases", CLX_SIZE (n_items), CLX_SIZE (n_items),
           CLX_ARGS (a, b, o, c, l, NULL, which, k), error);
  for (guint i = 0; i < G_N_ELEMENTS (written); i++)
    {
      g_autofree guint8 *bytes = read_all (written[i]);

      g_byte_array_append (contents, bytes, 8 * sizeof (int));
    }

  return g_byte_array_free_to_bytes (contents);
}

static ClxMemory *
make_image (Fixture *f, const gsize *shape, gsize n_axes)
{
  g_autoptr (ClxArray) array =
      make_array ("float", shape, n_axes, (float[]){ 1, 2, 3, 4, 5, 6, 7, 8 });
  ClxMemory *image = CLX_MEMORY (clx_image_new (f->context, "float", shape, n_axes, 0, NULL));

  g_assert_true (clx_memory_write (image, array, NULL, NULL));
  return image;
}

/* The contents of out and o afterwards. */
static GBytes *
run_image_case (Fixture *f, gsize n_items, guint which, int k, GError **error)
{
  g_autoptr (ClxMemory) in = make_image (f, CLX_SIZE (2, 4)), out = make_image (f, CLX_SIZE (2, 4));
  g_autoptr (ClxMemory) cube = make_image (f, CLX_SIZE (2, 1, 4));
  g_autoptr (ClxSampler) given =
      clx_sampler_new (f->context, FALSE, CLX_ADDRESSING_NONE, CLX_FILTER_NEAREST, NULL);
  g_autoptr (ClxSampler) border =
      clx_sampler_new (f->context, FALSE, CLX_ADDRESSING_CLAMP, CLX_FILTER_NEAREST, NULL);
  g_autoptr (ClxBuffer) o = make_ints (f, 1, 0);
  g_autofree guint8 *pixels = NULL, *number = NULL;

  execute (f, "cases", CLX_SIZE (n_items), CLX_AUTO,
           CLX_ARGS (in, out, o, cube, given, border, which, k), error);
  pixels = read_all (out);
  number = read_all (o);
  return g_byte_array_free_to_bytes (g_byte_array_append (
      g_byte_array_append (g_byte_array_new (), pixels, 8 * sizeof (float)), number, sizeof (int)));
}

/* A fault must leave the first @kept_bytes of the contents as no case at all does. */
static void
check_cases (const char *head, const Case *cases, gsize n_items, gsize kept_bytes,
             GBytes *(*run_case) (Fixture *f, gsize n_items, guint which, int k, GError **error))
{
  g_autofree char *text = write_cases (head, cases);
  g_auto (Fixture) f = { 0 };
  g_autoptr (GBytes) untouched = NULL;
  GError *error = NULL;

  fixture_init (&f, text);
  untouched = run_case (&f, n_items, 1000, 0, &error);
  for (guint i = 0; cases[i].code != NULL; i++)
    {
      g_autoptr (GBytes) plain = NULL, checked = NULL, failed = NULL;

      g_test_message ("%s", cases[i].code);
      clx_execution_engine_set_checked (f.engine, FALSE);
      plain = run_case (&f, n_items, i, cases[i].good, &error);
      clx_execution_engine_set_checked (f.engine, TRUE);
      checked = run_case (&f, n_items, i, cases[i].good, &error);
      g_assert_no_error (error);
      g_assert_true (g_bytes_equal (plain, checked));

      failed = run_case (&f, n_items, i, cases[i].bad, &error);
      assert_fault (&error, cases, i);
      g_assert_cmpmem (g_bytes_get_data (failed, NULL), kept_bytes,
                       g_bytes_get_data (untouched, NULL), kept_bytes);
    }
}

static void
test_memory (void)
{
  check_cases (memory_head, memory_cases, 1, 16 * sizeof (int), run_memory_case);
}

static void
test_groups (void)
{
  check_cases (group_head, group_cases, 4, 8 * sizeof (int), run_memory_case);
}

static void
test_images (void)
{
  check_cases (image_head, image_cases, 1, 8 * sizeof (float), run_image_case);
}

/* By itself, as rusticl aborts on a program whose kernels and helpers both take samplers. */
static void
test_image_helpers (void)
{
  g_auto (Fixture) f = { 0 };
  g_autoptr (ClxMemory) in = NULL;
  g_autoptr (ClxBuffer) o = NULL;
  GError *error = NULL;

  fixture_init (&f, "constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;\n"
                    "constant sampler_t bare = CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;\n"
                    "float peek (read_only image2d_t i, sampler_t s, int x)\n"
                    "{ return read_imagef (i, s, (int2) (x, 0)).x; }\n"
                    "kernel void k (global int *o, read_only image2d_t in)\n"
                    "{ *o = peek (in, edge, 9) + peek (in, bare, 4); }");
  in = make_image (&f, CLX_SIZE (2, 4));
  o = make_ints (&f, 1, 0);
  clx_execution_engine_set_checked (f.engine, TRUE);
  execute (&f, "k", CLX_SIZE (1), CLX_AUTO, CLX_ARGS (o, in), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, ":4 reads " PIXEL (4, 0, "in"));
}

static const char source[] =
    "#line 1 \"k.cl\"\n"
    "kernel void copy (global const int *from, global int *into, int shift)\n"
    "{ size_t i = get_global_id (1) * get_global_size (0) + get_global_id (0);\n"
    "  into[i] = from[i + shift]; }\n"
    "kernel void reach (global int *a, global int *b) { a[b - a] = 1; }\n"
    "kernel void one (global int *a) { a[get_global_id (0)] = 1; }\n"
    "kernel void odd (global int *a) { a[get_global_id (0)] = __builtin_popcount (7); }\n"
    "kernel void idle (void) { int own[2] = { 0 }; own[get_global_id (0)] = 1; }\n"
    "kernel void clash (global int *a) { int clxc_s = 5; a[get_global_id (0)] = clxc_s; }\n"
    "kernel void full (global int *a, local int *l) { l[0] = 6; a[get_global_id (0)] = l[0]; }\n";

static void
test_lowest_item (Fixture *f)
{
  g_autoptr (ClxBuffer) from = make_ints (f, 4096, 1), into = make_ints (f, 64 * 80, 0);
  GError *error = NULL;

  clx_execution_engine_set_checked (f->engine, TRUE);
  for (guint i = 0; i < 10; i++)
    {
      execute (f, "copy", CLX_SIZE (64, 80), CLX_AUTO, CLX_ARGS (from, into, 61), &error);
      g_assert_error (error, CLX_ERROR, CLX_ERROR_OUT_OF_RANGE);
      g_assert_cmpstr (error->message, ==,
                       "Kernel “copy”: k.cl:3 reads element 4096 of “from”, which has 4096, at "
                       "item (3, 63)");
      g_clear_error (&error);
    }

  execute (f, "idle", CLX_SIZE (3), CLX_AUTO, NULL, 0, &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, WRITES (2, "own", 2) ", at item (2)");
}

static void
test_neighbour (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 4, 0), b = make_ints (f, 4, 0);
  GError *error = NULL;

  clx_execution_engine_set_checked (f->engine, TRUE);
  execute (f, "reach", CLX_SIZE (1), CLX_AUTO, CLX_ARGS (a, b), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "k.cl:4 writes", "of “a”, which has 4");
  assert_ints (b, 0);
}

/* The analysis would refuse this launch, without a line. Its buffer has a larger allocation. */
static void
test_every_way (Fixture *f)
{
  static const char fault[] = "k.cl:5 " WRITES (1000, "a", 1000) ", at item (1000)";
  g_autoptr (ClxBuffer) a = NULL;
  g_autoptr (ClxLaunch) launch = clx_launch_new (fixture_kernel (f, "one"));
  g_autoptr (GAsyncResult) outcome = NULL;
  g_autoptr (ClxExecutionResult) result = NULL;
  g_autoptr (ClxEvent) event = NULL;
  GError *error = NULL;

  g_object_unref (make_ints (f, 1024, 0));
  a = make_ints (f, 1000, 0);
  g_object_set (f->engine, "checked", TRUE, NULL);
  clx_launch_set_global_size (launch, CLX_SIZE (1001));
  clx_launch_set_arguments (launch, CLX_ARGS (a));

  clx_execution_engine_execute_launch_async (f->engine, launch, NULL, keep_result, &outcome);
  clx_execution_engine_execute_launch_finish (f->engine, await_result (&outcome), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, fault);
  assert_ints (a, 1);

  g_assert_false (clx_execution_engine_enqueue_launch (f->engine, launch, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, fault);

  event = enqueue (f, "one", CLX_SIZE (1001), CLX_ARGS (a), NULL);
  g_assert_false (clx_event_wait (event, NULL, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, fault);

  clx_launch_set_global_size (launch, CLX_SIZE (1 << 24));
  g_assert_true (clx_execution_engine_tune (f->engine, launch, NULL, &error));

  clx_launch_set_global_size (launch, CLX_SIZE (1000));
  result = clx_execution_engine_execute_launch (f->engine, launch, NULL, &error);
  g_assert_no_error (error);

  g_object_set (f->engine, "checked", FALSE, NULL);
  execute (f, "one", CLX_SIZE (1001), CLX_AUTO, CLX_ARGS (a), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "Cannot launch");
}

static void
collect_message (const char *domain, GLogLevelFlags level, const char *message, gpointer messages)
{
  g_string_append_printf (messages, "%s\n", message);
}

static void
test_uninstrumented (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 4, 0);
  g_autoptr (GString) messages = g_string_new (NULL);
  ClxDevice *device = clx_context_get_device (f->context);
  g_autofree char *most =
      g_strdup_printf ("int[%" G_GUINT64_FORMAT "]",
                       (device->local_memory_bytes -
                        clx_kernel_get_signature (fixture_kernel (f, "full"))->local_memory_bytes) /
                           sizeof (int));
  g_autoptr (ClxLocalMemory) l = clx_local_memory_new (most, NULL);
  guint handler = g_log_set_handler ("Clx", G_LOG_LEVEL_MESSAGE, collect_message, messages);

  clx_execution_engine_set_checked (f->engine, TRUE);
  for (guint i = 0; i < 2; i++)
    g_assert_true (execute (f, "odd", CLX_SIZE (4), CLX_AUTO, CLX_ARGS (a), NULL));
  assert_ints (a, 3);
  g_assert_cmpstr (messages->str, ==,
                   "odd() runs unchecked, as “__builtin_popcount” at k.cl:6 is beyond what clexec "
                   "understands\n");

  g_assert_true (execute (f, "clash", CLX_SIZE (4), CLX_AUTO, CLX_ARGS (a), NULL));
  assert_ints (a, 5);
  g_assert_nonnull (strstr (messages->str, "clash() runs unchecked, as its instrumented copy did"));

  g_assert_true (execute (f, "full", CLX_SIZE (4), CLX_SIZE (1), CLX_ARGS (a, l), NULL));
  assert_ints (a, 6);
  g_assert_nonnull (strstr (messages->str, "full() runs unchecked, as it leaves no local memory"));
  g_log_remove_handler ("Clx", handler);
}

static void
test_switch (Fixture *f)
{
  g_autoptr (ClxBuffer) a = make_ints (f, 4, 0);
  GError *error = NULL;

  if (!g_test_subprocess ())
    {
      run_in_subprocess ((const char *[]){ "CLX_DEBUG=check", NULL }, 1);
      return;
    }

  execute (f, "one", CLX_SIZE (5), CLX_AUTO, CLX_ARGS (a), &error);
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "k.cl:5 writes element 4");
}

static void
assert_range (const ClxObservedRange *range, guint axis, int lowest, int highest)
{
  g_assert_cmpint (range->lowest[axis], ==, lowest);
  g_assert_cmpint (range->highest[axis], ==, highest);
}

static void
test_observing (void)
{
  g_auto (Fixture) f = { 0 };
  g_autoptr (ClxLaunch) launch = NULL;
  g_autoptr (ClxBuffer) a = NULL;
  g_autoptr (ClxMemory) in = NULL;
  ClxLogArgument observed[2];
  GError *error = NULL;

  fixture_init (&f, "kernel void k (global int *a, read_only image2d_t in)\n"
                    "{ int i = get_global_id (0);\n"
                    "  a[i + 4] = vload2 (0, a + i).y + read_imagef (in, (int2) (i, 1)).x; }");
  a = make_ints (&f, 8, 0);
  in = make_image (&f, CLX_SIZE (2, 4));
  launch = clx_launch_new (fixture_kernel (&f, "k"));
  clx_launch_set_global_size (launch, CLX_SIZE (2));
  clx_launch_set_offset (launch, CLX_SIZE (1));
  clx_launch_set_arguments (launch, CLX_ARGS (a, in));

  g_assert_true (clx_execution_engine_observe (f.engine, launch, observed, &error));
  assert_range (&observed[0].read, 0, 4, 15);
  assert_range (&observed[0].written, 0, 20, 27);
  assert_range (&observed[1].read, 0, 1, 2);
  assert_range (&observed[1].read, 1, 1, 1);
  assert_range (&observed[1].written, 0, G_MAXINT32, G_MININT32);

  clx_launch_set_offset (launch, CLX_SIZE (3));
  g_assert_false (clx_execution_engine_observe (f.engine, launch, observed, &error));
  assert_refused (&error, CLX_ERROR_OUT_OF_RANGE, "at item (4)");
  assert_range (&observed[0].written, 0, 28, 35);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/checked/names-overruns-of-memory", test_memory);
  g_test_add_func ("/checked/names-overruns-of-images", test_images);
  g_test_add_func ("/checked/follows-images-into-helpers", test_image_helpers);
  g_test_add_func ("/checked/keeps-groups-together", test_groups);
  g_test_add_func ("/checked/observes-ranges", test_observing);
  fixture_add_test ("/checked/names-the-lowest-item", source, test_lowest_item);
  fixture_add_test ("/checked/sees-an-overrun-into-a-neighbour", source, test_neighbour);
  fixture_add_test ("/checked/fails-every-kind-of-launch", source, test_every_way);
  fixture_add_test ("/checked/runs-what-it-cannot-instrument", source, test_uninstrumented);
  fixture_add_test ("/checked/follows-the-environment", source, test_switch);
  return g_test_run ();
}
