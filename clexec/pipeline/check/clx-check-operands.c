#include "clexec/base/clx-local-memory-private.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/pipeline/check/clx-check-private.h"
#include "clexec/pipeline/describe/clx-pipeline-builder.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/source/generate/clx-generate-loading-private.h"
#include "clexec/source/generate/clx-map-private.h"

/* Works out what each stage's operands are, and checks all that does not depend on sizes. Errors
 * about one operand are clauses to follow "but", as in clx-argument-private.h. */

#define refuse(error, ...) clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, __VA_ARGS__)

static ClxVariable *
get_variable (const ClxGraph *graph, const ClxOperand *operand)
{
  return clx_graph_get_variable (graph, operand->variable);
}

static gboolean
refuse_operand (const ClxGraph *graph, const ClxOperand *operand, GError **error)
{
  g_autofree char *what = NULL;

  switch (operand->kind)
    {
    case CLX_OPERAND_MISSING:
      return refuse (error, "it has no argument");
    case CLX_OPERAND_EXPRESSION:
      return refuse (error, "“%s” is %s", clx_expression_get_text (operand->expression),
                     operand->type.is_real ? "a real number" : "an integer");
    case CLX_OPERAND_SAMPLER:
      return refuse (error, "the value is a sampler");
    case CLX_OPERAND_LOCAL:
      return refuse (error, "the value is local memory");
    case CLX_OPERAND_SCALAR:
    case CLX_OPERAND_MEMORY:
      what = clx_variable_describe (get_variable (graph, operand));
      return refuse (error, "%s", what);
    default:
      what = clx_value_describe (operand->value);
      return refuse (error, "the value is %s%s", what,
                     G_VALUE_HOLDS_OBJECT (operand->value) &&
                             !G_VALUE_HOLDS (operand->value, CLX_TYPE_SAMPLER)
                         ? "; a stage takes memory by the name of an input or a buffer"
                         : "");
    }
}

static void
take_variable (const ClxGraph *graph, ClxOperand *operand, guint index)
{
  operand->variable = index;
  operand->kind =
      get_variable (graph, operand)->is_memory ? CLX_OPERAND_MEMORY : CLX_OPERAND_SCALAR;
}

static gboolean
look_up_kind (const char *name, ClxNumber *number, gconstpointer graph, GError **error)
{
  guint index = clx_graph_find_variable (graph, name, error);
  g_autofree char *what = NULL;
  const ClxVariable *variable;

  if (index == CLX_NONE)
    return FALSE;

  variable = clx_graph_get_variable (graph, index);
  number->kind = clx_scalar_is_float (variable->type.scalar) ? CLX_NUMBER_REAL : CLX_NUMBER_SIGNED;
  return (!variable->is_memory && variable->type.width == 1) ||
         clx_refuse (
             error, CLX_ERROR_INVALID_PIPELINE,
             "an expression is made of numbers, sizes and scalar inputs of one number, but %s",
             what = clx_variable_describe (variable));
}

static gboolean
read_text (ClxGraph *graph, ClxOperand *operand, const char *text, GError **error)
{
  if (clx_is_name (text))
    {
      guint index = clx_graph_find_variable (graph, text, error);

      if (index != CLX_NONE)
        take_variable (graph, operand, index);
      return index != CLX_NONE;
    }

  operand->kind = CLX_OPERAND_EXPRESSION;
  operand->expression = clx_expression_parse_argument (text, error);
  return operand->expression != NULL &&
         clx_expression_get_type (operand->expression, look_up_kind, graph, &operand->type, error);
}

gboolean
clx_graph_read_operand (ClxGraph *graph, ClxOperand *operand, GError **error)
{
  const GValue *value = operand->value;

  if (value == NULL)
    return TRUE;

  if (clx_value_is_null (value))
    operand->kind = CLX_OPERAND_NULL;
  else if (G_VALUE_HOLDS_STRING (value))
    return read_text (graph, operand, g_value_get_string (value), error);
  else if (G_VALUE_HOLDS (value, CLX_TYPE_SAMPLER_MODE))
    operand->kind = CLX_OPERAND_SAMPLER;
  else if (!G_VALUE_HOLDS (value, CLX_TYPE_LOCAL_MEMORY))
    operand->kind = CLX_OPERAND_CONSTANT;
  else
    {
      operand->kind = CLX_OPERAND_LOCAL;
      return clx_graph_use_sizes (
          graph, clx_local_memory_peek_declaration (g_value_get_boxed (value))->axes, error);
    }

  return TRUE;
}

