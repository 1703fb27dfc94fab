/* Runs a scalar and a wide copy of each kernel over the inner items of a grid, and compares bits.
 */

#include "clexec/source/analyse/clx-evaluator-private.h"
#include "clexec/source/vectorise/clx-widen-private.h"
#include "clx-fixture.h"
#include "fixture.h"

#include <math.h>

#define WIDTH 64
#define HEIGHT 12
#define SLOT_BYTES (WIDTH * HEIGHT * 64)

static const ClxInterval inner[3] = { { 16, 47 }, { 4, 7 } };

/* Kernels that are built and run together. Each buffer has a slot in one block of memory. */
typedef struct
{
  GString *source;
  GString *calls;
  GPtrArray *labels; /* for each slot */
  GArray *types;
  guint n_kernels;
  gboolean avoids_masks;
} Batch;

/* The objects that lie ahead of an item's own are said to be missing for some items. */
static ClxLanesAddress
format_address (const ClxAccessEntry *access, gpointer evaluator)
{
  g_autoptr (GString) text = g_string_new (NULL);
  ClxBounds bounds;

  if (!clx_evaluator_enter (evaluator, access->loop))
    return (ClxLanesAddress){ 0 };

  bounds = clx_evaluator_get_bounds (evaluator, access->index[0]);
  if (!clx_interval_is_point (bounds.rest) || bounds.factors[0] != (gint64) access->size_bytes)
    return (ClxLanesAddress){ 0 };

  g_string_printf (text, "clx_memory + %u + %d + %d * (int) clx_it.id0 + %d * (int) clx_it.id1",
                   access->parameter * SLOT_BYTES, (int) bounds.rest.low, (int) bounds.factors[0],
                   (int) bounds.factors[1]);
  for (const ClxLoop *loop = access->loop; loop != NULL; loop = loop->outer)
    g_string_append_printf (text, " + %d * clx_rounds[%u]",
                            (int) bounds.factors[CLX_AXIS_ROUND + loop->depth], loop->number);

  return (ClxLanesAddress){ g_strdup (text->str), "global", bounds.rest.low <= 0 };
}

static int
settle (const ClxNote *note, gpointer evaluator)
{
  ClxInterval truth;

  if (!clx_evaluator_enter (evaluator, note->guard_loop))
    return -1;

  truth = clx_evaluator_get_range (evaluator, note->guard);
  return truth.low == truth.high ? (int) truth.low : -1;
}

/* Integers are the grid's sizes, but for a radius of 2. */
static int
get_integer (const ClxSymbol *parameter)
{
  return clx_token_is (parameter->name, "radius")   ? 2
         : clx_token_is (parameter->name, "height") ? HEIGHT
                                                    : WIDTH;
}

static void
append_call (Batch *batch, const ClxKernelModel *model, const char *name, guint n_lanes,
             guint64 removed)
{
  g_string_append_printf (batch->source,
                          "for (it.id1 = %d; it.id1 <= %d; it.id1++)\n"
                          "  for (it.id0 = %d; it.id0 <= %d; it.id0 += %u) %s (it, memory",
                          (int) inner[1].low, (int) inner[1].high, (int) inner[0].low,
                          (int) inner[0].high, n_lanes, name);

  for (guint i = 0; i < model->n_parameters; i++)
    if (removed >> i & 1)
      g_string_append (batch->source, ", 0");
    else if (model->parameters[i]->kind == CLX_PARAMETER_KIND_BUFFER)
      g_string_append_printf (batch->source, ", (global void *) (memory + %u)", i * SLOT_BYTES);
    else if (clx_type_is_float (model->pointers[i].symbol->type))
      g_string_append_printf (batch->source, ", scale * %u.3f", i);
    else
      g_string_append_printf (batch->source, ", %d", get_integer (model->pointers[i].symbol));

  g_string_append (batch->source, ");\n");
}

