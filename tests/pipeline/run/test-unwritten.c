#include "clexec/pipeline/clx-pipeline-private.h"
#include "workbench.h"

#define N 6
#define WORDS(...) ((const guint32[]){ __VA_ARGS__ })

static const char source[] =
    "#define KERNEL(name) kernel void name (global const uint *a, global uint *b, int k)\n"
    "#define ID int i = get_global_id (0)\n"
    "KERNEL (copy) { ID; b[i] = a[i]; }\n"
    "KERNEL (copy_at) { ID; b[k + i] = a[k + i]; }\n"
    "KERNEL (copy_below) { ID; if (i < k) b[i] = a[i]; }\n"
    "KERNEL (copy_inner) { ID; if (i > 0 && i < k - 1) b[i] = a[i] + 10; }\n"
    "KERNEL (copy_odd) { ID; if (a[i] & 1) b[i] = a[i]; }\n"
    "KERNEL (alternate) { ID; b[2 * i + k] = a[i]; }\n"
    "KERNEL (choose) { ID; if (a[i] & 1) b[i] = 1; else b[i] = 2; }\n"
    "KERNEL (add) { ID; b[i] += a[i]; }\n"
    "KERNEL (twice) { ID; b[i] = a[i]; b[i] += a[i]; }\n"
    "KERNEL (count) { atomic_inc (&b[a[get_global_id (0)] % 2]); }\n"
    "KERNEL (scatter) { ID; b[k - a[i]] = a[i]; }\n"
    "KERNEL (ignore) {}\n"
    "KERNEL (hide) { ID; ((global uint *) ((size_t) b + 4 * i))[0] = a[i]; }\n"
    "KERNEL (flip) { ID; b[i] = a[k - 1 - i]; }\n"
    "KERNEL (backwards) { ID; b[k - 1 - i] = a[k - 1 - i] + 1; }\n"
    "KERNEL (pairs) { ID; uint t = a[2 * i]; b[2 * i] = a[2 * i + 1]; b[2 * i + 1] = t; }\n"
    "KERNEL (fetch) { ID; b[i] = a[k + i]; }\n"
    "KERNEL (rows) { ID; uint sum = 0; for (int j = 0; j < k; j++) sum += a[i * k + j];\n"
    "  for (int j = 0; j < k; j++) b[i * k + j] = sum; }\n"
    "KERNEL (columns) { ID; uint sum = 0; for (int j = 0; j < 2; j++) sum += a[j * k + i];\n"
    "  for (int j = 0; j < 2; j++) b[j * k + i] = sum; }\n"
    "KERNEL (strides) { for (int i = get_global_id (0); i < k; i += get_global_size (0))\n"
    "  b[i] = a[i]; }\n"
    "KERNEL (sums) { ID; b[i] = 0; for (int j = 0; j <= i; j++) b[i] += a[j]; }\n"
    "KERNEL (vectors) { ID; vstore3 (vload3 (i, a).zyx, i, b); }\n"
    "KERNEL (groups) { if (get_local_id (0) == 0) b[get_group_id (0)] = a[get_global_id (0)]; }\n"
    "KERNEL (gather) { ID; b[i] = a[a[i] % k]; }\n"
    "KERNEL (transpose) { ID, y = get_global_id (1); b[y * k + i] = a[i * k + y]; }\n"
    "KERNEL (copy_but_ends) { ID; if (i == 0 || i == k - 1) return; b[i] = a[i]; }\n"
    "KERNEL (copy_ends) { ID; if (i == 0 || i == k - 1) b[i] = a[i]; }\n"
    "KERNEL (copy_even) { ID; if (i % 2 == 0) b[i] = a[i]; }\n"
    "KERNEL (copy_but_one) { ID; if (i != k / 2) b[i] = a[i]; }\n"
    "KERNEL (stride_odd) { for (int i = get_global_id (0); i < k; i += get_global_size (0))\n"
    "  if (a[i] & 1) b[i] = a[i]; }\n"
    "KERNEL (until_large) { ID; for (int j = 3 * i; j < 3 * i + 3; j++)\n"
    "  { if (a[j] > 4) break; b[j] = a[j]; } }\n"
    "KERNEL (find) { ID; for (int j = 0; j < k; j++) if (a[j] == 2 * i) { b[i] = j; return; } }\n"
    "KERNEL (find_or_not) { ID; for (int j = 0; j < k; j++) if (a[j] == 2 * i)\n"
    "  { b[i] = j; return; } b[i] = 9; }\n"
    "KERNEL (choose_if_odd) { ID; if (a[i] & 1) { if (a[i] > 2) b[i] = 1; else b[i] = 2; } }\n"
    "KERNEL (cases) { ID; switch (a[i]) { case 1: b[i] = 7; break; default: b[i] = 8; } }\n"
    "KERNEL (runs) { ID; for (int j = a[2 * i] - 1; j < a[2 * i + 1]; j++) b[j] = i; }\n"
    "KERNEL (keep_large) { ID; if (a[i] > 4) { b[a[i] - 5] = 1; b[a[i] - 5] = a[i]; } }\n"
    "kernel void peek (global uint *a, global uint *b, int k) { ID; b[i] = a[i] + k; }\n"
    "kernel void plane (global const uint *a, global uint *b, int w, int h)\n"
    "{ ID, y = get_global_id (1); if (i < w && y < h) b[y * w + i] = a[y * w + i]; }\n"
    "typedef struct { uint n; } Box;\n"
    "kernel void box (global const uint *a, global Box *b, int k) { ID; b[i].n += a[i]; }\n"
    "kernel void unbox (global const Box *a, global uint *b, int k) { ID; b[i] = a[i].n; }\n"
    "kernel void paint (global const uint *a, write_only image2d_t b, int k)\n"
    "{ ID, y = get_global_id (1) + k; write_imageui (b, (int2) (i, y), a[3 * y + i]); }\n";