/* Whether a name or an expression can give a value of @type. The range is checked in each run. */
static gboolean
check_number (const ClxGraph *graph, const ClxOperand *operand, ClxElementType type, GError **error)
{
  gboolean fits = operand->kind == CLX_OPERAND_EXPRESSION &&
                  (!operand->type.is_real || clx_scalar_is_float (type.scalar));

  if (operand->kind == CLX_OPERAND_SCALAR)
    {
      ClxElementType given = get_variable (graph, operand)->type;

      fits = (given.width == 1 || given.width == type.width) &&
             (clx_scalar_is_float (type.scalar) || !clx_scalar_is_float (given.scalar));
    }

  return fits || refuse_operand (graph, operand, error);
}

gboolean
clx_graph_check_element (const ClxGraph *graph, const ClxOperand *operand, ClxElementType type,
                         GError **error)
{
  guint8 bytes[CLX_MAX_ELEMENT_BYTES];

  return operand->kind == CLX_OPERAND_CONSTANT
             ? clx_value_store (operand->value, type, bytes, error)
             : check_number (graph, operand, type, error);
}

void
clx_graph_check_division (ClxGraph *graph, const ClxStage *stage, const ClxOperand *operand,
                          ClxElementType type)
{
  if (operand->type.divides_integers && clx_scalar_is_float (type.scalar))
    clx_graph_warn (graph, graph->warnings, stage,
                    "“%s” divides integers, which drops the fraction; for a real quotient write a "
                    "decimal, as in “1.0 / n”",
                    clx_expression_get_text (operand->expression));
}

/* The device cannot refuse a number, so every one that the buffer can hold has to fit. */
static gboolean
check_single (const ClxGraph *graph, const ClxOperand *operand, ClxElementType type, GError **error)
{
  const ClxVariable *buffer = get_variable (graph, operand);
  ClxScalar held = buffer->type.scalar;
  gboolean widens = !clx_scalar_is_float (held) &&
                    clx_scalar_get_size (type.scalar) > clx_scalar_get_size (held) &&
                    (clx_scalar_is_signed (type.scalar) || !clx_scalar_is_signed (held));

  if (buffer->storage == CLX_STORAGE_BUFFER && !clx_variable_is_single (buffer))
    return refuse (error, "“%s” is a buffer of %s, and only one of a single element gives a value",
                   buffer->name, buffer->declaration->text);

  return (buffer->storage == CLX_STORAGE_BUFFER &&
          (buffer->type.width > 1
               ? clx_element_type_equal (buffer->type, type)
               : held == type.scalar || widens || clx_scalar_is_float (type.scalar))) ||
         refuse_operand (graph, operand, error);
}

static gboolean
check_memory (const ClxGraph *graph, const ClxOperand *operand, const ClxParameter *parameter,
              GError **error)
{
  const ClxVariable *variable = get_variable (graph, operand);
  g_autofree char *subject = g_strconcat ("“", variable->name, "”", NULL);
  ClxShape shape = clx_variable_guess_shape (variable);

  return clx_argument_check_memory (parameter, &shape, variable->storage, subject, error);
}