static guint64
find_removable (const ClxKernelModel *model, ClxEvaluator *evaluator)
{
  guint64 removed = 0;

  for (guint i = 0; i < model->n_parameters; i++)
    removed |= (guint64) (model->pointers[i].accesses->len > 0 && !model->pointers[i].is_tested &&
                          model->pointers[i].held == NULL)
               << i;

  for (guint i = 0; i < model->accesses->len; i++)
    {
      const ClxAccessEntry *access = model->accesses->pdata[i];
      g_autofree char *address = format_address (access, evaluator).text;

      removed &= ~((guint64) (address == NULL) << access->parameter);
    }

  return removed;
}

static gboolean
can_run (const Analysed *kernel, const ClxLaunchShape *shape)
{
  const ClxKernelModel *model = kernel->facts->model;

  for (guint i = 0; model->obstacle == NULL && i < model->n_parameters; i++)
    {
      const ClxParameter *parameter = model->parameters[i];
      ClxFootprint footprint = { TRUE };

      if (parameter->kind == CLX_PARAMETER_KIND_BUFFER)
        footprint = clx_find_footprint (kernel->facts, shape, i);
      else if (parameter->kind != CLX_PARAMETER_KIND_VALUE)
        return FALSE;

      if (parameter->type.width == 0 || parameter->is_constant || !footprint.is_understood ||
          MAX (footprint.read.last[0], footprint.written.last[0]) >= SLOT_BYTES ||
          MIN (footprint.read.first[0], footprint.written.first[0]) < 0)
        return FALSE;
    }

  return model->obstacle == NULL;
}

/* Returns the number of lanes. A kernel from @is_foreign text is left out unless it is sure to keep
 * to its slots. */
static guint
batch_add (Batch *batch, const char *text, const char *name, gboolean is_foreign)
{
  g_autoptr (Analysed) kernel = analyse (text, name);
  const ClxKernelModel *model = kernel->facts->model;
  g_autoptr (GPtrArray) copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_function_copy_free);
  g_autofree char *wide = g_strdup_printf ("clx_wide%u", batch->n_kernels);
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS] = { 0 };
  ClxLaunchShape shape = { { WIDTH, HEIGHT, 1 }, .amounts = amounts };
  ClxLaunchShape part = { { 32, 4, 1 }, { inner[0].low, inner[1].low }, .amounts = amounts };
  ClxRewriter rewriter = { batch->source, kernel->unit, batch->n_kernels, TRUE };
  gboolean all[64], none[64] = { 0 };
  g_autoptr (ClxEvaluator) evaluator = NULL;
  ClxWideningRequest request = { model,
                                 &rewriter,
                                 wide,
                                 0,
                                 16,
                                 1,
                                 0,
                                 ", global char *clx_memory",
                                 ", clx_memory",
                                 all,
                                 strstr (text, "is_unrolled") != NULL ? all : none,
                                 format_address,
                                 settle };
  ClxFunctionCopy *scalar;
  guint n_lanes;

  if (model->obstacle != NULL)
    return 0;

  for (guint i = 0; i < G_N_ELEMENTS (all); i++)
    all[i] = TRUE;
  for (guint i = 0; i < model->n_parameters; i++)
    {
      const ClxSymbol *symbol = model->pointers[i].symbol;
      gint64 value = clx_type_is_reference (symbol->type) ? SLOT_BYTES : get_integer (symbol);

      amounts[i] = (ClxAmount){ !clx_type_is_float (symbol->type), { value, value, value, value } };
    }

  if (is_foreign && (!can_run (kernel, &shape) || !can_run (kernel, &part)))
    return 0;

  request.data = request.evaluator = evaluator = clx_evaluator_new (model, &shape);
  clx_evaluator_set_items (evaluator, inner);
  request.avoids_masks = batch->avoids_masks;
  request.removed = find_removable (model, evaluator);
  n_lanes = clx_widen_stage (&request, copies);
  g_assert_cmpint (n_lanes > 0, ==, copies->len > 0);
  if (n_lanes == 0)
    return 0;

  scalar = clx_function_copy_new (model, model->function);
  scalar->name = g_strdup_printf ("clx_scalar%u", batch->n_kernels);
  scalar->extras = g_strdup (request.extra_parameters);
  g_ptr_array_add (copies, scalar);
  clx_rewriter_append_program (&rewriter, copies);

  g_string_append_printf (
      batch->source,
      "__attribute__ ((noinline)) void run%u (global char *memory, int is_wide, "
      "float scale) {\nclx_item it = { 0, 0, 0, %d, %d, 1, 1, 1, 1 };\n"
      "if (is_wide)\n",
      batch->n_kernels, WIDTH, HEIGHT);
  append_call (batch, model, wide, n_lanes, request.removed);
  g_string_append (batch->source, "else\n");
  append_call (batch, model, scalar->name, 1, 0);
  g_string_append (batch->source, "}\n");
  g_string_append_printf (batch->calls, "run%u (memory + %u, is_wide, scale);\n",
                          batch->n_kernels++, batch->types->len * SLOT_BYTES);

  for (guint i = 0; i < model->n_parameters; i++)
    {
      g_array_append_val (batch->types, model->parameters[i]->type);
      g_ptr_array_add (batch->labels, g_strdup (is_foreign ? name : text));
    }

  return n_lanes;
}

