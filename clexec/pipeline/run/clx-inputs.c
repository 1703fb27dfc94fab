#include "clexec/base/clx-suggest-private.h"
#include "clexec/pipeline/clx-pipeline.h"
#include "clexec/pipeline/run/clx-inputs-private.h"
#include "clexec/plan/clx-scalars-private.h"
#include "clexec/runtime/memory/clx-host-copy-private.h"
#include "clexec/runtime/memory/clx-memory-private.h"

typedef struct
{
  const ClxGraph *graph;
  ClxInputs *inputs;
  ClxShape *shapes; /* of each input, with its declared element type */
  guint *binders;   /* for each size, the input that gave it its value, plus one */
} Pass;

static void
free_value (gpointer value)
{
  g_value_unset (value);
  g_free (value);
}

/**
 * clx_inputs_new: (skip)
 * @first_name: (nullable): the name of the first input
 * @...: its value as a `const GValue *`, then more names and values, then %NULL
 *
 * Makes the table of inputs for [method@Pipeline.execute] and [method@Stream.push] in C.
 *
 * ```c
 * g_autoptr (GHashTable) inputs =
 *     clx_inputs_new ("photo", CLX_VALUE (pixels), "amount", CLX_VALUE (0.8), NULL);
 * ```
 *
 * Returns: (transfer full) (element-type utf8 GValue): copies of the names and values
 */
GHashTable *
clx_inputs_new (const char *first_name, ...)
{
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_value);
  va_list arguments;

  va_start (arguments, first_name);
  for (const char *name = first_name; name != NULL; name = va_arg (arguments, const char *))
    g_hash_table_insert (table, g_strdup (name),
                         g_boxed_copy (G_TYPE_VALUE, va_arg (arguments, const GValue *)));
  va_end (arguments);

  return table;
}

guint
clx_inputs_find (const ClxGraph *graph, const char *name, GError **error)
{
  guint index = clx_graph_find_variable (graph, name, NULL);
  g_autofree const char **known = NULL;
  g_autofree char *hint = NULL;

  if (index < graph->n_inputs)
    return index;

  known = g_new0 (const char *, graph->n_inputs + 1);
  for (guint i = 0; i < graph->n_inputs; i++)
    known[i] = clx_graph_get_variable (graph, i)->name;
  hint = clx_suggest (name, known);
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "Pipeline “%s” has no input “%s”%s",
               graph->description->name, name, hint);
  return CLX_NONE;
}

static gboolean
check_names (const ClxGraph *graph, GHashTable *table, GError **error)
{
  GHashTableIter iter;
  gpointer name;

  g_hash_table_iter_init (&iter, table);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if (clx_inputs_find (graph, name, error) == CLX_NONE)
      return FALSE;

  return TRUE;
}

/* Completes a clause that follows "but". */
static gboolean
blame (const ClxVariable *input, GError **error)
{
  g_prefix_error (error, "Input “%s” is declared as %s, but ", input->name,
                  input->declaration->text);
  return FALSE;
}

static gboolean
refuse (const char *clause, const char *detail, GError **error)
{
  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT, "%s%s", clause, detail);
  return FALSE;
}

static gboolean
refuse_shape (const ClxShape *shape, GError **error)
{
  g_autofree char *text = clx_shape_to_string (shape);

  return refuse ("the data is ", text, error);
}

/* An array is how a number or a vector comes out of a file or an earlier run. */
static gboolean
store_array (const ClxArray *array, ClxElementType type, guint8 *bytes, GError **error)
{
  ClxScalar scalar = array->shape.type.scalar;
  guint8 data[CLX_MAX_ELEMENT_BYTES];
  gsize n_numbers = clx_shape_get_n_elements (&array->shape) * array->shape.type.width;
  gsize step = n_numbers > 1 ? clx_scalar_get_size (scalar) : 0;

  if (n_numbers != 1 && n_numbers != type.width)
    return refuse_shape (&array->shape, error);

  clx_array_gather (array, 0, clx_shape_get_size_bytes (&array->shape), data);
  for (guint i = 0; i < type.width; i++)
    if (!clx_number_store (clx_number_load (scalar, data + i * step), type.scalar,
                           bytes + i * clx_scalar_get_size (type.scalar), error))
      return FALSE;

  return TRUE;
}

static gboolean
bind_scalar (const ClxVariable *input, const GValue *value, guint8 *bytes, GError **error)
{
  return G_VALUE_HOLDS (value, CLX_TYPE_ARRAY)
             ? store_array (g_value_get_boxed (value), input->type, bytes, error)
             : clx_value_store (value, input->type, bytes, error);
}