#define RUN(kernel, size, a, b, k)                                                                 \
  "{'kernel': '" kernel "', 'size': '" size "', 'args': ['" a "', '" b "', " k "]}"
#define ALL(kernel, a, b) RUN (kernel, "n", a, b, "'n'")
#define LOOP(repeat, body) "{'repeat': " repeat ", 'stages': [" body "]}"
#define SWAP(repeat, a, b, body)                                                                   \
  "{'repeat': " repeat ", 'swap': ['" a "', '" b "'], 'stages': [" body "]}"
#define PLANE(size) "{'kernel': 'plane', 'size': '" size "', 'args': ['x', 'y', 3, 2]}"

/* The stages take x, which counts from 1, and give y. The input "zero" is 0, and "three" is 3. */
typedef struct
{
  const char *name;
  const char *stages;
  const guint32 *expected;
  gsize n_fills;       /* in the plan without fusion */
  const char *warning; /* a part of the only one, or NULL */
  gsize n_saved;       /* fills that fusion does without */
} Case;

static const Case cases[] = {
  { "read/histogram", ALL ("count", "x", "y"), WORDS (3, 3, 0, 0, 0, 0), 1,
    "Stage “count”: it reads “y” before any stage has written it" },
  { "read/addition", ALL ("add", "x", "y"), WORDS (1, 2, 3, 4, 5, 6), 1, "reads “y” before" },
  { "read/addition-in-a-register", ALL ("add", "x", "t") "," ALL ("copy", "t", "y"),
    WORDS (1, 2, 3, 4, 5, 6), 1, "reads “t” before", 1 },
  { "read/struct-in-a-register", ALL ("box", "x", "t") "," ALL ("unbox", "t", "y"),
    WORDS (1, 2, 3, 4, 5, 6), 1, "reads “t” before", 1 },
  { "read/never-written", RUN ("peek", "n", "t", "u", "7") "," ALL ("copy", "u", "y"),
    WORDS (7, 7, 7, 7, 7, 7), 1, "Stage “peek”: it reads “t” before" },
  { "read/own-write", ALL ("twice", "x", "y"), WORDS (2, 4, 6, 8, 10, 12) },
  { "read/own-sum", ALL ("sums", "x", "y"), WORDS (1, 3, 6, 10, 15, 21) },
  { "read/after-a-fill", "{'fill': 'y', 'value': 1}," ALL ("add", "x", "y"),
    WORDS (2, 3, 4, 5, 6, 7) },
  { "read/hidden", ALL ("hide", "x", "y"), WORDS (1, 2, 3, 4, 5, 6), 1, "may be a read" },
  { "read/hidden-but-stated",
    "{'kernel': 'hide', 'size': 'n', 'args': ['x', {'buffer': 'y', 'access': 'write'}, 0]}",
    WORDS (1, 2, 3, 4, 5, 6) },
  { "read/despite-what-is-stated",
    "{'kernel': 'add', 'size': 'n', 'args': ['x', {'buffer': 'y', 'access': 'write'}, 0]}",
    WORDS (1, 2, 3, 4, 5, 6), 1, "reads “y” before" },

  { "part/whole", PLANE ("4, 4"), WORDS (1, 2, 3, 4, 5, 6) },
  { "part/crossed-range", PLANE ("2, 3"), WORDS (1, 2, 0, 4, 5, 0), 1,
    "Stage “plane”: it leaves a part of “y” unwritten" },
  { "part/short-range", RUN ("copy", "4", "x", "y", "0"), WORDS (1, 2, 3, 4, 0, 0), 1, "leaves" },
  { "part/empty-range", RUN ("copy", "0", "x", "y", "0"), WORDS (0, 0, 0, 0, 0, 0), 1, "leaves" },
  { "part/guard", RUN ("copy_below", "n", "x", "t", "2") "," ALL ("copy", "t", "y"),
    WORDS (1, 2, 0, 0, 0, 0), 1, "leaves a part of “t”", 1 },
  { "part/condition", ALL ("copy_odd", "x", "y"), WORDS (1, 0, 3, 0, 5, 0), 1, "may leave" },
  { "part/condition-in-a-map", "{'map': 'if (x > 4) y = x'}", WORDS (0, 0, 0, 0, 5, 6), 1,
    "may leave" },
  { "part/compaction", ALL ("keep_large", "x", "y"), WORDS (5, 6, 0, 0, 0, 0), 1, "may leave" },
  { "part/condition-on-the-id", ALL ("copy_even", "x", "y"), WORDS (1, 0, 3, 0, 5, 0), 1,
    "leaves" },
  { "part/condition-on-one-id", ALL ("copy_but_one", "x", "y"), WORDS (1, 2, 3, 0, 5, 6), 1,
    "leaves" },
  { "part/condition-in-a-loop", RUN ("stride_odd", "4", "x", "y", "'n'"), WORDS (1, 0, 3, 0, 5, 0),
    1, "may leave" },
  { "part/break", RUN ("until_large", "2", "x", "y", "0"), WORDS (1, 2, 3, 4, 0, 0), 1,
    "may leave" },
  { "part/search", ALL ("find", "x", "y"), WORDS (0, 1, 3, 5, 0, 0), 1, "may leave" },
  { "part/search-with-a-default", ALL ("find_or_not", "x", "y"), WORDS (9, 1, 3, 5, 9, 9) },
  { "part/branches-under-a-condition", ALL ("choose_if_odd", "x", "y"), WORDS (2, 0, 1, 0, 1, 0), 1,
    "may leave" },
  { "part/all-cases", ALL ("cases", "x", "y"), WORDS (7, 8, 8, 8, 8, 8) },
  { "part/runs-from-data", RUN ("runs", "3", "x", "y", "0"), WORDS (0, 0, 1, 1, 2, 2) },
  { "part/border", ALL ("copy_but_ends", "x", "y"), WORDS (0, 2, 3, 4, 5, 0), 1, "leaves" },
  { "part/border-by-itself", ALL ("copy_but_ends", "x", "y") "," ALL ("copy_ends", "x", "y"),
    WORDS (1, 2, 3, 4, 5, 6) },
  { "part/both-branches", ALL ("choose", "x", "y"), WORDS (1, 2, 1, 2, 1, 2) },
  { "part/stride", RUN ("alternate", "3", "x", "y", "0"), WORDS (1, 0, 2, 0, 3, 0), 1, "leaves" },
  { "part/two-strides",
    RUN ("alternate", "3", "x", "y", "0") "," RUN ("alternate", "3", "x", "y", "1"),
    WORDS (1, 1, 2, 2, 3, 3) },
  { "part/two-halves", RUN ("copy_at", "3", "x", "y", "3") "," RUN ("copy_at", "3", "x", "y", "0"),
    WORDS (1, 2, 3, 4, 5, 6) },
  { "part/two-that-overlap",
    RUN ("copy_at", "4", "x", "y", "0") "," RUN ("copy_at", "4", "x", "y", "1"),
    WORDS (1, 2, 3, 4, 5, 0), 1, "Stage “copy_at#2”: it leaves" },
  { "part/read-between-the-halves",
    RUN ("copy_at", "3", "x", "t", "0") "," ALL ("flip", "t", "y") "," RUN ("copy_at", "3", "x",
                                                                            "t", "3"),
    WORDS (0, 0, 0, 3, 2, 1), 1, "leaves a part of “t”" },
  { "part/second-half-from-the-first",
    RUN ("copy_at", "3", "x", "y", "3") "," RUN ("fetch", "3", "y", "y", "3"),
    WORDS (4, 5, 6, 4, 5, 6) },
  { "part/rows", RUN ("rows", "2", "x", "y", "3"), WORDS (6, 6, 6, 15, 15, 15) },
  { "part/too-few-rows", RUN ("rows", "2", "x", "y", "2"), WORDS (3, 3, 7, 7, 0, 0), 1, "leaves" },
  { "part/grid-stride", RUN ("strides", "4", "x", "y", "'n'"), WORDS (1, 2, 3, 4, 5, 6) },
  { "part/vectors", RUN ("vectors", "2", "x", "y", "0"), WORDS (3, 2, 1, 6, 5, 4) },
  { "part/too-few-groups", "{'kernel': 'groups', 'size': 6, 'local': 2, 'args': ['x', 'y', 0]}",
    WORDS (1, 3, 5, 0, 0, 0), 1, "leaves" },
  { "part/guard-by-an-input", RUN ("copy_below", "n", "x", "y", "'2 * three'"),
    WORDS (1, 2, 3, 4, 5, 6) },
  { "part/scatter", ALL ("scatter", "x", "y"), WORDS (6, 5, 4, 3, 2, 1) },
  { "part/short-scatter", RUN ("scatter", "2", "x", "y", "6"), WORDS (0, 0, 0, 0, 2, 1), 1,
    "leaves" },
  { "part/never-read", RUN ("copy", "2", "x", "t", "0") "," ALL ("copy", "x", "y"),
    WORDS (1, 2, 3, 4, 5, 6) },
  { "part/ignored", ALL ("copy", "x", "t") "," ALL ("ignore", "t", "y"), WORDS (0, 0, 0, 0, 0, 0),
    1, "Stage “ignore”: it leaves" },
  { "part/copied", RUN ("copy", "1", "x", "t", "0") ", {'copy': 't', 'into': 'y'}",
    WORDS (1, 0, 0, 0, 0, 0), 1, "leaves a part of “t”" },
  { "part/reduced",
    RUN ("copy", "3", "x", "t", "0") ", {'reduce': 'sum', 'from': 't', 'into': 'one'},"
                                     "{'map': 'y = one'}",
    WORDS (6, 6, 6, 6, 6, 6), 1, "leaves a part of “t”" },
  { "part/image", RUN ("paint", "2, 2", "x", "picture", "0") ", {'copy': 'picture', 'into': 'y'}",
    WORDS (1, 2, 0, 4, 5, 0), 1, "leaves a part of “picture”" },
  { "part/image-by-rows",
    RUN ("paint", "3, 1", "x", "picture", "0") "," RUN ("paint", "3, 1", "x", "picture",
                                                        "1") ", {'copy': 'picture', 'into': 'y'}",
    WORDS (1, 2, 3, 4, 5, 6) },

  { "loop/sum", LOOP ("3", ALL ("add", "x", "t") "," ALL ("copy", "t", "y")),
    WORDS (3, 6, 9, 12, 15, 18), 1, "reads “t” before" },
  { "loop/nested-sum", LOOP ("2", LOOP ("'three'", ALL ("add", "x", "y"))),
    WORDS (6, 12, 18, 24, 30, 36), 1, "reads “y” before" },
  { "loop/flag",
    "{'repeat': 3, 'while': 'one', 'stages': [{'map': 'x = x + 1'}," RUN (
        "copy_below", "1", "x", "one", "0") "]}, {'map': 'y = x'}",
    WORDS (2, 3, 4, 5, 6, 7), 1, "leaves a part of “one”" },
  { "loop/swap", SWAP ("'three'", "x", "t", ALL ("flip", "x", "t")) "," ALL ("copy", "x", "y"),
    WORDS (6, 5, 4, 3, 2, 1) },
  { "loop/swap-without-the-border",
    SWAP ("3", "x", "t", ALL ("copy_inner", "x", "t")) "," ALL ("copy", "x", "y"),
    WORDS (0, 32, 33, 34, 35, 0), 1, "Stage “copy_inner”: it leaves a part of “t”" },
  { "loop/swap-into-an-addition",
    ALL ("copy", "x", "y") "," SWAP ("2", "y", "t", ALL ("add", "x", "y")),
    WORDS (2, 4, 6, 8, 10, 12), 1, "leaves a part of “y”" },
  { "loop/swap-that-ends-early", SWAP ("'three - 2'", "y", "t", ALL ("copy", "x", "y")),
    WORDS (0, 0, 0, 0, 0, 0), 1 },
  { "loop/no-rounds", LOOP ("0", ALL ("copy", "x", "y")) "," ALL ("add", "x", "y"),
    WORDS (1, 2, 3, 4, 5, 6), 1, "reads “y” before" },
  { "loop/no-rounds-this-time", LOOP ("'zero'", ALL ("copy", "x", "y")) "," ALL ("add", "x", "y"),
    WORDS (1, 2, 3, 4, 5, 6), 1 },
  { "loop/one-half-skipped",
    LOOP ("'zero'", RUN ("copy_at", "3", "x", "y", "0")) "," LOOP (
        "'three'", RUN ("copy_at", "3", "x", "y", "3")),
    WORDS (0, 0, 0, 4, 5, 6), 1 },
  { "loop/some-rounds",
    LOOP ("'three'", ALL ("copy", "x", "t")) "," ALL ("flip", "t", "u") "," ALL ("flip", "t", "y"),
    WORDS (6, 5, 4, 3, 2, 1) },

  { "alias/flip", ALL ("flip", "x", "x") ", {'fill': 'y', 'value': 0}", WORDS (0, 0, 0, 0, 0, 0), 0,
    "Stage “flip”: it has “x” both as" },
  { "alias/gather", ALL ("gather", "x", "x") ", {'fill': 'y', 'value': 0}",
    WORDS (0, 0, 0, 0, 0, 0), 0, "may read what others write" },
  { "alias/shift", RUN ("fetch", "5", "x", "x", "1") ", {'fill': 'y', 'value': 0}",
    WORDS (0, 0, 0, 0, 0, 0), 0, "may read what others write" },
  { "alias/transposition", RUN ("transpose", "2, 2", "x", "x", "2") ", {'fill': 'y', 'value': 0}",
    WORDS (0, 0, 0, 0, 0, 0), 0, "may read what others write" },
  { "alias/own-row", RUN ("rows", "2", "x", "x", "3") "," ALL ("copy", "x", "y"),
    WORDS (6, 6, 6, 15, 15, 15) },
  { "alias/own-row-of-any-length",
    RUN ("rows", "2", "x", "x", "'three'") "," ALL ("copy", "x", "y"),
    WORDS (6, 6, 6, 15, 15, 15) },
  { "alias/own-column", RUN ("columns", "3", "x", "x", "3") "," ALL ("copy", "x", "y"),
    WORDS (5, 7, 9, 5, 7, 9) },
  { "alias/own-element", ALL ("copy", "x", "x") "," ALL ("copy", "x", "y"),
    WORDS (1, 2, 3, 4, 5, 6) },
  { "alias/same-element", ALL ("backwards", "x", "x") "," ALL ("copy", "x", "y"),
    WORDS (2, 3, 4, 5, 6, 7) },
  { "alias/own-pair", RUN ("pairs", "3", "x", "x", "0") "," ALL ("copy", "x", "y"),
    WORDS (2, 1, 4, 3, 6, 5) },
  { "alias/one-item", RUN ("flip", "1", "x", "x", "1") "," ALL ("copy", "x", "y"),
    WORDS (1, 2, 3, 4, 5, 6) },
};