static gboolean
check_argument (const ClxGraph *graph, const ClxOperand *operand, const ClxParameter *parameter,
                GError **error)
{
  ClxParameterKind kind = parameter->kind;
  g_autofree guint8 *bytes = NULL;

  if (operand->declared != 0 && operand->kind != CLX_OPERAND_MEMORY &&
      operand->kind != CLX_OPERAND_NULL)
    return refuse (error, "an access is stated, which only a buffer or an image has");

  if (operand->kind == CLX_OPERAND_CONSTANT &&
      (kind == CLX_PARAMETER_KIND_VALUE || kind == CLX_PARAMETER_KIND_STRUCT))
    {
      bytes = g_malloc (parameter->size_bytes);
      return clx_argument_store (parameter, operand->value, bytes, error);
    }

  if (kind == CLX_PARAMETER_KIND_VALUE)
    return (operand->kind == CLX_OPERAND_MEMORY ? check_single : check_number) (
        graph, operand, parameter->type, error);
  if (operand->kind == CLX_OPERAND_MEMORY &&
      (kind == CLX_PARAMETER_KIND_BUFFER || kind == CLX_PARAMETER_KIND_IMAGE))
    return check_memory (graph, operand, parameter, error);
  if (operand->kind == CLX_OPERAND_LOCAL && kind == CLX_PARAMETER_KIND_LOCAL)
    return clx_argument_check_local (
        parameter, clx_local_memory_peek_declaration (g_value_get_boxed (operand->value))->type,
        error);

  return (operand->kind == CLX_OPERAND_NULL && kind == CLX_PARAMETER_KIND_BUFFER) ||
         (operand->kind == CLX_OPERAND_SAMPLER && kind == CLX_PARAMETER_KIND_SAMPLER) ||
         refuse_operand (graph, operand, error);
}

static void
use_memory (const ClxGraph *graph, ClxOperand *operand, ClxUseFlags actual)
{
  if (operand->declared == 0)
    operand->declared = actual;
  operand->actual = actual;
  get_variable (graph, operand)->is_written |= (actual & CLX_USE_WRITE) != 0;
}

static void
pass_memory (const ClxGraph *graph, ClxOperand *operand, const ClxParameter *parameter,
             const ClxParameterFacts *facts)
{
  ClxVariable *variable = get_variable (graph, operand);

  if (operand->declared == 0)
    operand->declared = parameter->access == CLX_ACCESS_READ ? CLX_USE_READ : CLX_USE_WRITE;
  use_memory (graph, operand,
              (facts->read ? CLX_USE_READ : 0) | (facts->written ? CLX_USE_WRITE : 0));

  variable->image_use |= facts->image_use;
  variable->is_constant |= parameter->is_constant;
  variable->escapes |= facts->escapes || parameter->type.scalar == CLX_SCALAR_NONE;
  variable->alignment_bytes = MAX (variable->alignment_bytes, parameter->size_bytes);
}

static void
shape_plan (ClxVariable *variable)
{
  variable->shapes_plan = !variable->is_index;
}

/* The planner can merge by a stride only if the plan is for one value of it. */
static void
pass_value (const ClxGraph *graph, ClxOperand *operand, const ClxParameterFacts *facts)
{
  if (operand->kind == CLX_OPERAND_SAMPLER)
    {
      const ClxSamplerMode *mode = g_value_get_boxed (operand->value);

      operand->sampling = mode->normalized_coords || mode->filter != CLX_FILTER_NEAREST
                              ? CLX_SAMPLING_OTHER
                          : mode->addressing == CLX_ADDRESSING_CLAMP_TO_EDGE ? CLX_SAMPLING_EDGE
                          : mode->addressing == CLX_ADDRESSING_CLAMP         ? CLX_SAMPLING_BORDER
                                                                             : CLX_SAMPLING_INSIDE;
    }
  else if (facts->is_stride && operand->kind == CLX_OPERAND_SCALAR)
    shape_plan (get_variable (graph, operand));
  else if (facts->is_stride && operand->kind == CLX_OPERAND_EXPRESSION)
    for (const char *const *name = clx_expression_get_names (operand->expression); *name != NULL;
         name++)
      shape_plan (clx_graph_get_variable (graph, clx_graph_find_variable (graph, *name, NULL)));
}

static gboolean
is_passed_by_value (const ClxStage *stage, guint index)
{
  return stage->operands[index].kind == CLX_OPERAND_MEMORY &&
         stage->signature->parameters[index]->kind == CLX_PARAMETER_KIND_VALUE;
}

static void
take_kernel (ClxStage *stage)
{
  guint index;

  if (stage->kind == CLX_STAGE_KIND_MAP)
    stage->text = clx_kernel_get_binary (stage->kernel, &index)->text;
  stage->signature = clx_kernel_get_signature (stage->kernel);
  stage->facts = clx_kernel_get_facts (stage->kernel);
  stage->flags = clx_kernel_get_flags (stage->kernel);
}

