#include "parts.h"

#include "clexec/base/clx-array-private.h"
#include "clexec/base/clx-region-private.h"

#define REGIONS_PER_TRIAL 6
#define RUNS_AT_ONCE 3

typedef struct
{
  guint trial;
  const char *output;
  ClxArray *whole;
  ClxRegion region;
  GAsyncResult *outcome;
} Flight;

static gsize
pick (GRand *rand, gsize n)
{
  return g_rand_int_range (rand, 0, (int) n);
}

static ClxPipelineResult *
run_whole (const Subject *subject, guint trial)
{
  g_autoptr (GHashTable) inputs = subject->make_inputs (subject, trial);
  g_autoptr (GError) error = NULL;
  ClxPipelineResult *result = clx_pipeline_execute (subject->reference, inputs, NULL, &error);

  g_assert_no_error (error);
  return result;
}

static ClxArray *
get_array (ClxPipelineResult *result, const char *output)
{
  g_autoptr (GError) error = NULL;
  ClxArray *array = clx_pipeline_result_get_array (result, output, &error);

  g_assert_no_error (error);
  return array;
}

/* Where the element at @index of @region is in the whole. */
static gsize
locate (const ClxRegion *region, gsize index)
{
  gsize place = 0, stride = 1;

  for (guint axis = region->whole.n_axes; axis-- > 0;)
    {
      place += (region->origin[axis] + index % region->part.axes[axis]) * stride;
      index /= region->part.axes[axis];
      stride *= region->whole.axes[axis];
    }

  return place;
}

static char *
compare (const Subject *subject, guint trial, const char *output, ClxArray *found, ClxArray *whole,
         const ClxRegion *region)
{
  const guint8 *ours = g_bytes_get_data (clx_array_get_bytes (found), NULL);
  const guint8 *theirs = g_bytes_get_data (clx_array_get_bytes (whole), NULL);
  gsize element_bytes = clx_element_type_get_size (region->whole.type);
  gsize width = region->whole.n_axes > 0 ? region->whole.axes[region->whole.n_axes - 1] : 1;
  gsize n_columns =
      subject->count_columns != NULL ? subject->count_columns (subject, trial, output) : width;
  gsize n_elements = clx_shape_get_n_elements (&region->part), n_wrong = 0, first = 0, last = 0;

  if (!clx_shape_equal (&found->shape, &region->part))
    return g_strdup ("the shape is wrong");

  for (gsize i = 0; i < n_elements; i++)
    {
      gsize place = locate (region, i);

      if (place % width < n_columns &&
          memcmp (ours + i * element_bytes, theirs + place * element_bytes, element_bytes) != 0)
        {
          first = n_wrong++ == 0 ? place : first;
          last = place;
        }
    }

  return n_wrong == 0
             ? NULL
             : g_strdup_printf ("%zu of %zu elements differ, from column %zu of row %zu to "
                                "column %zu of row %zu",
                                n_wrong, n_elements, first % width, first / width, last % width,
                                last / width);
}

/* The first of a trial is one element. */
static void
pick_region (ClxRegion *region, const ClxShape *whole, guint number, GRand *rand)
{
  clx_region_init_whole (region, whole);
  for (guint axis = 0; axis < whole->n_axes; axis++)
    {
      gsize n = whole->axes[axis];
      const gsize lengths[] = { 1, n, 1 + pick (rand, n), 1 + pick (rand, n / 4 + 1) };

      region->part.axes[axis] = lengths[number == 0 ? 0 : pick (rand, G_N_ELEMENTS (lengths))];
    }
}

/* At an edge, near one, or anywhere. */
static void
move_region (ClxRegion *region, GRand *rand)
{
  for (guint axis = 0; axis < region->whole.n_axes; axis++)
    {
      gsize room = region->whole.axes[axis] - region->part.axes[axis];
      gsize gap = pick (rand, MIN (room, 4) + 1), anywhere = pick (rand, room + 1);
      const gsize origins[] = { 0, room, gap, room - gap, anywhere, anywhere };

      region->origin[axis] = origins[pick (rand, G_N_ELEMENTS (origins))];
    }
}