static ClxPipeline *
load_stages (const char *stages)
{
  g_autofree char *members = g_strdup_printf (
      "'sources': ['unwritten.cl'], 'inputs': {'x': 'uint[n]', 'zero': 'int', 'three': 'int'},"
      "'defaults': {'zero': 0, 'three': 3}, 'buffers': {'t': 'uint[n]', 'u': 'uint[n]',"
      "'y': 'uint[n]', 'one': 'uint', 'picture': 'image<uint>[2, 3]'}, 'outputs': ['y'],"
      "'stages': [%s]",
      stages);

  return load (members);
}

/* Leaves ones in every bit of the memory that the next run takes from the pool. */
static void
soil_pool (void)
{
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < 16; i++)
    {
      ClxMemory *memory =
          i < 2 ? CLX_MEMORY (clx_image_new (context, "uint", CLX_SIZE (2, 3), 0, NULL))
                : CLX_MEMORY (clx_buffer_new (context, "uint", CLX_SIZE (i < 6 ? 1 : N), NULL));

      g_ptr_array_add (held, memory);
      g_object_unref (clx_memory_fill (memory, CLX_VALUE (G_MAXUINT32), NULL, NULL));
    }

  g_assert_true (clx_context_synchronize (context, NULL, NULL));
}

/* Asserts that none is inside a loop. */
static guint
count_fills (ClxPipeline *pipeline, GHashTable *table)
{
  ClxPipelineState *state = clx_pipeline_get_state (pipeline);
  g_autoptr (ClxInputs) inputs =
      clx_inputs_bind (state->graph, table, clx_pipeline_get_mode (pipeline), NULL);
  ClxPlanExecutor *executor = clx_plan_cache_take (state->plans, inputs, NULL);
  const ClxPlan *plan = clx_plan_executor_get_plan (executor);
  guint n_fills = 0;

  for (guint i = 0, next = 0; i < plan->steps->len; i++)
    {
      const ClxStep *step = clx_plan_get_step (plan, i);

      if (step->kind == CLX_STEP_FILL && step->stage == CLX_NONE)
        {
          g_assert_cmpuint (i, ==, next);
          n_fills++;
        }
      next = MAX (next, step->end);
    }

  clx_plan_cache_give_back (state->plans, executor);
  return n_fills;
}