/* Items that start later would see what earlier ones wrote. */
static gboolean
check_unchanged (const ClxGraph *graph, const ClxStage *stage, guint index, GError **error)
{
  for (guint i = 0; i < stage->n_operands; i++)
    if (stage->operands[i].variable == stage->operands[index].variable &&
        (stage->operands[i].actual & CLX_USE_WRITE))
      return refuse (error, "it takes the value of “%s” and also writes it; pass a copy",
                     get_variable (graph, &stage->operands[i])->name);

  return TRUE;
}

/* Where a buffer is given for a value, the stage gets a copy of its kernel that loads it. */
static gboolean
load_values (ClxGraph *graph, ClxStage *stage, GError **error)
{
  g_autoptr (GArray) loads = g_array_new (FALSE, FALSE, sizeof (ClxValueLoad));
  g_autoptr (ClxKernel) kernel = NULL;
  g_autofree char *text = NULL;

  for (guint i = 0; i < stage->n_operands; i++)
    if (is_passed_by_value (stage, i))
      {
        if (!check_unchanged (graph, stage, i, error))
          return FALSE;
        g_array_append_vals (
            loads, &(ClxValueLoad){ i, get_variable (graph, &stage->operands[i])->type }, 1);
      }

  if (loads->len == 0)
    return TRUE;

  text = clx_generate_loading (stage->facts, stage->signature->name, loads, error);
  if (text == NULL || (kernel = clx_kernel_new_generated (graph->runtime, text, stage->flags,
                                                          stage->signature->name, error)) == NULL)
    return FALSE;

  g_set_object (&stage->kernel, kernel);
  take_kernel (stage);
  for (guint i = 0; i < loads->len; i++)
    {
      guint index = g_array_index (loads, ClxValueLoad, i).parameter;

      pass_memory (graph, &stage->operands[index], stage->signature->parameters[index],
                   &stage->facts->parameters[index]);
    }

  return TRUE;
}

static gboolean
bind_arguments (ClxGraph *graph, ClxStage *stage, GError **error)
{
  const ClxSignature *signature = clx_kernel_get_signature (stage->kernel);
  const ClxKernelFacts *facts = clx_kernel_get_facts (stage->kernel);

  take_kernel (stage);
  for (guint i = 0; i < stage->n_operands; i++)
    {
      ClxOperand *operand = &stage->operands[i];

      if (!clx_graph_read_operand (graph, operand, error))
        return FALSE;

      if ((stage->kind == CLX_STAGE_KIND_KERNEL || operand->kind != CLX_OPERAND_MEMORY) &&
          !check_argument (graph, operand, signature->parameters[i], error))
        {
          clx_argument_prefix_error (error, signature, i);
          return FALSE;
        }

      clx_graph_check_division (graph, stage, operand, signature->parameters[i]->type);
      if (operand->kind != CLX_OPERAND_MEMORY)
        pass_value (graph, operand, &facts->parameters[i]);
      else if (!is_passed_by_value (stage, i))
        pass_memory (graph, operand, signature->parameters[i], &facts->parameters[i]);
    }

  return load_values (graph, stage, error);
}

static gboolean
check_dimensions (const ClxStage *stage, GError **error)
{
  guint n_dims = stage->size->len;

  if (n_dims < 1 || n_dims > 3)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_WORK_SIZE,
                 "a work size has 1 to 3 dimensions, but “%s” has %u", stage->statement->words[0],
                 n_dims);
  else if (stage->local_size != NULL && stage->local_size->len != n_dims)
    g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_WORK_SIZE,
                 "the size and the local size differ in their number of dimensions: %u and %u",
                 n_dims, stage->local_size->len);
  else
    return TRUE;

  return FALSE;
}

/* @ported maps kernels of other contexts to their copies, which earlier stages own. */
static gboolean
resolve_kernel (ClxGraph *graph, ClxStage *stage, GHashTable *ported, GError **error)
{
  ClxKernel *given = stage->statement->kernel;
  ClxKernel *kernel = clx_kernel_get_runtime (given) == graph->runtime
                          ? given
                          : g_hash_table_lookup (ported, given);

  stage->kernel = kernel != NULL ? g_object_ref (kernel)
                                 : clx_kernel_new_for_runtime (given, graph->runtime, error);
  if (stage->kernel == NULL)
    return FALSE;
  if (kernel == NULL)
    g_hash_table_insert (ported, given, stage->kernel);

  if (clx_kernel_get_signature (stage->kernel)->n_parameters != stage->n_operands)
    return refuse (error, "%s() has other parameters on this device", clx_kernel_get_name (given));

  stage->size = clx_graph_parse_sizes (graph, stage->statement->words[0], error);
  return stage->size != NULL && check_dimensions (stage, error) &&
         clx_graph_use_sizes (graph, stage->size, error) &&
         (stage->local_size == NULL || clx_graph_use_sizes (graph, stage->local_size, error)) &&
         bind_arguments (graph, stage, error);
}