static gboolean
check_storage (const ClxVariable *input, ClxStorage storage, GError **error)
{
  static const char *const names[] = {
    [CLX_STORAGE_BUFFER] = "a buffer",
    [CLX_STORAGE_IMAGE] = "an image that is not normalised",
    [CLX_STORAGE_NORMALIZED_IMAGE] = "a normalised image",
  };

  if (storage == input->storage)
    return TRUE;

  g_set_error (error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
               "the value is %s where the stages need %s", names[storage], names[input->storage]);
  return FALSE;
}

static gboolean
bind_data (Pass *pass, guint index, const GValue *value, GError **error)
{
  const ClxVariable *input = clx_graph_get_variable (pass->graph, index);
  gpointer object = G_VALUE_HOLDS_OBJECT (value) ? g_value_get_object (value) : NULL;
  ClxInputData *data = &pass->inputs->data[index];
  const ClxShape *shape;

  if (CLX_IS_MEMORY (object))
    {
      data->allocation = clx_memory_ref_allocation (object, pass->graph->runtime, error);
      if (data->allocation == NULL ||
          !check_storage (input, clx_allocation_get_storage (data->allocation), error))
        return FALSE;
      shape = clx_memory_peek_shape (object);
      pass->inputs->has_allocations = TRUE;
    }
  else if (G_VALUE_HOLDS (value, CLX_TYPE_ARRAY))
    {
      data->array = clx_array_ref (g_value_get_boxed (value));
      shape = &data->array->shape;
      pass->inputs->has_arrays = TRUE;
    }
  else
    {
      g_autofree char *what = clx_value_describe (value);

      return refuse ("the value is ", what, error);
    }

  /* Regrouping an image would change its format. */
  if (!clx_shape_regroup (shape, input->type, &pass->shapes[index]) ||
      pass->shapes[index].n_axes != input->declaration->axes->len ||
      (data->allocation != NULL && input->storage != CLX_STORAGE_BUFFER &&
       shape->type.width != input->type.width))
    return refuse_shape (shape, error);

  return TRUE;
}

static void
bind_sizes (Pass *pass, guint index)
{
  const ClxGraph *graph = pass->graph;
  const GPtrArray *axes = clx_graph_get_variable (graph, index)->declaration->axes;

  for (guint a = 0; a < axes->len; a++)
    {
      const char *name = clx_expression_get_lone_name (axes->pdata[a]);
      guint size = name != NULL ? clx_graph_find_variable (graph, name, NULL) : 0;
      gint64 length = pass->shapes[index].axes[a];

      if (size >= graph->n_inputs && pass->binders[size - graph->n_inputs] == 0)
        {
          pass->binders[size - graph->n_inputs] = index + 1;
          memcpy (pass->inputs->values + clx_graph_get_variable (graph, size)->offset_bytes,
                  &length, sizeof length);
        }
    }
}

static gboolean
bind_input (Pass *pass, guint index, GHashTable *table, GError **error)
{
  const ClxVariable *input = clx_graph_get_variable (pass->graph, index);
  const GValue *value = table != NULL ? g_hash_table_lookup (table, input->name) : NULL;

  if (value == NULL || clx_value_is_null (value))
    value = input->fallback;
  if (value == NULL)
    return refuse ("it was given no value", "", error);

  if (!input->is_memory)
    return bind_scalar (input, value, pass->inputs->values + input->offset_bytes, error);
  if (!bind_data (pass, index, value, error))
    return FALSE;

  bind_sizes (pass, index);
  return TRUE;
}

static gboolean
refuse_axis (const Pass *pass, guint index, guint axis, gsize wanted, GError **error)
{
  const ClxGraph *graph = pass->graph;
  const ClxExpression *expression =
      clx_graph_get_variable (graph, index)->declaration->axes->pdata[axis];
  const char *name = clx_expression_get_lone_name (expression);
  guint size = name != NULL ? clx_graph_find_variable (graph, name, NULL) : 0;
  g_autofree char *shape = clx_shape_to_string (&pass->shapes[index]);
  g_autoptr (GString) text = g_string_new (shape);

  if (clx_expression_get_names (expression)[0] != NULL)
    g_string_append_printf (text, " and “%s” is %zu", clx_expression_get_text (expression), wanted);
  if (size >= graph->n_inputs)
    g_string_append_printf (
        text, ", going by “%s”",
        clx_graph_get_variable (graph, pass->binders[size - graph->n_inputs] - 1)->name);

  return refuse ("the data is ", text->str, error);
}

static gboolean
check_shape (const Pass *pass, guint index, GError **error)
{
  const ClxVariable *input = clx_graph_get_variable (pass->graph, index);
  ClxScalars scalars = { pass->graph, pass->inputs->values };
  ClxShape wanted;

  if (!clx_declaration_evaluate (input->declaration, clx_scalars_look_up, &scalars, &wanted, error))
    return clx_graph_blame_variable (pass->graph, input, error);

  for (guint a = 0; a < wanted.n_axes; a++)
    if (wanted.axes[a] != pass->shapes[index].axes[a])
      return refuse_axis (pass, index, a, wanted.axes[a], error) || blame (input, error);

  return TRUE;
}