static Batch
batch_new (void)
{
  Batch batch = { g_string_new (NULL), g_string_new (NULL), g_ptr_array_new_with_free_func (g_free),
                  g_array_new (FALSE, FALSE, sizeof (ClxElementType)) };

  clx_rewrite_append_prelude (batch.source, "uint", TRUE);
  return batch;
}

static void
fill (guint8 *slot, ClxElementType type, GRand *random)
{
  static const float special[] = { 0, 1, -1, 0.5f, 255, 255.5f, 256, 1e10f, -1e10f, INFINITY, NAN };

  for (guint i = 0; i < SLOT_BYTES / 4; i++)
    {
      guint32 bits = g_rand_int (random);
      float number = bits % 16 == 0 ? special[bits / 16 % G_N_ELEMENTS (special)]
                                    : g_rand_double_range (random, -1, 2) * (bits & 16 ? 1 : 200);

      memcpy (slot + 4 * i, type.scalar == CLX_SCALAR_FLOAT ? (gpointer) &number : &bits, 4);
    }
}

static void
compare (const guint8 *scalar, const guint8 *wide, ClxElementType type, const char *label)
{
  gsize size_bytes = clx_scalar_get_size (type.scalar);

  for (gsize i = 0; i < SLOT_BYTES; i += size_bytes)
    {
      union
      {
        guint64 bits;
        float single;
        double twice;
      } a = { 0 }, b = { 0 };

      memcpy (&a, scalar + i, size_bytes);
      memcpy (&b, wide + i, size_bytes);
      if (a.bits != b.bits && !(type.width == 3 && i / size_bytes % 4 == 3) &&
          !(type.scalar == CLX_SCALAR_FLOAT && isnan (a.single) && isnan (b.single)) &&
          !(type.scalar == CLX_SCALAR_DOUBLE && isnan (a.twice) && isnan (b.twice)))
        {
          g_test_fail_printf ("Number %zu is %#" G_GINT64_MODIFIER "x, not %#" G_GINT64_MODIFIER
                              "x",
                              i / size_bytes, b.bits, a.bits);
          g_test_message ("%s", label);
          return;
        }
    }
}

static void
batch_run (Batch *batch)
{
  const ClxElementType *types = (gpointer) batch->types->data;
  gsize size_bytes = batch->types->len * (gsize) SLOT_BYTES;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree guint8 *start = g_malloc (size_bytes);
  g_auto (Fixture) fixture = { 0 };
  guint8 *results[2];

  g_string_append_printf (
      batch->source, "kernel void run_all (global char *memory, int is_wide, float scale) {\n%s}\n",
      batch->calls->str);
  fixture_init (&fixture, batch->source->str);
  for (guint i = 0; i < batch->types->len; i++)
    fill (start + i * (gsize) SLOT_BYTES, types[i], random);

  for (int is_wide = 0; is_wide < 2; is_wide++)
    {
      g_autoptr (ClxBuffer) memory = make_buffer (&fixture, "char", &size_bytes, 1, start);

      run (&fixture, "run_all", CLX_SIZE (1), CLX_ARGS (memory, is_wide, 0.7f));
      results[is_wide] = read_all (memory);
    }

  g_assert_true (memcmp (results[0], start, size_bytes) != 0);
  for (gsize i = 0; i < batch->types->len; i++)
    compare (results[0] + i * SLOT_BYTES, results[1] + i * SLOT_BYTES, types[i],
             batch->labels->pdata[i]);

  g_free (results[0]);
  g_free (results[1]);
  g_string_free (batch->source, TRUE);
  g_string_free (batch->calls, TRUE);
  g_ptr_array_unref (batch->labels);
  g_array_unref (batch->types);
}