/* The later half pan the region before them, and so share its plan. */
static void
prepare_flights (const Subject *subject, guint trial, GRand *rand, Flight *flights)
{
  g_autoptr (ClxPipelineResult) result = run_whole (subject, trial);
  const char *const *names = clx_pipeline_result_get_output_names (result);

  for (guint i = 0; i < REGIONS_PER_TRIAL; i++)
    {
      gboolean pans = i >= REGIONS_PER_TRIAL / 2;
      Flight *flight = &flights[i];

      flight->trial = trial;
      flight->output = pans ? flight[-1].output
                            : g_intern_string (names[pick (rand, g_strv_length ((char **) names))]);
      flight->whole = get_array (result, flight->output);
      if (pans)
        flight->region = flight[-1].region;
      else
        pick_region (&flight->region, &flight->whole->shape, i, rand);
      move_region (&flight->region, rand);
    }
}

static void
start (const Subject *subject, Flight *flight)
{
  g_autoptr (GHashTable) inputs = subject->make_inputs (subject, flight->trial);
  const ClxRegion *region = &flight->region;

  clx_pipeline_execute_region_async (subject->pipeline, inputs, flight->output, region->origin,
                                     region->whole.n_axes, region->part.axes, region->whole.n_axes,
                                     NULL, keep_result, &flight->outcome);
}

static char *
describe_fault (const Flight *flight, const char *fault)
{
  g_autofree char *whole = clx_shape_to_string (&flight->region.whole);
  g_autofree char *part = clx_shape_to_string (&flight->region.part);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "In %s of %s, which is %s, at", part, flight->output, whole);
  for (guint axis = 0; axis < flight->region.whole.n_axes; axis++)
    g_string_append_printf (text, " %zu", flight->region.origin[axis]);
  g_string_append_printf (text, ": %s", fault);
  return g_string_free (text, FALSE);
}

static char *
finish (const Subject *subject, Flight *flight, PartsTally *tally)
{
  g_autoptr (GAsyncResult) outcome = await_result (&flight->outcome);
  g_autoptr (ClxArray) whole = flight->whole;
  g_autoptr (GError) error = NULL;
  g_autoptr (ClxPipelineResult) result =
      clx_pipeline_execute_region_finish (subject->pipeline, outcome, &error);
  g_autoptr (ClxArray) found = NULL;
  g_autofree char *fault = NULL;

  if (result == NULL)
    return describe_fault (flight, error->message);

  tally->n_regions++;
  tally->n_smaller += clx_pipeline_result_get_peak_bytes (result) <
                      clx_shape_get_size_bytes (&flight->region.whole);
  found = get_array (result, flight->output);
  fault = compare (subject, flight->trial, flight->output, found, whole, &flight->region);
  return fault != NULL ? describe_fault (flight, fault) : NULL;
}

char *
parts_check_regions (const Subject *subject, PartsTally *tally, guint *trial)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (subject->seed);
  guint n_flights = subject->n_trials * REGIONS_PER_TRIAL;
  g_autofree Flight *flights = g_new0 (Flight, n_flights);
  char *first = NULL;

  for (guint i = 0; i < subject->n_trials; i++)
    prepare_flights (subject, i, rand, &flights[i * REGIONS_PER_TRIAL]);
  for (guint i = 0; i < n_flights; i++)
    start (subject, &flights[i]);

  for (guint i = 0; i < n_flights; i++)
    {
      g_autofree char *fault = finish (subject, &flights[i], tally);

      if (fault != NULL && first == NULL)
        {
          first = g_steal_pointer (&fault);
          *trial = flights[i].trial;
        }
    }

  return first;
}