static void
assert_warning (ClxPipeline *pipeline, GHashTable *inputs, const char *part)
{
  g_autoptr (ClxExplanation) explanation = clx_pipeline_explain (pipeline, inputs, NULL, NULL);
  const char *const *warnings = clx_explanation_get_warnings (explanation);

  if (part == NULL)
    g_assert_cmpstr (warnings[0], ==, NULL);
  else if (warnings[0] == NULL || strstr (warnings[0], part) == NULL)
    g_error ("“%s” lacks “%s”", warnings[0], part);
  else
    g_assert_cmpstr (warnings[1], ==, NULL);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (ClxPipeline) pipeline = load_stages (self->stages);
  g_autoptr (ClxArray) x = count_from (1, N);
  g_autoptr (GHashTable) inputs = INPUT_X (x);

  for (guint fusion = FALSE; fusion <= TRUE; fusion++)
    {
      g_autoptr (ClxPipelineResult) result = NULL;
      g_autoptr (GBytes) y = NULL;

      clx_pipeline_set_fusion (pipeline, (gboolean) fusion);
      soil_pool ();
      result = execute (pipeline, g_hash_table_ref (inputs));
      y = read_output (result, "y");
      g_assert_cmpmem (g_bytes_get_data (y, NULL), g_bytes_get_size (y), self->expected,
                       N * sizeof (guint32));
      g_assert_cmpuint (count_fills (pipeline, inputs), ==, self->n_fills - fusion * self->n_saved);
      assert_warning (pipeline, inputs, self->warning);
    }
}