/* The variables that @text may mean, so that a map's cost does not grow with the pipeline. */
static GArray *
find_mentions (const ClxGraph *graph, const char *text)
{
  const char *end = text + strnlen (text, CLX_MAX_MAP_BYTES);
  GArray *mentions = clx_indices_new ();

  while (text < end)
    {
      g_autofree char *word = NULL;
      gsize length = 0;
      guint index;

      while (g_ascii_isalnum (text[length]) || text[length] == '_' || (guchar) text[length] >= 0x80)
        length++;

      word = g_strndup (text, length);
      index = clx_graph_find_variable (graph, word, NULL);
      if (index != CLX_NONE)
        clx_indices_add (mentions, index);
      text += MAX (length, 1);
    }

  clx_indices_normalize (mentions);
  return mentions;
}

static ClxMap *
translate_map (const ClxGraph *graph, const char *text, const GArray *mentions, GError **error)
{
  g_autofree ClxMapName *names = g_new0 (ClxMapName, mentions->len);

  for (guint i = 0; i < mentions->len; i++)
    {
      const ClxVariable *variable = clx_graph_get_variable (graph, clx_indices_get (mentions, i));

      names[i] = (ClxMapName){ variable->name, variable->type, variable->is_memory };
      if (variable->declaration == NULL)
        names[i].type.scalar = CLX_SCALAR_INT;
      else if (!variable->is_memory && variable->type.scalar == CLX_SCALAR_HALF)
        names[i].type.scalar = CLX_SCALAR_FLOAT;
      else if (variable->storage != CLX_STORAGE_BUFFER)
        {
          names[i].type = clx_storage_get_value_type (variable->storage, variable->type);
          names[i].image_dims = variable->declaration->axes->len;
        }
      else
        names[i].is_single = clx_variable_is_single (variable);
    }

  return clx_map_new (text, names, mentions->len, error);
}

/* @word names a type, or a value of one, that a generated kernel would compute with. */
static gboolean
check_doubles (const ClxGraph *graph, const char *word, GError **error)
{
  return word == NULL || clx_device_has_doubles (graph->runtime->device) ||
         clx_refuse (error, CLX_ERROR_NOT_SUPPORTED,
                     "“%s” needs double precision, which %s does not have (cl_khr_fp64); use float",
                     word, graph->runtime->device->name);
}

/* Refuses an image for which a generated kernel would not compile. */
static gboolean
check_pixels (const ClxGraph *graph, const ClxVariable *variable, gboolean is_written,
              GError **error)
{
  ClxDevice *device = graph->runtime->device;

  if (variable->storage == CLX_STORAGE_BUFFER)
    return TRUE;
  if (!clx_device_has_images (device))
    return clx_refuse (error, CLX_ERROR_NOT_SUPPORTED, "“%s” is an image, but %s has no images",
                       variable->name, device->name);
  if (variable->type.width == 3 || variable->type.width > 4 ||
      clx_scalar_get_size (variable->type.scalar) > 4)
    return clx_refuse (error, CLX_ERROR_NOT_SUPPORTED,
                       "a pixel has 1, 2 or 4 channels of at most 32 bits, but “%s” is %s",
                       variable->name, variable->declaration->text);

  return variable->declaration->axes->len < 3 || !is_written ||
         clx_device_has_extension (device, "cl_khr_3d_image_writes") ||
         clx_refuse (error, CLX_ERROR_NOT_SUPPORTED,
                     "%s cannot write the 3D image “%s” (cl_khr_3d_image_writes); write a buffer "
                     "and copy it",
                     device->name, variable->name);
}