static const char helpers[] =
    "typedef struct { float a, b; } Pair;\n"
    "constant float weights[5] = { 0.1f, 0.2f, 0.4f, 0.2f, 0.1f };\n"
    "float4 at (global const float4 *p, int x, int y, int w, int h)\n"
    "{ return p[clamp (y, 0, h - 1) * w + clamp (x, 0, w - 1)]; }\n"
    "int mirror (int x, int n) { if (x < 0) return -x; if (x >= n) return 2 * n - 2 - x; return x; "
    "}\n"
    "bool is_inside (int x, int n) { return x >= 0 && x < n; }\n"
    "float curve (float v) { if (v < 0.5f) return v * 2; return sqrt (v); }\n"
    "float4 scaled (float4 v, float by) { by += v.w; return v * by; }\n"
    "void put (global float4 *p, float4 v) { *p = v; }\n"
    "void offer (global float4 *p, float4 v) { if (v.y > 0) *p = v; }\n"
    "int add (global float4 *p) { *p += 2; return 1; }\n"
    "void bump (float *p, float v) { *p += v; }\n";

static char *
make_kernel (const char *in, const char *out, const char *body)
{
  return g_strdup_printf ("%skernel void k (global const %s *in, global %s *out, int width, "
                          "int height, int radius, float gain)\n{ int x = get_global_id (0), y = "
                          "get_global_id (1), i = y * width + x;\n%s }",
                          helpers, in, out, body);
}