static gboolean
check_binding (const Pass *pass, const ClxShapeBinding *binding, GError **error)
{
  const ClxVariable *bound = clx_graph_get_variable (pass->graph, binding->variable);
  ClxScalars scalars = { pass->graph, pass->inputs->values };
  g_autofree char *expected = NULL, *found = NULL;
  ClxShape wanted, given;

  if (!clx_declaration_evaluate (bound->declaration, clx_scalars_look_up, &scalars, &given, error))
    return clx_graph_blame_variable (pass->graph, bound, error);

  if (clx_declaration_evaluate (binding->declaration, clx_scalars_look_up, &scalars, &wanted,
                                error) &&
      (clx_shape_equal (&wanted, &given) ||
       clx_refuse (error, CLX_ERROR_INVALID_ARGUMENT, "its “%s” is %s, but “%s” is %s",
                   binding->port, expected = clx_shape_to_string (&wanted), bound->name,
                   found = clx_shape_to_string (&given))))
    return TRUE;

  g_prefix_error (error, "Stage “%s”: ", binding->stage);
  return clx_locate_error (binding->file_name, binding->line, error);
}

static gboolean
is_used_in_place (const ClxInputData *data)
{
  return data->allocation != NULL && !data->is_part;
}

/* Inputs that overlap, even through a third, get the same source. */
static void
find_sources (ClxInputs *self)
{
  guint32 *sources = (guint32 *) self->values + 1;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      sources[i] = is_used_in_place (&self->data[i]) ? i : CLX_SOURCE_HOST;
      for (guint j = 0; j < i && is_used_in_place (&self->data[i]); j++)
        if (is_used_in_place (&self->data[j]) && sources[j] != sources[i] &&
            clx_allocation_overlaps (self->data[i].allocation, self->data[j].allocation))
          {
            guint32 from = MAX (sources[i], sources[j]);
            guint32 to = MIN (sources[i], sources[j]);

            for (guint k = 0; k <= i; k++)
              if (sources[k] == from)
                sources[k] = to;
          }
    }
}

static ClxInputs *
allocate (const ClxGraph *graph)
{
  ClxInputs *self = g_malloc0 (sizeof (ClxInputs) + graph->n_inputs * sizeof (ClxInputData) +
                               graph->values_bytes);

  g_atomic_ref_count_init (&self->n_refs);
  clx_owner_thread_init (&self->owner_thread);
  self->n_inputs = graph->n_inputs;
  self->values = (guint8 *) &self->data[graph->n_inputs];
  return self;
}

ClxInputs *
clx_inputs_bind (const ClxGraph *graph, GHashTable *table, ClxPlanMode mode, GError **error)
{
  guint n_inputs = graph->n_inputs;
  g_autoptr (ClxInputs) self = allocate (graph);
  g_autofree ClxShape *shapes = g_new0 (ClxShape, n_inputs);
  g_autofree guint *binders = g_new0 (guint, graph->n_sizes);
  Pass pass = { graph, self, shapes, binders };

  *(guint32 *) self->values = mode;

  if (table != NULL && !check_names (graph, table, error))
    return NULL;

  for (guint i = 0; i < n_inputs; i++)
    if (!bind_input (&pass, i, table, error) && !blame (clx_graph_get_variable (graph, i), error))
      return NULL;

  for (guint i = 0; i < n_inputs; i++)
    if (clx_graph_get_variable (graph, i)->is_memory && !check_shape (&pass, i, error))
      return NULL;

  for (guint i = 0; i < graph->bindings->len; i++)
    if (!check_binding (&pass, &g_array_index (graph->bindings, ClxShapeBinding, i), error))
      return NULL;

  find_sources (self);
  return g_steal_pointer (&self);
}

gboolean
clx_inputs_check_value (const ClxGraph *graph, guint index, const GValue *value, guint8 *bytes,
                        GError **error)
{
  const ClxVariable *input = clx_graph_get_variable (graph, index);
  g_autoptr (GHashTable) table = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (ClxInputs) inputs = allocate (graph);
  g_autofree ClxShape *shapes = g_new0 (ClxShape, graph->n_inputs);
  g_autofree guint *binders = g_new0 (guint, graph->n_sizes);

  g_hash_table_insert (table, (gpointer) input->name, (gpointer) value);
  if (!bind_input (&(Pass){ graph, inputs, shapes, binders }, index, table, error))
    return blame (input, error);

  if (!input->is_memory)
    memcpy (bytes, inputs->values + input->offset_bytes, clx_element_type_get_size (input->type));
  return TRUE;
}

