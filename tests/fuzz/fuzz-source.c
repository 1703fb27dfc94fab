/* Takes the input as a program with a kernel k(), and as a map. */

#include "../source/fixture.h"

#include "clexec/source/generate/clx-generate-guarded-private.h"
#include "clexec/source/generate/clx-map-private.h"
#include "clexec/source/instrument/clx-instrument-private.h"

#define SIDE 40

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* Two stages: the first from buffer 0 into 1, and the second on from there or back again. */
static void
generate (const Analysed *kernel, guint n_dims, gboolean is_cpu, gboolean in_tiles)
{
  const ClxShape shape = { { CLX_SCALAR_FLOAT, 1 }, 2, { SIDE, SIDE } };
  const ClxFusionBuffer buffers[] = {
    { "a", sizeof (float[SIDE][SIDE]), TRUE, .shape = shape },
    { "b", in_tiles ? sizeof (float[SIDE][SIDE]) : 64, .shape = shape },
    { "c", sizeof (float[SIDE][SIDE]), FALSE, TRUE, .shape = shape }
  };
  guint n_parameters = kernel->parameters->len;
  g_autofree ClxFusionArgument *arguments = g_new (ClxFusionArgument, 2 * n_parameters + 1);
  ClxFusionStage stages[2];
  ClxFusionGroup group = {
    { is_cpu, 4096, 8, 256, .local_memory_bytes = 32768 }, buffers, 3, stages, 2
  };

  for (guint s = 0; s < 2; s++)
    stages[s] = (ClxFusionStage){ "k",    kernel->facts,           arguments + s * n_parameters,
                                  n_dims, .range = { SIDE, SIDE }, .phase = s && in_tiles };

  for (guint i = 0; i < 2 * n_parameters; i++)
    {
      const ClxParameter *parameter = kernel->parameters->pdata[i % n_parameters];

      if (parameter->kind == CLX_PARAMETER_KIND_IMAGE ||
          parameter->kind == CLX_PARAMETER_KIND_LOCAL)
        return;

      arguments[i] = (ClxFusionArgument){ parameter->kind == CLX_PARAMETER_KIND_BUFFER
                                              ? i % n_parameters % 2 + in_tiles * (i / n_parameters)
                                              : CLX_NO_BUFFER,
                                          { TRUE, { SIDE } },
                                          .is_adjustable = i % n_parameters == 3 };
    }

  g_autoptr (ClxFused) fused = clx_generate_fused (&group);
  g_autofree char *reason = clx_fusion_group_check (&group);
  g_assert_true ((fused == NULL) == (reason != NULL));
}

static void
check_reach (const Analysed *kernel)
{
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS];
  ClxLaunchShape shape = { { 7, 5, 3 }, { 1, 0, 2 }, .amounts = amounts };
  guint culprit = 0;

  for (guint i = 0; i < G_N_ELEMENTS (amounts); i++)
    amounts[i] = (ClxAmount){ i % 5 != 4, { 64, 3, G_MAXINT32, -1 } };
  if (!clx_check_overrun (kernel->facts, &shape, &culprit, NULL))
    g_assert_cmpuint (culprit, <, kernel->parameters->len);

  for (guint i = 0; i < kernel->parameters->len; i++)
    {
      ClxFootprint footprint = clx_find_footprint (kernel->facts, &shape, i);

      g_assert_true (footprint.written.is_empty || kernel->facts->parameters[i].written ||
                     ((ClxParameter *) kernel->parameters->pdata[i])->is_constant);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static const ClxMapName names[] = {
    { "x", { CLX_SCALAR_FLOAT, 4 }, TRUE },
    { "y", { CLX_SCALAR_HALF, 1 }, TRUE },
    { "n", { CLX_SCALAR_INT, 1 } },
  };
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autofree char *raw = g_strndup ((const char *) data, size);
  g_autoptr (ClxMap) map = clx_map_new (raw, names, G_N_ELEMENTS (names), NULL);
  g_autofree char *text = clx_source_assemble (&(ClxSourceInput){ bytes, "input" }, NULL, NULL);

  if (text == NULL)
    return 0;

  g_auto (GStrv) macros = clx_source_list_driver_macros (text);
  g_autoptr (Analysed) kernel = analyse (text, "k");
  g_autofree char *guarded = clx_generate_guarded (kernel->facts, 3, TRUE, TRUE);
  g_auto (ClxFaultLog) log = { 0 };
  g_autofree char *checked = clx_instrument (kernel->unit, "k", TRUE, &log, NULL);
  g_autoptr (GError) cycle = NULL;
  clx_translation_unit_check_recursion (kernel->unit, "k", TRUE, &cycle);
  g_assert_cmpuint (kernel->facts->private_size.least_bytes, <=,
                    kernel->facts->private_size.most_bytes);
  check_reach (kernel);
  generate (kernel, 1, FALSE, FALSE);
  generate (kernel, 2, TRUE, FALSE);
  generate (kernel, 2, FALSE, TRUE);
  generate (kernel, 2, TRUE, TRUE);
  return 0;
}