static const struct
{
  guint n_lanes;
  const char *in, *out, *body;
} cases[] = {
  { 16, "float", "float", "out[i] = gain * gain + in[i] - in[i + 1] * gain;" },
  { 8, "float2", "float2", "out[i] = in[i].yx * in[i - 1].x;" },
  { 2, "float8", "float4", "out[i] = in[i].lo + in[i].odd - in[i].s7012 * in[i].hi.even.y;" },
  { 4, "float3", "float3", "out[i] = cross (in[i], in[i + 1].zxy) + dot (in[i], (float3) 2);" },
  { 16, "float4", "float4",
    "float4 s = 0; float t = 0; for (int d = -radius; d <= radius; d++) { float w = weights[d + 2];"
    "s += w * at (in, x + d, y - d, width, height); t += w; } out[i] = s / t;" },
  { 4, "float4", "float4",
    "if (x >= width || y >= height) return; int left = mirror (x - 1, width);"
    "out[i] = is_inside (x + 1, width) ? in[y * width + left] : in[0];" },
  { 4, "float4", "float4", "if (x == 0) { while (in[i].x) { } } else out[i] = in[i - 1];" },
  { 4, "float4", "float4",
    "global const float4 *p = in + i; p++; put (out + i, *p++ + in[i]); out[i] -= p[-3];" },
  { 4, "float4", "float4",
    "float4 p = in[i]; p.xyz = p.zyx * p.w; p.w += 1; p.hi *= p.lo; out[i] = p;" },
  { 4, "float4", "float4", "out[i].y = in[i].x; out[i].zx += in[i].ww;" },
  { 4, "float4", "float4", "out[i] = (float4) (in[i].zy, x, gain) + (float4) (in[i].xyz, y);" },
  { 4, "float4", "float4", "float4 p = { in[i].w, 1, x, gain }; out[i] = scaled (p, gain);" },
  { 4, "float4", "float4", "gain *= in[i].x; out[i] = scaled (1.5f, gain) + scaled (2, 3);" },
  { 4, "float4", "float4", "out[i] = pow (in[i], gain) + exp (in[i].x) + curve (in[i].y);" },
  { 4, "float4", "float4", "float4 p = in[i]; out[i] = p > 0.5f ? in[i] : p.x < gain ? -p : 3;" },
  { 4, "float4", "float4",
    "float4 p = in[i]; int n = 0; if (p.x > 0) { p.x = -1; n++; if (p.y < p.z || !p.w) p *= 2; "
    "else "
    "n += 2; } else if (y > 5) p.w = 7; out[i] = p + (float) n;" },
  { 16, "float4", "float4",
    "float4 v[3]; for (int k = 0; k < 3; k++) v[k] = in[i + k]; out[i] = fmax (v[0], v[1]) - "
    "v[2];" },
  { 4, "float4", "float4", "switch (radius) { case 2: out[i] = in[i]; break; default: return; }" },
  { 4, "float4", "float4", "int k = 0; out[i] = in[i + k++]; out[i] += in[i + k] * (float) k;" },
  { 4, "float4", "int4", "out[i] = (in[i] > 0.5f) + (in[i].x > 0.5f) + (in[i] < 1 && in[i] > 0);" },
  { 4, "float4", "uchar4",
    "out[i] = convert_uchar4 (clamp (in[i] * 255.0f + 0.5f, 0.0f, 255.0f));" },
  { 4, "float4", "uchar4",
    "out[i] = convert_uchar4_sat (in[i]) ^ convert_uchar4_sat_rte (in[i]);" },
  { 4, "float4", "short4", "out[i] = convert_short4_sat (in[i] * 300);" },
  { 4, "float4", "char4",
    "out[i] = convert_char4_sat_rtn (in[i]) ^ convert_char4_sat_rtp (-in[i]);" },
  { 16, "float", "ushort", "out[i] = clamp (in[i], 0.0f, 1.0f) * 65535 + 0.5f;" },
  { 4, "char4", "uchar4",
    "out[i] = abs (in[i]) + abs (in[i].x) + hadd (as_uchar4 (in[i]), out[i]);" },
  { 4, "uchar4", "uchar4", "out[i] = in[i] + in[i + 1] / (uchar) 3 + (in[i] << 9);" },
  { 4, "uchar4", "float4", "out[i] = in[weights[0] > 0 ? i : 0].x + weights[in[i].y % 5];" },
  { 4, "uchar", "uchar", "vstore4 (vload4 (i, in + 1).wzyx, i, out + 3);" },
  { 16, "uchar", "int", "out[i] = ((in[i] + in[i + 1]) << 20) + -in[i] + ~in[i] + in[in[i]];" },
  { 16, "char", "char", "char c = in[i]; c /= 3; c >>= 9; c += in[i] * 100; out[i] = c;" },
  { 16, "int", "int", "bool b = in[i] & 6; b += in[i] & 8; out[i] = b + (in[i] < 1u) + (b && y);" },
  { 16, "int", "long", "out[i] = get_global_id (0) * in[i] + as_int ((float) in[i]);" },
  { 16, "int", "int", "int v = in[i]; if (v > 0) v /= 7; out[i] = v % (x + 1);" },

  { 4, "float4", "float4", "if (x < 30) out[i].y += 1; else if (in[i].x > 0) out[i] = in[i - 1];" },
  { 4, "float4", "float4", "out[i] = in[i].x > 0 ? in[i] : round (in[i - 1]);" },

  /* The parts of a loop share its rounds, unless something uniform would happen once for each. */
  { 4, "float4", "float4",
    "int is_unrolled = 2; for (int k = 0; k < 2; k++) out[i] += in[i + k];" },
  { 16, "float4", "float4",
    "for (int k = 0; k < radius; k++) if (in[i + k].x > x % 3) out[i] += 1; else out[i].y = x;" },
  { 16, "float4", "float4", "for (int k = 0; k < radius; k++) put (out + i, out[i] + in[i - k]);" },
  { 4, "float4", "float4", "for (int k = 0; k < radius;) out[i] += (float) k++;" },
  { 4, "float4", "float4", "for (int k = 0; k < radius;) put (out + i, out[i] + (float) k++);" },
  { 4, "float4", "float4",
    "float s = 0; for (int k = 0; k < radius; k++) out[i] += (bump (&s, 1), s);" },
  { 4, "float4", "float4", "for (int k = 0; k < radius;) k += add (out + i);" },
  { 4, "float4", "float4", "for (int k = 0; k < radius; k++) gain += in[i + k].x; out[i] = gain;" },

  /* Loops over positions, of the same length for all lanes or not. */
  { 16, "float4", "float4",
    "for (int k = x - radius; k <= x + radius; k++) if (k != x) out[i] += in[y * width + k] * "
    "(float) k;" },
  { 16, "float4", "float4",
    "for (int k = max (x - 2, 0); k < min (x + 3, width); k++) out[i] += in[y * width + k];" },
  { 0, "float4", "float4", "for (int k = x - 2; k < min (x + 3, 30); k++) out[i] += 1;" },
  { 0, "float4", "float4", "for (int k = x; k < 2 * x; k++) out[i] += 1;" },
  { 0, "float4", "float4", "for (char k = x + 100; k > x + 98; k--) out[i] += 1;" },

  /* Lanes that go different ways, and what only some of them may do. */
  { 0, "float4", "float4", "if (in[i].x > 0) return; out[i] = 1;" },
  { 0, "float4", "float4", "if (in[i].x > 0) out[i + 1] = 1;" },
  { 0, "float4", "float4", "if (x < 30) put (out + i, 1);" },
  { 0, "float4", "float4", "if (in[i].x > 0) offer (out + i, in[i]);" },
  { 0, "float", "float", "if (x < 30) vstore4 ((float4) 1, i, out);" },
  { 0, "float4", "float4", "out[i] = in[i].x > 0 ? in[i + 1] : 0;" },
  { 0, "float4", "float4", "out[i] = in[i].x > 0 ? weights[width] : 0;" },
  { 0, "float4", "float4", "out[i] = in[i].x > 0 ? at (in, 0, 0, 1, 1) : 0;" },
  { 0, "float4", "float4", "float v = in[i].x; while (v > 1) v /= 2; out[i] = v;" },
  { 0, "float4", "float4", "int k = 0; for (; k < 3; k++) if (in[i].x > k) break; out[i] = k;" },
  { 0, "int", "int", "int v = in[i]; out[i] = v != 0 ? 100 / v : 0;" },
  { 0, "int", "int", "int v = in[i]; if (v) v = 100 / radius; out[i] = v;" },
  { 0, "int", "int", "int k = 0; out[i] = in[i] && k++; out[i] += k;" },
  { 0, "int", "int", "switch (in[i]) { case 1: out[i] = 1; }" },

  /* Values and places that have no wide form. */
  { 0, "float16", "float16", "out[i] = in[i];" },
  { 0, "float4", "float4", "out[2 * i] = in[i];" },
  { 0, "float4", "float4", "out[0] += gain;" },
  { 0, "float4", "float4", "Pair p; p.a = in[i].x; out[i] = p.a;" },
  { 0, "float4", "float4", "float s = 0; bump (&s, in[i].x); out[i] = s;" },
  { 0, "float4", "float4", "float s = 0, *p = &s; s = in[i].x; out[i] = *p;" },
  { 0, "float4", "float4", "float4 c; out[i] = sincos (in[i], &c); out[i] += c;" },
  { 0, "float4", "float4", "float v[2] = { 0, 0 }; v[x & 1] = 1; out[i] = v[0];" },
  { 0, "float4", "float4", "out[i] = get_local_id (0);" },
  { 0, "float4", "float4", "out[i] = (float) (in[i].x * 0.1);" },
};