ClxInputs *
clx_inputs_assemble (const ClxGraph *graph, const guint8 *values, const ClxInputData *data)
{
  ClxInputs *self = allocate (graph);

  memcpy (self->values, values, graph->values_bytes);
  for (guint i = 0; i < self->n_inputs; i++)
    {
      self->data[i] = data[i];
      self->has_arrays |= data[i].array != NULL && clx_array_ref (data[i].array) != NULL;
      self->has_allocations |=
          data[i].allocation != NULL && clx_allocation_ref (data[i].allocation) != NULL;
    }

  find_sources (self);
  return self;
}

ClxInputs *
clx_inputs_vary (ClxInputs *self, const ClxGraph *graph, const guint8 *values,
                 const ClxWanted *wanted)
{
  ClxInputs *variant = allocate (graph);

  clx_owner_thread_clear (&variant->owner_thread);
  memcpy (variant->values, values, graph->values_bytes);
  memcpy (variant->data, self->data, self->n_inputs * sizeof *self->data);
  variant->has_arrays = self->has_arrays;
  variant->has_allocations = self->has_allocations;
  variant->wanted = g_memdup2 (wanted, graph->outputs->len * sizeof *wanted);
  variant->base = clx_inputs_ref (self);
  find_sources (variant);
  return variant;
}

ClxInputs *
clx_inputs_for_regions (ClxInputs *self, const ClxGraph *graph, const ClxWanted *wanted)
{
  return clx_inputs_vary (self, graph, self->values, wanted);
}

ClxInputs *
clx_inputs_for_region (ClxInputs *self, const ClxGraph *graph, const char *name,
                       const gsize *origin, gsize n_origin, const gsize *axes, gsize n_axes,
                       GError **error)
{
  guint output = clx_graph_find_output (graph, name, error);
  g_autofree ClxWanted *wanted = g_new0 (ClxWanted, graph->outputs->len);
  const ClxVariable *variable;
  ClxShape shape;

  if (output == CLX_NONE)
    return NULL;

  variable = clx_graph_get_variable (graph, clx_indices_get (graph->outputs, output));
  wanted[output].kind = CLX_WANT_REGION;
  if (!clx_declaration_evaluate (variable->declaration, clx_scalars_look_up,
                                 &(ClxScalars){ graph, self->values }, &shape, error))
    clx_graph_blame_variable (graph, variable, error);
  else if (!clx_region_init (&wanted[output].region, &shape, origin, n_origin, axes, n_axes, error))
    g_prefix_error (error, "Output “%s”: ", name);
  else
    return clx_inputs_for_regions (self, graph, wanted);

  return NULL;
}

ClxInputs *
clx_inputs_copy (const ClxInputs *self, const ClxGraph *graph, GError **error)
{
  g_autoptr (ClxInputs) copy = allocate (graph);

  /* It holds nothing of the application's, so any thread may free it. */
  clx_owner_thread_clear (&copy->owner_thread);
  memcpy (copy->values, self->values, graph->values_bytes);
  copy->has_arrays = self->has_arrays;
  copy->has_allocations = self->has_allocations;

  for (guint i = 0; i < self->n_inputs; i++)
    {
      if (self->data[i].allocation != NULL)
        copy->data[i].allocation = clx_allocation_ref (self->data[i].allocation);
      if (self->data[i].array == NULL)
        continue;

      copy->data[i].array = clx_host_copy (graph->runtime, self->data[i].array, error);
      if (copy->data[i].array == NULL)
        return NULL;
    }

  return g_steal_pointer (&copy);
}

gboolean
clx_inputs_has_allocation (const ClxInputs *self, const ClxAllocation *allocation)
{
  for (guint i = 0; i < self->n_inputs; i++)
    if (self->data[i].allocation == allocation)
      return TRUE;

  return FALSE;
}

ClxInputs *
clx_inputs_ref (ClxInputs *self)
{
  g_atomic_ref_count_inc (&self->n_refs);
  return self;
}

static void
inputs_free (gpointer data)
{
  ClxInputs *self = data;

  for (guint i = 0; self->base == NULL && i < self->n_inputs; i++)
    {
      g_clear_pointer (&self->data[i].array, clx_array_unref);
      g_clear_pointer (&self->data[i].allocation, clx_allocation_unref);
    }
  g_clear_pointer (&self->base, clx_inputs_unref);
  clx_owner_thread_clear (&self->owner_thread);
  g_free (self->wanted);
  g_free (self);
}

void
clx_inputs_unref (ClxInputs *self)
{
  if (g_atomic_ref_count_dec (&self->n_refs))
    clx_owner_thread_release (&self->owner_thread, inputs_free, self);
}
