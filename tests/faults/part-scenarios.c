#include "trial.h"

#define COUNT 256
#define START 100
#define LENGTH 50

/* Recycled memory must not happen to hold the right result, so each run has other numbers. */
static GHashTable *
make_inputs (Trial *trial, int *first)
{
  static int last;
  g_autoptr (ClxArray) array = trial_lend_ints (trial, COUNT, *first = last = (last + 7) % 10000);

  return clx_inputs_new ("x", CLX_VALUE (array), NULL);
}

/* The mirror needs the other end of what the first stage gives. */
static void
describe_region (ClxPipelineBuilder *builder, Fixture *fixture)
{
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "between", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "between", 1));
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "mirror"), "n",
                                  CLX_ARGS ("between", "y"));
  clx_pipeline_builder_add_output (builder, "y");
}

static gboolean
run_region (Trial *trial, GError **error)
{
  int first;
  g_autoptr (GHashTable) inputs = make_inputs (trial, &first);
  g_autoptr (ClxPipelineResult) result =
      CALL (trial, error, clx_pipeline_execute_region, trial->pipeline, inputs, "y",
            CLX_SIZE (START), CLX_SIZE (LENGTH));
  g_autoptr (ClxMemory) y = NULL;
  g_autoptr (ClxArray) array = NULL;

  if (result == NULL || (y = clx_pipeline_result_get_output (result, "y", error)) == NULL ||
      (array = CALL (trial, error, clx_memory_read, y)) == NULL)
    return FALSE;

  assert_ramp (array, LENGTH, first + COUNT - START, -1);
  return TRUE;
}

const Scenario region_scenario = { "region", describe_region, run_region };

/* The device takes the data in two strips. */
static void
declare_too_much (ClxPipelineBuilder *builder, Fixture *fixture)
{
  limit_device (fixture->context, 0, COUNT * sizeof (int) * 3 / 4);
  clx_pipeline_builder_add_input (builder, "x", "int[n]");
  clx_pipeline_builder_add_buffer (builder, "y", "int[n]");
  clx_pipeline_builder_add_output (builder, "y");
}

static gboolean
run_in_strips (Trial *trial, gboolean adds_maximum, GError **error)
{
  int first;
  g_autoptr (GHashTable) inputs = make_inputs (trial, &first);
  g_autoptr (ClxPipelineResult) result =
      CALL (trial, error, clx_pipeline_execute, trial->pipeline, inputs);
  g_autoptr (ClxPipelineStatistics) statistics = NULL;
  g_autoptr (ClxArray) y = NULL;

  if (result == NULL)
    return FALSE;

  g_assert_cmpuint (clx_pipeline_result_get_strips (result), >, 1);
  y = clx_pipeline_result_get_array (result, "y", NULL);
  assert_ramp (y, COUNT, first + (adds_maximum ? first + COUNT - 1 : 1), 1);

  /* A run that has begun outlasts a close, which only this call notices. */
  statistics = clx_pipeline_get_statistics (trial->pipeline, error);
  return statistics != NULL;
}

static void
describe_strips (ClxPipelineBuilder *builder, Fixture *fixture)
{
  declare_too_much (builder, fixture);
  clx_pipeline_builder_add_stage (builder, NULL, fixture_kernel (fixture, "add"), "n",
                                  CLX_ARGS ("x", "y", 1));
}

static gboolean
run_strips (Trial *trial, GError **error)
{
  return run_in_strips (trial, FALSE, error);
}

const Scenario strips_scenario = { "strips", describe_strips, run_strips };

static void
describe_passes (ClxPipelineBuilder *builder, Fixture *fixture)
{
  declare_too_much (builder, fixture);
  clx_pipeline_builder_add_buffer (builder, "most", "int");
  clx_pipeline_builder_add_reduce (builder, NULL, CLX_REDUCTION_MAX, "x", "most");
  clx_pipeline_builder_add_map (builder, NULL, "y = x + most");
}

static gboolean
run_passes (Trial *trial, GError **error)
{
  return run_in_strips (trial, TRUE, error);
}

const Scenario passes_scenario = { "passes", describe_passes, run_passes };
