#include "chain-tester.h"

#include "clexec/base/clx-element-type-private.h"
#include "clexec/runtime/device/clx-device-private.h"

#define MAX_PARAMETERS 12

const char *
name_picture (guint picture)
{
  g_autofree char *name = g_strdup_printf ("m%u", picture);

  return g_intern_string (name);
}

const char *
name_step (guint position)
{
  g_autofree char *name = g_strdup_printf ("step%u", position);

  return g_intern_string (name);
}

static const char *
get_type (const StencilChain *chain, guint picture)
{
  return chain->kit->format->types[chain->types[picture]];
}

gboolean
is_normalized (const StencilChain *chain, guint picture)
{
  return *chain->kit->format->value == 'f' && *get_type (chain, picture) != 'f';
}

static char *
declare (const StencilChain *chain, guint picture)
{
  const Format *format = chain->kit->format;
  const char *rows = (const char *[]){ "", "h, ", "d, h, " }[format->n_axes - 1];
  const char *type = get_type (chain, picture);

  if (format->storage == STORAGE_IMAGES)
    return g_strdup_printf ("image<%s%s>[%sw]", type,
                            is_normalized (chain, picture) ? ", normalized" : "", rows);
  if (format->storage == STORAGE_PADDED_ROWS)
    return g_strdup_printf ("%s[%sw + %d]", type, rows, ROW_PADDING);
  if (format->n_channels > 1)
    return g_strdup_printf ("%s[%sw * %u]", type, rows, format->n_channels);

  return g_strdup_printf ("%s[%sw]", type, rows);
}

/* A picture's name, a size or a scalar input. */
static const char *
get_argument (const Step *step, const char *parameter)
{
  int picture = step_get_picture (step, parameter);

  if (picture >= 0)
    return name_picture (picture);
  if (g_str_equal (parameter, "r"))
    return step->radius;
  if (g_str_equal (parameter, "s"))
    return "w + " G_STRINGIFY (ROW_PADDING);
  if (step->range == RANGE_CROPPED && *parameter == 'w')
    return "(w + 1) / 2";
  if (step->range == RANGE_RESHAPED && (*parameter == 'w' || *parameter == 'h'))
    return *parameter == 'w' ? "h" : "w";

  return parameter;
}

static char *
print_range (const StencilChain *chain, const Step *step)
{
  static const char *const sizes[] = { "w", "h", "d" };
  static const guint multiples[] = { 16, 4, 2 };
  GString *range = g_string_new (NULL);

  for (guint axis = 0; axis < MIN (chain->kit->format->n_axes, G_N_ELEMENTS (sizes)); axis++)
    {
      const char *size = get_argument (step, sizes[axis]);
      guint multiple = multiples[axis];

      if (axis > 0)
        g_string_append (range, step->kernel->flags & KERNEL_FLAT ? " * " : ", ");
      if (step->range == RANGE_PADDED)
        g_string_append_printf (range, "((%s + %u) / %u * %u)", size, multiple - 1, multiple,
                                multiple);
      else
        g_string_append (range, size);
    }

  return g_string_free (range, FALSE);
}

static char *
print_map (const StencilChain *chain, const Step *step)
{
  return g_strdup_printf (*chain->kit->format->value == 'f' ? "m%u = (%s) (255) - m%u"
                                                            : "m%u = (%s) (85) ^ m%u",
                          step->b, get_type (chain, step->b), step->a);
}