static void
test_cases (void)
{
  Batch batch = batch_new ();

  batch.avoids_masks = fixture_is_simulated ();

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = make_kernel (cases[i].in, cases[i].out, cases[i].body);
      guint n_lanes = batch_add (&batch, text, "k", FALSE);

      if (n_lanes != cases[i].n_lanes && !(batch.avoids_masks && n_lanes == 0))
        {
          g_test_message ("%u lanes for %s", n_lanes, cases[i].body);
          g_test_fail ();
        }
    }

  batch_run (&batch);
}

static void
test_avoids_masks (void)
{
  static const char *const bodies[] = {
    "out[i] = in[i];",
    "out[i] = in[i].x > 0;",
    "out[i] = convert_float4 (in[i] > 0);",
    "if (in[i].x) out[i] = 1;",
    "out[i] = (float) (bool) in[i].x;",
    "out[i] = convert_float4 (convert_short4_sat (in[i]));",
  };
  Batch batch = batch_new ();

  batch.avoids_masks = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      g_autofree char *text = make_kernel ("float4", "float4", bodies[i]);

      g_assert_cmpuint (batch_add (&batch, text, "k", FALSE), ==, i == 0 ? 4 : 0);
    }

  batch_run (&batch);
}

static void
test_long_chain (void)
{
  g_autoptr (GString) body = g_string_new ("float4 v0 = in[i];");
  g_autofree char *text = NULL;
  Batch batch = batch_new ();

  for (guint i = 0; i < 60; i++)
    g_string_append_printf (body, "float4 v%u = v%u.yzwx + gain;", i + 1, i);

  text = make_kernel ("float4", "float4", g_string_append (body, "out[i] = v60;")->str);
  g_assert_cmpuint (batch_add (&batch, text, "k", FALSE), ==, 4);
  batch_run (&batch);
}