static gboolean
resolve_map (ClxGraph *graph, ClxStage *stage, GError **error)
{
  const char *text = stage->statement->words[0];
  g_autoptr (GArray) mentions = find_mentions (graph, text);
  g_autoptr (ClxMap) map = translate_map (graph, text, mentions, NULL);

  /* Once more with every name, so that the error can suggest one. */
  if (map == NULL)
    {
      g_array_set_size (mentions, 0);
      for (guint i = 0; i < graph->variables->len; i++)
        clx_indices_add (mentions, i);
      map = translate_map (graph, text, mentions, error);
    }
  if (map == NULL || !check_doubles (graph, map->double_word, error))
    return FALSE;

  stage->n_operands = map->n_parameters;
  stage->operands = g_new0 (ClxOperand, map->n_parameters);
  for (guint i = 0; i < map->n_parameters; i++)
    {
      const ClxMapParameter *parameter = &map->parameters[i];
      ClxOperand *operand = &stage->operands[i];

      take_variable (graph, operand, clx_indices_get (mentions, parameter->name));
      if (operand->kind != CLX_OPERAND_MEMORY)
        continue;
      if (!check_pixels (graph, get_variable (graph, operand), parameter->written, error))
        return FALSE;

      operand->is_walked = parameter->is_walked;
      operand->declared = (parameter->read ? CLX_USE_READ : 0) |
                          (parameter->written || parameter->is_copy ? CLX_USE_WRITE : 0);
    }

  stage->kernel =
      clx_kernel_new_generated (graph->runtime, map->source, NULL, CLX_MAP_KERNEL_NAME, error);
  return stage->kernel != NULL && bind_arguments (graph, stage, error);
}

static ClxVariable *
name_memory (ClxGraph *graph, ClxOperand *operand, const char *name, ClxUseFlags use,
             GError **error)
{
  operand->kind = CLX_OPERAND_MEMORY;
  operand->variable = clx_graph_find_memory (graph, name, error);
  if (operand->variable == CLX_NONE)
    return NULL;

  use_memory (graph, operand, use);
  return get_variable (graph, operand);
}

static gboolean
resolve_fill (ClxGraph *graph, ClxStage *stage, GError **error)
{
  const ClxVariable *buffer = name_memory (graph, &stage->operands[CLX_DESTINATION],
                                           stage->statement->words[0], CLX_USE_WRITE, error);

  if (buffer == NULL || !clx_graph_read_operand (graph, &stage->operands[CLX_SOURCE], error))
    return FALSE;

  if (stage->operands[CLX_SOURCE].kind == CLX_OPERAND_MEMORY)
    return refuse (error, "a fill takes a number, but “%s” is on the device; use a map",
                   get_variable (graph, &stage->operands[CLX_SOURCE])->name);

  clx_graph_check_division (graph, stage, &stage->operands[CLX_SOURCE], buffer->type);
  if (clx_graph_check_element (graph, &stage->operands[CLX_SOURCE], buffer->type, error))
    return TRUE;

  g_prefix_error (error, "“%s” holds %s, but ", buffer->name,
                  clx_element_type_get_name (buffer->type));
  return FALSE;
}

static gboolean
refuse_pair (const char *rule, const ClxVariable *a, const ClxVariable *b, GError **error)
{
  return refuse (error, "%s, but “%s” is %s and “%s” is %s", rule, a->name, a->declaration->text,
                 b->name, b->declaration->text);
}

static gboolean
resolve_axis (ClxStage *stage, const ClxVariable *from, const ClxVariable *into, GError **error)
{
  int n_axes = from->declaration->axes->len, n_kept = into->declaration->axes->len;

  if (stage->axis < -n_axes || stage->axis >= n_axes)
    return refuse (error, "there is no axis %d, as “%s” is %s", stage->axis, from->name,
                   from->declaration->text);

  stage->axis += stage->axis < 0 ? n_axes : 0;
  return n_kept == n_axes || n_kept == n_axes - 1 ||
         refuse_pair (
             "the destination lacks the axis or has it with length 1, and keeps the others", from,
             into, error);
}