static void
add_step (Tester *self, ClxPipelineBuilder *builder, const StencilChain *chain, guint position,
          gboolean is_merged)
{
  const Step *step = &chain->steps[position];
  g_autofree char *text =
      step->kernel != NULL ? print_range (chain, step) : print_map (chain, step);
  g_autoptr (ClxKernel) kernel = NULL;
  GValue arguments[MAX_PARAMETERS];
  GPtrArray *parameters;
  guint n_dims;

  if (step->kernel == NULL)
    {
      clx_pipeline_builder_add_map (builder, name_step (position), text);
      return;
    }

  parameters = step->kernel->parameters;
  for (guint i = 0; i < parameters->len; i++)
    arguments[i] = g_str_equal (parameters->pdata[i], "smp")
                       ? *CLX_VALUE (self->samplers[chain->clamps_to_edge])
                       : *CLX_VALUE (get_argument (step, parameters->pdata[i]));

  kernel = clx_program_get_kernel (self->program, step->kernel->name, NULL);
  clx_pipeline_builder_add_stage (builder, name_step (position), kernel, text, arguments,
                                  parameters->len);
  n_dims = step->kernel->flags & KERNEL_FLAT ? 1 : chain->kit->format->n_axes;
  if (!is_merged)
    clx_pipeline_builder_set_local_size (builder, name_step (position),
                                         n_dims == 1   ? "1"
                                         : n_dims == 2 ? "1, 1"
                                                       : "1, 1, 1");
}

static void
add_steps (Tester *self, ClxPipelineBuilder *builder, const StencilChain *chain, gboolean is_merged)
{
  for (guint i = 0; i < chain->n_steps; i++)
    {
      const Step *step = &chain->steps[i];

      if (step->is_looped && (i == 0 || !step[-1].is_looped))
        {
          clx_pipeline_builder_begin_loop (builder, NULL, CLX_VALUE ("rounds"));
          if (chain->swap[0] != chain->swap[1])
            clx_pipeline_builder_set_loop_swap (builder, name_picture (chain->swap[0]),
                                                name_picture (chain->swap[1]));
        }

      add_step (self, builder, chain, i, is_merged);
      if (step->is_looped && (i + 1 == chain->n_steps || !step[1].is_looped))
        clx_pipeline_builder_end_loop (builder);
    }
}

ClxPipeline *
build_pipeline (Tester *self, const StencilChain *chain, gboolean is_merged)
{
  static const char *const scalars[] = { "w", "h", "d", "r", "k", "rounds" };
  g_autoptr (ClxPipelineBuilder) builder = clx_pipeline_builder_new (NULL);
  guint32 inputs = stencil_chain_find_inputs (chain);
  ClxDevice *device = clx_context_get_device (self->context);
  guint n_units = device->compute_units;
  g_autoptr (GError) error = NULL;
  ClxPipeline *pipeline;

  clx_pipeline_builder_add_input (builder, "radius", "float");
  for (guint i = 0; i < G_N_ELEMENTS (scalars); i++)
    clx_pipeline_builder_add_input (builder, scalars[i], "int");

  for (guint i = 0; i < chain->n_pictures; i++)
    {
      g_autofree char *declaration = declare (chain, i);

      if (inputs >> i & 1)
        clx_pipeline_builder_add_input (builder, name_picture (i), declaration);
      else
        clx_pipeline_builder_add_buffer (builder, name_picture (i), declaration);
      if (chain->outputs >> i & 1)
        clx_pipeline_builder_add_output (builder, name_picture (i));
    }

  add_steps (self, builder, chain, is_merged);
  if (chain->reduction >= 0)
    {
      gboolean is_real =
          *chain->kit->format->value == 'f' && chain->kit->format->storage == STORAGE_IMAGES;

      clx_pipeline_builder_add_buffer (
          builder, "total", is_real ? chain->kit->format->value : get_type (chain, chain->reduced));
      clx_pipeline_builder_add_output (builder, "total");
      clx_pipeline_builder_add_reduce (builder, NULL, chain->reduction,
                                       name_picture (chain->reduced), "total");
    }

  /* A GPU gives small pictures other forms than large ones, lest compute units stand idle. */
  if (device->kind == CLX_DEVICE_KIND_GPU && chain->seed % 3 != 0)
    device->compute_units = 0;
  pipeline = clx_pipeline_builder_build (builder, is_merged ? self->engine : self->reference, NULL,
                                         &error);
  device->compute_units = n_units;
  g_assert_no_error (error);
  clx_pipeline_set_fusion (pipeline, is_merged);
  return pipeline;
}