/* Expressions of each type. In a rule, @ and a letter stand for an expression: Float4, float,
 * Uchar4, Int4, any integer or scalar, and a truth. The first few of each have none. Nothing in
 * them is undefined, and they leave no zero's sign to fmin() or fmax(). */
#define N_LEAVES 4
static const char *const rules[128][24] = {
  ['F'] = { "p",
            "in[i + 1]",
            "(float4) (gain, 1, 2, y)",
            "q",
            "(@F + @F)",
            "(@F * @f)",
            "(@f - @F)",
            "(@F * @F + @F)",
            "(@F / @F)",
            "(- @F)",
            "(@F).wxxz",
            "(float4) (@s, (@F).zx, @f)",
            "(float4) ((@F).zyx, @s)",
            "convert_float4 (@U)",
            "convert_float4 (@I)",
            "(@t ? @F : @F)",
            "(@I ? @F : @F)",
            "clamp (@F, 0.25f, 9.0f)",
            "floor (@F)",
            "mix (@F, @F, @f)",
            "fma (@F, @F, @F)",
            "scaled (@F, @s)",
            "(float4) (+@s)" },
  ['f'] = { "g", "gain", "p.y", "1.25f", "(@f + @s)", "(@s * @f)", "(@f * @f - @f)", "(@F).w",
            "(float) @i", "(@t ? @f : @s)", "fabs (@f)", "fmax (@f, 0.5f)", "sqrt (@f)",
            "mad (@f, @f, @f)", "rint (@f)", "(g, @f)" },
  ['U'] = { "u", "u.wzyx", "(uchar4) (x, y, 3, 200)", "(uchar4) 77", "(@U + @U)",
            "(@U * (uchar) @i)", "(@U >> @U)", "(~@U)", "convert_uchar4 (@I)",
            "convert_uchar4_sat (@F)", "convert_uchar4_sat (@I)", "convert_uchar4_sat_rte (@F)",
            "convert_uchar4 (clamp (@F, 0.0f, 255.0f))", "max (@U, @U)", "(@t ? @U : @U)",
            "add_sat (@U, @U)", "as_uchar4 ((int) @i)" },
  ['I'] = { "m", "(int4) (radius)", "(p < q)", "(int4) (x, 1, -2, y)", "(@F >= @F)", "(@I ^ @I)",
            "(@I && @I)", "(!@I)", "convert_int4 (@U)", "(@I >> (int) @i)", "(@I / 3)",
            "min (@I, (int) @i)", "select (@I, @I, @I)", "isnan (@F)" },
  ['i'] = { "c", "x", "u.z", "radius", "((uint) @i * @i & 0xfffff)", "((short) @i - (char) @i)",
            "(@i >> @i)", "(@i | @i)", "(@i % 7)", "(~@i)", "(ulong) @i", "(ushort) @i", "(@I).z",
            "(@U).y", "(@t ? @i : @i)", "@t", "(bool) @i", "(uchar) clamp (@f, 0.0f, 200.0f)" },
  ['s'] = { "g", "c", "y", "b", "@f", "@i" },
  ['t'] = { "b", "(g > 0.5f)", "(y > 5)", "(x < width)", "(@s < @s)", "(@s == @s)", "(@t && @t)",
            "(@t || @t)", "(!@t)", "(@i && @t)", "any (@I)" },
  ['S'] = { "c++;", "q.xz = p.wy;", "b = !b;", "u.w--;", "p = @F;", "q *= @f;",
            "p.yzw += (@F).xyz;", "g -= @f * @f;", "c ^= @i;", "u += @U;", "m.y = @i;", "b = @s;",
            "if (@t) { @S @S }", "if (@t) { @S } else @S", "{ float4 r = @F; q = r - p; }" },
};