static gboolean
check_result_type (const ClxStage *stage, const ClxVariable *from, const ClxVariable *into,
                   GError **error)
{
  if (clx_reduce_gives_index (stage->operation))
    return !clx_scalar_is_float (into->type.scalar) ||
           refuse_pair ("an index is an integer", from, into, error);
  if (clx_scalar_is_float (into->type.scalar))
    return TRUE;
  if (clx_scalar_is_float (from->type.scalar))
    return refuse_pair ("a reduction of floats gives a float", from, into, error);

  return from->storage != CLX_STORAGE_NORMALIZED_IMAGE ||
         refuse_pair ("a reduction of a normalised image gives a float", from, into, error);
}

static gboolean
resolve_copy_or_reduce (ClxGraph *graph, ClxStage *stage, GError **error)
{
  static const ClxReduceOperation operations[] = {
    [CLX_REDUCTION_SUM] = CLX_REDUCE_SUM,       [CLX_REDUCTION_MIN] = CLX_REDUCE_MIN,
    [CLX_REDUCTION_MAX] = CLX_REDUCE_MAX,       [CLX_REDUCTION_ARGMIN] = CLX_REDUCE_ARGMIN,
    [CLX_REDUCTION_ARGMAX] = CLX_REDUCE_ARGMAX,
  };
  char *const *names = stage->statement->words;
  const ClxVariable *from =
      name_memory (graph, &stage->operands[CLX_SOURCE], names[0], CLX_USE_READ, error);
  const ClxVariable *into = from == NULL ? NULL
                                         : name_memory (graph, &stage->operands[CLX_DESTINATION],
                                                        names[1], CLX_USE_WRITE, error);

  if (into == NULL)
    return FALSE;
  if (from == into)
    return refuse (error, "“%s” is both the source and the destination", from->name);

  if (stage->kind == CLX_STAGE_KIND_COPY)
    return from->type.scalar == into->type.scalar ||
           refuse_pair ("a copy converts nothing", from, into, error);

  if (stage->statement->number >= G_N_ELEMENTS (operations))
    return refuse (error, "%u is not a ClxReduction", stage->statement->number);

  stage->operation = operations[stage->statement->number];
  if (into->storage != CLX_STORAGE_BUFFER)
    return refuse_pair ("a reduction gives a buffer", from, into, error);
  if (!check_pixels (graph, from, FALSE, error))
    return FALSE;
  if (from->type.width != into->type.width)
    return refuse_pair ("a reduction keeps the number of components", from, into, error);
  if (!check_result_type (stage, from, into, error) ||
      (stage->has_axis && !resolve_axis (stage, from, into, error)))
    return FALSE;

  return check_doubles (graph,
                        from->type.scalar == CLX_SCALAR_DOUBLE   ? from->name
                        : into->type.scalar == CLX_SCALAR_DOUBLE ? into->name
                                                                 : NULL,
                        error);
}

/* Its code is unknown, so it may count on any alignment, and on what it writes keeping its
 * contents. */
static gboolean
resolve_call (ClxGraph *graph, ClxStage *stage, GError **error)
{
  for (guint i = 0; i < stage->n_operands; i++)
    {
      ClxOperand *operand = &stage->operands[i];
      gboolean writes = i >= stage->statement->number;
      ClxVariable *buffer;

      operand->declared = writes ? CLX_USE_WRITE : CLX_USE_READ;
      operand->is_write_only = writes;
      buffer = name_memory (graph, operand, g_value_get_string (operand->value),
                            operand->declared | CLX_USE_READ, error);
      if (buffer == NULL)
        return FALSE;
      if (buffer->storage != CLX_STORAGE_BUFFER)
        return refuse (error, "a call takes buffers, but “%s” is %s", buffer->name,
                       buffer->declaration->text);
      buffer->escapes = TRUE;
    }

  return TRUE;
}

static gboolean
resolve_flag (ClxGraph *graph, ClxStage *loop, GError **error)
{
  const ClxVariable *flag = get_variable (graph, &loop->operands[CLX_LOOP_FLAG]);

  use_memory (graph, &loop->operands[CLX_LOOP_FLAG], CLX_USE_READ);
  if (flag->storage != CLX_STORAGE_BUFFER || flag->type.width != 1)
    return refuse (error, "a loop's flag is a buffer of one number, but “%s” is %s", flag->name,
                   flag->declaration->text);

  return loop->check_every > 0 || refuse (error, "check_every must be at least 1");
}