gsize
get_element_bytes (const char *name)
{
  ClxElementType type;

  g_assert_true (clx_element_type_parse (name, &type, NULL));
  return clx_element_type_get_size (type);
}

gsize
get_row_length (const Format *format, const Trial *trial)
{
  return trial->size[0] * format->n_channels +
         (format->storage == STORAGE_PADDED_ROWS ? ROW_PADDING : 0);
}

static ClxArray *
make_picture (const StencilChain *chain, const Trial *trial, guint picture)
{
  const Format *format = chain->kit->format;
  const char *type = get_type (chain, picture);
  const gsize shape[] = { trial->size[2], trial->size[1], get_row_length (format, trial) };
  gsize n_words = shape[0] * shape[1] * shape[2] * get_element_bytes (type) / sizeof (guint32) + 1;
  g_autoptr (GRand) rand = g_rand_new_with_seed (trial->seed + picture);
  g_autofree guint32 *words = g_new (guint32, n_words);

  for (gsize i = 0; i < n_words; i++)
    {
      float real = (float) ((words[i] = g_rand_int (rand)) & 255);

      if (*type == 'f')
        memcpy (&words[i], &real, sizeof real);
    }

  return make_array (type, shape + 3 - format->n_axes, format->n_axes, words);
}

static ClxMemory *
upload (Tester *self, const StencilChain *chain, guint picture, ClxArray *array)
{
  const char *type = get_type (chain, picture);
  ClxImageFlags flags = is_normalized (chain, picture) ? CLX_IMAGE_FLAGS_NORMALIZED : 0;
  g_autoptr (GError) error = NULL;
  gsize n_axes;
  const gsize *shape = clx_array_get_shape (array, &n_axes);
  ClxMemory *memory =
      chain->kit->format->storage == STORAGE_IMAGES
          ? (ClxMemory *) clx_image_new (self->context, type, shape, n_axes, flags, &error)
          : (ClxMemory *) clx_buffer_new (self->context, type, shape, n_axes, &error);

  g_assert_no_error (error);
  clx_memory_write (memory, array, NULL, &error);
  g_assert_no_error (error);
  return memory;
}

GHashTable *
make_inputs (Tester *self, const StencilChain *chain, const Trial *trial, ClxMemory **memories)
{
  guint32 pictures = stencil_chain_find_inputs (chain);
  GHashTable *inputs =
      clx_inputs_new ("w", CLX_VALUE (trial->size[0]), "h", CLX_VALUE (trial->size[1]), "d",
                      CLX_VALUE (trial->size[2]), "r", CLX_VALUE (trial->radius), "radius",
                      CLX_VALUE (trial->radius - trial->k % 4 / 4.0), "k", CLX_VALUE (trial->k),
                      "rounds", CLX_VALUE (trial->rounds), NULL);

  for (guint i = 0; i < chain->n_pictures; i++)
    if (pictures >> i & 1)
      {
        g_autoptr (ClxArray) array = make_picture (chain, trial, i);

        if (chain->on_device >> i & 1)
          memories[i] = upload (self, chain, i, array);
        g_hash_table_insert (inputs, g_strdup (name_picture (i)),
                             g_boxed_copy (G_TYPE_VALUE, memories[i] != NULL
                                                             ? CLX_VALUE (memories[i])
                                                             : CLX_VALUE (array)));
      }

  return inputs;
}

static void
append_step (GString *out, const StencilChain *chain, guint position)
{
  const Step *step = &chain->steps[position];
  g_autofree char *text =
      step->kernel != NULL ? print_range (chain, step) : print_map (chain, step);

  g_string_append_printf (out, "%s%s: %s", name_step (position),
                          step->is_looped ? ", in the loop" : "", text);
  for (guint i = 0; step->kernel != NULL && i < step->kernel->parameters->len; i++)
    g_string_append_printf (out, "%s%s", i == 0 ? " with " : ", ",
                            get_argument (step, step->kernel->parameters->pdata[i]));

  g_string_append_printf (out, "\n%s", step->kernel != NULL ? step->kernel->text : "");
}