/* Returns the size of the largest input. */
static gsize
move_to_host (GHashTable *inputs)
{
  GHashTableIter iter;
  gpointer value;
  gsize size_bytes = 0;

  g_hash_table_iter_init (&iter, inputs);
  while (g_hash_table_iter_next (&iter, NULL, &value))
    {
      if (G_VALUE_HOLDS_OBJECT (value))
        {
          ClxArray *array = clx_memory_read (g_value_get_object (value), NULL, NULL);

          g_value_unset (value);
          g_value_take_boxed (g_value_init (value, CLX_TYPE_ARRAY), array);
        }
      if (G_VALUE_HOLDS (value, CLX_TYPE_ARRAY))
        size_bytes =
            MAX (size_bytes,
                 clx_shape_get_size_bytes (&((ClxArray *) g_value_get_boxed (value))->shape));
    }

  return size_bytes;
}

static GPtrArray *
list_whole_outputs (const Subject *subject, guint trial)
{
  g_autoptr (ClxPipelineResult) result = run_whole (subject, trial);
  GPtrArray *arrays = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_array_unref);

  for (const char *const *name = clx_pipeline_result_get_output_names (result); *name != NULL;
       name++)
    g_ptr_array_add (arrays, get_array (result, *name));

  return arrays;
}

static char *
compare_outputs (const Subject *subject, guint trial, ClxPipelineResult *result, GPtrArray *wholes)
{
  const char *const *names = clx_pipeline_result_get_output_names (result);

  for (guint i = 0; i < wholes->len; i++)
    {
      g_autoptr (ClxArray) found = get_array (result, names[i]);
      ClxArray *whole = wholes->pdata[i];
      g_autofree char *fault = NULL;
      ClxRegion region;

      clx_region_init_whole (&region, &whole->shape);
      fault = compare (subject, trial, names[i], found, whole, &region);
      if (fault != NULL)
        return g_strdup_printf ("In %s, after %" G_GUINT64_FORMAT " strips: %s", names[i],
                                clx_pipeline_result_get_strips (result), fault);
    }

  return NULL;
}

static gboolean
names_a_stage (const GError *error)
{
  const char *cause = strstr (error->message, "cannot go in strips");

  return g_error_matches (error, CLX_ERROR, CLX_ERROR_OUT_OF_MEMORY) && cause != NULL &&
         (strstr (cause, "tage “") != NULL || strstr (cause, "its share") != NULL);
}

char *
parts_check_strips (const Subject *subject, guint trial, gboolean must_split, PartsTally *tally)
{
  ClxContext *context =
      clx_execution_engine_get_context (clx_pipeline_get_engine (subject->pipeline));
  g_autoptr (GPtrArray) wholes = list_whole_outputs (subject, trial);
  g_autoptr (GHashTable) inputs = subject->make_inputs (subject, trial);
  g_autoptr (GRand) rand = g_rand_new_with_seed (subject->seed + trial);
  guint64 limit_bytes = move_to_host (inputs) * (40 + pick (rand, 50)) / 100 + 1;
  gboolean limits_all = pick (rand, 2) && !must_split;
  GAsyncResult *outcomes[RUNS_AT_ONCE] = { NULL };
  char *first = NULL;

  limit_device (context, limits_all ? 2 * limit_bytes : 0, limit_bytes * (1 + limits_all));
  for (guint i = 0; i < RUNS_AT_ONCE; i++)
    clx_pipeline_execute_async (subject->pipeline, inputs, NULL, keep_result, &outcomes[i]);
  for (guint i = 0; i < RUNS_AT_ONCE; i++)
    await_result (&outcomes[i]);
  limit_device (context, 0, 0);

  for (guint i = 0; i < RUNS_AT_ONCE; i++)
    {
      g_autoptr (GAsyncResult) outcome = outcomes[i];
      g_autoptr (GError) error = NULL;
      g_autoptr (ClxPipelineResult) result =
          clx_pipeline_execute_finish (subject->pipeline, outcome, &error);

      tally->n_runs++;
      tally->n_in_strips += result != NULL && clx_pipeline_result_get_strips (result) > 1;
      if (first == NULL && result != NULL)
        first = compare_outputs (subject, trial, result, wholes);
      else if (first == NULL && !(names_a_stage (error) && !must_split) &&
               !(limits_all && strstr (error->message, "has only") != NULL))
        first = g_strdup (error->message);
    }

  return first;
}