static gboolean
resolve_rotation (ClxGraph *graph, ClxStage *loop, GError **error)
{
  const ClxVariable *first = get_variable (graph, &loop->operands[CLX_LOOP_FIRST]);

  for (guint i = CLX_LOOP_FIRST; i < loop->n_operands; i++)
    {
      ClxVariable *variable = get_variable (graph, &loop->operands[i]);

      use_memory (graph, &loop->operands[i], CLX_USE_READ | CLX_USE_WRITE);
      variable->is_swapped = TRUE;
      for (guint j = CLX_LOOP_FIRST; j < i; j++)
        if (loop->operands[j].variable == loop->operands[i].variable)
          return refuse (error,
                         clx_stage_count_rotated (loop) > 2 ? "“%s” is rotated twice"
                                                            : "“%s” is swapped with itself",
                         variable->name);

      if (variable->storage != first->storage ||
          !clx_element_type_equal (variable->type, first->type))
        return refuse_pair (clx_stage_get_rotation_rule (loop), first, variable, error);
    }

  return TRUE;
}

static gboolean
resolve_loop (ClxGraph *graph, ClxStage *loop, GError **error)
{
  ClxOperand *operands = loop->operands;

  if (!clx_graph_read_operand (graph, &operands[CLX_LOOP_REPEAT], error))
    return FALSE;

  if (!clx_graph_check_element (graph, &operands[CLX_LOOP_REPEAT], CLX_REPEAT_TYPE, error))
    {
      g_prefix_error (error, CLX_REPEAT_RULE);
      return FALSE;
    }

  if (loop->checks_first && operands[CLX_LOOP_FLAG].kind == CLX_OPERAND_MISSING)
    return refuse (error, "check_first goes only with a flag");

  return (operands[CLX_LOOP_FLAG].kind == CLX_OPERAND_MISSING ||
          resolve_flag (graph, loop, error)) &&
         (operands[CLX_LOOP_FIRST].kind == CLX_OPERAND_MISSING ||
          resolve_rotation (graph, loop, error));
}

static gboolean
resolve (ClxGraph *graph, ClxStage *stage, GHashTable *ported, GError **error)
{
  if (stage->inclusion != NULL)
    return stage->signature == NULL || load_values (graph, stage, error);

  switch (stage->kind)
    {
    case CLX_STAGE_KIND_KERNEL:
      return resolve_kernel (graph, stage, ported, error);
    case CLX_STAGE_KIND_MAP:
      return resolve_map (graph, stage, error);
    case CLX_STAGE_KIND_FILL:
      return resolve_fill (graph, stage, error);
    case CLX_STAGE_KIND_CALL:
      return resolve_call (graph, stage, error);
    case CLX_STAGE_KIND_LOOP:
      return resolve_loop (graph, stage, error);
    default:
      return resolve_copy_or_reduce (graph, stage, error);
    }
}

static gboolean
takes_pixels (const ClxGraph *graph, const ClxStage *stage)
{
  g_autoptr (GArray) mentions = NULL;

  if (stage->inclusion != NULL ||
      (stage->kind != CLX_STAGE_KIND_MAP && stage->kind != CLX_STAGE_KIND_REDUCE))
    return FALSE;

  mentions = find_mentions (graph, stage->statement->words[0]);
  for (guint i = 0; i < mentions->len; i++)
    if (clx_graph_get_variable (graph, clx_indices_get (mentions, i))->storage !=
        CLX_STORAGE_BUFFER)
      return TRUE;

  return FALSE;
}

static gboolean
resolve_all (ClxGraph *self, gboolean of_pixels, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) ported = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->stages->len; i++)
    {
      ClxStage *stage = clx_graph_get_stage (self, i);

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (takes_pixels (self, stage) == of_pixels && !resolve (self, stage, ported, error))
        return clx_graph_blame (self, stage, error);
    }

  return TRUE;
}

gboolean
clx_graph_resolve_stages (ClxGraph *self, GCancellable *cancellable, GError **error)
{
  return resolve_all (self, FALSE, cancellable, error);
}

gboolean
clx_graph_resolve_pixel_stages (ClxGraph *self, GCancellable *cancellable, GError **error)
{
  return resolve_all (self, TRUE, cancellable, error);
}