void
append_chain (GString *out, const StencilChain *chain, const Trial *trial)
{
  guint32 inputs = stencil_chain_find_inputs (chain);

  g_string_append_printf (
      out, "w = %u, h = %u, d = %u, r = %d, k = %d; %u rounds that swap m%u and m%u\n",
      trial->size[0], trial->size[1], trial->size[2], trial->radius, trial->k, trial->rounds,
      chain->swap[0], chain->swap[1]);
  for (guint i = 0; i < chain->n_pictures; i++)
    if ((inputs | chain->outputs) >> i & 1)
      {
        g_autofree char *declaration = declare (chain, i);

        g_string_append_printf (out, "m%u: %s%s%s%s\n", i, declaration,
                                inputs >> i & 1 ? ", input" : "",
                                (inputs & chain->on_device) >> i & 1 ? " on the device" : "",
                                chain->outputs >> i & 1 ? ", output" : "");
      }

  for (guint i = 0; i < chain->n_steps; i++)
    append_step (out, chain, i);
  if (chain->best_phases > 0)
    g_string_append_printf (out, "The cost model is imitated, and likes %u phases\n",
                            chain->best_phases);
  if (chain->reduction >= 0)
    g_string_append_printf (out, "total: reduction %d of m%u\n", chain->reduction, chain->reduced);
}

gboolean
open_kit (Tester *self, guint32 seed)
{
  g_autoptr (GError) error = NULL;

  if (self->kit != NULL && self->kit_seed == seed)
    return self->program != NULL;

  g_clear_pointer (&self->kit, kit_free);
  g_clear_object (&self->program);
  self->kit = kit_new (self->kit_seed = seed);
  if (strstr (self->kit->text, "cl_khr_3d_image_writes") != NULL &&
      !clx_device_has_extension (clx_context_get_device (self->context), "cl_khr_3d_image_writes"))
    return FALSE;
  if (strstr (self->kit->text, "sampler_t smp") != NULL &&
      clx_context_get_device (self->context)->cannot_pass_samplers)
    return FALSE;

  self->program = clx_program_new_from_source (self->context, self->kit->text, NULL, NULL, &error);
  g_assert_no_error (error);
  return TRUE;
}

void
tester_init (Tester *self, const ClxDevice *real, ClxDeviceKind kind)
{
  g_autoptr (ClxDevice) device = clx_device_new (real->platform, real->id, NULL);
  g_autoptr (GError) error = NULL;

  device->kind = kind;
  *self = (Tester){ clx_context_new (device, NULL, &error) };
  g_assert_no_error (error);
  self->engine = clx_execution_engine_new (self->context);
  self->reference = clx_execution_engine_new (self->context);
  clx_execution_engine_set_checked (self->reference, g_test_thorough ());
  for (guint i = 0; i < 2; i++)
    self->samplers[i] = clx_sampler_new (self->context, FALSE,
                                         i ? CLX_ADDRESSING_CLAMP_TO_EDGE : CLX_ADDRESSING_CLAMP,
                                         CLX_FILTER_NEAREST, NULL);

  self->max_reads = get_setting ("CLX_TEST_READS", FIXTURE_SIZE (3000000, 20000));
}

void
tester_clear (Tester *self)
{
  g_clear_pointer (&self->kit, kit_free);
  g_clear_object (&self->program);
  g_object_unref (self->samplers[0]);
  g_object_unref (self->samplers[1]);
  g_object_unref (self->reference);
  g_object_unref (self->engine);
  g_assert_true (clx_context_close (self->context, NULL, NULL));
  g_object_unref (self->context);
}