static void
test_inputs_that_are_one (void)
{
  g_autoptr (ClxPipeline) pipeline =
      load ("'sources': ['unwritten.cl'], 'inputs': {'x': 'uint[n]', 'y': 'uint[n]'},"
            "'outputs': [], 'stages': [" ALL ("copy", "x", "y") "," ALL ("flip", "x", "y") "]");
  g_autoptr (ClxArray) array = count_from (1, N);
  g_autoptr (ClxBuffer) x = upload (array);
  g_autoptr (GHashTable) apart = clx_inputs_new ("x", CLX_VALUE (x), "y", CLX_VALUE (array), NULL);
  g_autoptr (GHashTable) one = clx_inputs_new ("x", CLX_VALUE (x), "y", CLX_VALUE (x), NULL);

  assert_warning (pipeline, apart, NULL);
  assert_warning (pipeline, one, "Stage “flip”: it has the memory that “x” and “y” share both as");
}

int
main (int argc, char **argv)
{
  workbench_init (&argc, &argv);
  g_object_unref (write_file ("unwritten.cl", source));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/pipeline/unwritten/", cases[i].name, NULL);

      /* Those with a warning have races, which Oclgrind would report. */
      if (!fixture_is_simulated () || !g_str_has_prefix (cases[i].name, "alias/") ||
          cases[i].warning == NULL)
        g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/pipeline/unwritten/alias/inputs-that-are-one", test_inputs_that_are_one);
  return workbench_run ();
}