static void
append_random (GString *out, GRand *random, char kind, guint depth)
{
  guint n_rules = g_strv_length ((char **) rules[(int) kind]);
  const char *rule =
      rules[(int) kind][g_rand_int_range (random, 0, depth > 0 ? n_rules : N_LEAVES)];

  for (; *rule != '\0'; rule++)
    if (*rule == '@')
      append_random (out, random, *++rule, depth - 1);
    else
      g_string_append_c (out, *rule);
}

static void
test_random (void)
{
  guint first = get_setting ("CLX_TEST_SEED", 1), n_kernels = get_setting ("CLX_TEST_KERNELS", 16);
  Batch batch = batch_new ();

  for (guint seed = first; seed < first + n_kernels; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (GString) body =
          g_string_new ("float4 p = in[i], q = gain; float g = in[i - 1].x; int4 m = as_int4 (p); "
                        "uchar4 u = as_uchar4 (m.w); short c = m.x; bool b = m.y & 1;\n");
      g_autofree char *text = NULL;

      g_string_append (body, seed % 2 ? "{" : "for (int k = 0; k < radius; k++) {");
      for (guint i = 0; i < 5; i++)
        append_random (body, random, 'S', 4);

      /* A read cannot be made under a varying condition. */
      g_string_replace (body, "in[i + 1]", "next", 0);
      g_string_prepend (body, "float4 next = in[i + 1]; ");
      g_string_append (body, "}\nout[i] = p; out[i + 4 * width] = q; out[i - 4 * width] = (float4) "
                             "(g, c + b, as_uint (u) % 999983, (m.x ^ m.y) % 999983);");
      text = make_kernel ("float4", "float4", body->str);
      if (batch_add (&batch, text, "k", FALSE) != (seed % 2 ? 4 : 16))
        g_error ("Seed %u is refused: %s", seed, body->str);
    }

  batch_run (&batch);
}

static void
test_package (gconstpointer folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  Batch batch;

  if (dir == NULL)
    {
      g_test_skip ("The package is not installed");
      return;
    }

  batch = batch_new ();
  for (const char *file; (file = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (file, ".cl") && !g_str_has_suffix (file, "-skel.cl"))
      {
        g_autofree char *text = assemble_packaged (folder, file);
        g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (text, NULL);

        for (guint i = 0; i < unit->declarations->len; i++)
          {
            const ClxSourceDeclaration *declaration = unit->declarations->pdata[i];

            /* Those two store a component that they never set. */
            if (declaration->function != NULL && declaration->function->is_kernel &&
                !clx_token_is_in (declaration->function->name,
                                  " retouch_image_rgb2lab retouch_image_lab2rgb "))
              batch_add (&batch, text, declaration->function->name->text, TRUE);
          }
      }

  g_test_message ("%u kernels are wide", batch.n_kernels);
  g_assert_cmpuint (batch.n_kernels, >=, 5);
  batch_run (&batch);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source/widen/keeps-results-or-refuses", test_cases);
  g_test_add_func ("/source/widen/avoids-masks", test_avoids_masks);
  g_test_add_func ("/source/widen/follows-a-long-chain", test_long_chain);
  g_test_add_func ("/source/widen/keeps-results-of-random-kernels", test_random);
  g_test_add_data_func ("/source/widen/keeps-results-of-ufo", UFO_FOLDER, test_package);
  g_test_add_data_func ("/source/widen/keeps-results-of-darktable", get_darktable_folder (),
                        test_package);
  return g_test_run ();
}
