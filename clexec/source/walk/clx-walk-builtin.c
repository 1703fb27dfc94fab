#include "clexec/source/walk/clx-walk-private.h"

static const struct
{
  const char *name;
  ClxTermKind kind;
  gint64 beyond; /* its value past the third axis */
} queries[] = {
  { "get_global_id", CLX_TERM_ID, 0 },          { "get_global_size", CLX_TERM_SIZE, 1 },
  { "get_global_offset", CLX_TERM_OFFSET, 0 },  { "get_local_id", CLX_TERM_LOCAL_ID, 0 },
  { "get_local_size", CLX_TERM_LOCAL_SIZE, 1 }, { "get_group_id", CLX_TERM_GROUP_ID, 0 },
  { "get_num_groups", CLX_TERM_N_GROUPS, 1 },
};

static ClxValue
lose_all (ClxWalk *self, const ClxValue *values, guint n_values)
{
  for (guint i = 0; i < n_values; i++)
    clx_walk_lose (self, values[i]);

  return (ClxValue){ 0 };
}

static ClxValue
walk_item_query (ClxWalk *self, const ClxTerm *axis, guint query)
{
  ClxTermKind kind = queries[query].kind;

  if (axis == NULL || axis->kind != CLX_TERM_CONSTANT || axis->value < 0 ||
      axis->value > G_MAXINT32)
    {
      self->model->n_dims = 3;
      return clx_walk_lose (self,
                            (ClxValue){ { axis, clx_term_leaf (self->terms, kind, 0, NULL) } });
    }

  if (axis->value > 2)
    return (ClxValue){ { clx_term_constant (self->terms, queries[query].beyond) } };

  if (kind == CLX_TERM_ID || kind == CLX_TERM_GROUP_ID)
    self->model->n_dims = MAX (self->model->n_dims, axis->value + 1);
  return (ClxValue){ { clx_term_leaf (self->terms, kind, axis->value, NULL) } };
}

/* vloadN (offset, p), vstoreN (value, offset, p), and their kin for halves. */
static void
walk_vector_access (ClxWalk *self, const ClxNode *call, const ClxValue *arguments)
{
  const char *name = call->token->text;
  gboolean writes = call->builtin == CLX_BUILTIN_STORE;
  const ClxType *type = call->last_child->type->target;
  guint width = MAX (g_ascii_strtoull (name + strcspn (name, "123456789"), NULL, 10), 1);
  guint stride = width == 3 && strstr (name, "a_half") != NULL ? 4 : width;
  guint64 size_bytes = clx_walk_get_size (self, type);
  const ClxTerm *count = arguments[writes].terms[0];
  ClxValue pointer = arguments[writes + 1];

  lose_all (self, arguments, writes);

  /* As a size_t, a negative offset is far beyond the buffer. */
  if (count != NULL)
    count = clx_term_convert (self->terms, count, clx_integer_type_get (&clx_size_type));

  pointer = clx_walk_advance (self, pointer, count, stride * size_bytes);
  clx_walk_add_access (self, &pointer,
                       (ClxAccessEntry){ .reads = !writes,
                                         .writes = writes,
                                         .size_bytes = width * size_bytes,
                                         .components = CLX_ALL_COMPONENTS,
                                         .site = CLX_SITE_CALL,
                                         .node = call,
                                         .type = type });
}

static ClxImageUse
get_image_use (const char *function)
{
  return g_str_has_suffix (function, "ui")  ? CLX_IMAGE_USE_UNSIGNED
         : g_str_has_suffix (function, "i") ? CLX_IMAGE_USE_SIGNED
                                            : CLX_IMAGE_USE_FLOAT;
}

/* read_image* (image, [sampler,] position) and write_image* (image, position, value) */
static void
walk_image_access (ClxWalk *self, const ClxNode *call, const ClxValue *arguments, guint n_arguments)
{
  gboolean writes = call->builtin == CLX_BUILTIN_WRITE_IMAGE;
  const ClxNode *position = writes ? call->child->next : call->last_child;
  ClxValue image = arguments[0], coordinates = arguments[writes ? 1 : n_arguments - 1];
  ClxAccessEntry access = { .reads = !writes,
                            .writes = writes,
                            .size_bytes = 1,
                            .components = CLX_ALL_COMPONENTS,
                            .sampler = clx_term_constant (self->terms, CLX_SAMPLING_INSIDE),
                            .site = CLX_SITE_IMAGE,
                            .node = call };
  guint n_dims = call->child->type->image_dims;

  if (!writes && n_arguments == 3)
    access.sampler = arguments[1].terms[0] != NULL
                         ? arguments[1].terms[0]
                         : clx_term_constant (self->terms, CLX_SAMPLING_OTHER);

  lose_all (self, arguments + 1, n_arguments - 1);
  for (guint d = 0; d < (n_dims > 0 ? n_dims : 3); d++)
    access.index[d] = n_dims > 0 && coordinates.terms[d] != NULL &&
                              position->type->element.scalar == CLX_SCALAR_INT
                          ? coordinates.terms[d]
                          : clx_term_unknown (self->terms, NULL);

  for (guint64 targets = image.targets; targets != 0; targets &= targets - 1)
    self->facts->parameters[__builtin_ctzll (targets)].image_use |=
        get_image_use (call->token->text);
  if (g_str_has_suffix (call->token->text, "h"))
    clx_walk_hold (self, image.targets, call->token);

  clx_walk_add_access (self, &image, access);
}

static ClxValue
walk_query (ClxWalk *self, const ClxNode *call, const ClxValue *arguments, guint n_arguments)
{
  ClxValue subject = arguments[0], result = { 0 };
  int target = clx_value_get_target (&subject), axis = clx_image_query_get_axis (call);
  guint n_dims = call->child->type->kind == CLX_KIND_IMAGE ? call->child->type->image_dims : 0;

  lose_all (self, arguments + 1, n_arguments - 1);
  if (target < 0 || n_dims == 0 || axis < 0)
    {
      clx_walk_hold (self, subject.targets, call->token);
      return clx_walk_lose (self, (ClxValue){ { subject.terms[0] } });
    }

  self->model->measured_images |= subject.targets;
  for (guint i = 0; i < (axis == CLX_ALL_AXES ? n_dims : 1); i++)
    result.terms[i] = clx_term_leaf (
        self->terms, CLX_TERM_ARGUMENT, 4 * target + (axis == CLX_ALL_AXES ? i : (guint) axis),
        clx_integer_type_get (clx_type_get_number (CLX_SCALAR_INT, 1)));
  return result;
}

int
clx_image_query_get_axis (const ClxNode *call)
{
  static const char *const names[] = { "get_image_width", "get_image_height",
                                       "get_image_depth", [CLX_ALL_AXES] = "get_image_dim" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (clx_token_is (call->token, names[i]))
      return i;

  return -1;
}

/* Atomic functions take the pointer first, and those with a second result take it last. */
static void
walk_with_pointer (ClxWalk *self, const ClxNode *call, const ClxValue *arguments, guint n_arguments)
{
  gboolean is_atomic = call->builtin == CLX_BUILTIN_GROUPED;
  const ClxNode *argument = is_atomic ? call->child : call->last_child;
  ClxValue pointer = arguments[is_atomic ? 0 : n_arguments - 1];

  lose_all (self, arguments + is_atomic, n_arguments - 1);
  clx_walk_add_access (
      self, &pointer,
      (ClxAccessEntry){ .reads = is_atomic,
                        .writes = TRUE,
                        .size_bytes = clx_walk_get_size (self, argument->type->target),
                        .components = is_atomic ? 0 : CLX_ALL_COMPONENTS,
                        .site = is_atomic ? CLX_SITE_NONE : CLX_SITE_CALL,
                        .node = call,
                        .type = argument->type->target });
}

static const ClxTerm *
calculate (ClxWalk *self, const ClxNode *call, const ClxTerm *const *operands)
{
  const ClxIntegerType *type = clx_integer_type_get (call->type);
  const ClxIntegerType *narrow = clx_integer_type_get_narrow (type->kept.low < 0);
  ClxTerms *terms = self->terms;
  const ClxTerm *zero = clx_term_constant (terms, 0), *first;

  if (g_str_has_prefix (call->token->text, "convert_"))
    return operands[0];

  if (clx_token_is (call->token, "abs"))
    return clx_term_convert (
        terms,
        clx_term_choose (terms, clx_term_combine (terms, CLX_TERM_LESS, operands[0], zero, NULL),
                         clx_term_combine (terms, CLX_TERM_SUBTRACT, zero, operands[0], NULL),
                         operands[0]),
        type);

  if (g_str_has_suffix (call->token->text, "24"))
    first =
        clx_term_combine (terms, CLX_TERM_MULTIPLY, clx_term_convert (terms, operands[0], narrow),
                          clx_term_convert (terms, operands[1], narrow), type);
  else
    first =
        clx_term_combine (terms, clx_token_is (call->token, "min") ? CLX_TERM_MIN : CLX_TERM_MAX,
                          operands[0], operands[1], type);

  return operands[2] == NULL
             ? first
             : clx_term_combine (terms,
                                 clx_token_is (call->token, "clamp") ? CLX_TERM_MIN : CLX_TERM_ADD,
                                 first, operands[2], type);
}

/* How many arguments it has, if it is one of the integer functions that are followed; else 0. */
static guint
get_integer_arity (const ClxNode *call)
{
  const char *name = call->token->text;

  if (clx_walk_count_components (call->type) == 0 || call->builtin != CLX_BUILTIN_PURE)
    return 0;
  if (g_str_has_prefix (name, "convert_"))
    return strstr (name, "_sat") == NULL &&
           (!clx_type_is_float (call->child->type) || strstr (name, "_rt") == NULL);
  if (g_str_equal (name, "abs"))
    return clx_walk_count_components (call->child->type) == clx_walk_count_components (call->type);

  return clx_word_is_in (name, " min max mul24 ") ? 2 : 3 * clx_word_is_in (name, " clamp mad24 ");
}

static ClxValue
walk_integer_function (ClxWalk *self, const ClxNode *call, const ClxValue *given)
{
  ClxValue arguments[3] = { 0 }, result = { 0 };
  guint n_arguments = 0;

  for (const ClxNode *child = call->child; child != NULL; child = child->next)
    {
      const ClxType *type = clx_token_is (call->token, "abs") ? child->type : call->type;

      arguments[n_arguments++] =
          clx_walk_fill_in (self, clx_walk_convert (self, *given++, child->type, type), type);
    }

  for (guint i = 0; i < clx_walk_count_components (call->type); i++)
    result.terms[i] = calculate (
        self, call,
        (const ClxTerm *[]){ arguments[0].terms[i], arguments[1].terms[i], arguments[2].terms[i] });

  return result;
}

static ClxValue
walk_real_function (ClxWalk *self, const ClxNode *call, const ClxValue *arguments,
                    guint n_arguments)
{
  const ClxReal *a = clx_walk_get_real (self, &arguments[0], call->child->type);
  const ClxReal *b =
      n_arguments > 1 ? clx_walk_get_real (self, &arguments[1], call->last_child->type) : NULL;

  lose_all (self, arguments, n_arguments);
  return (ClxValue){ .real = clx_walk_combine_reals (self, call->token->text, a, b) };
}

ClxValue
clx_walk_builtin (ClxWalk *self, const ClxNode *call, const ClxValue *arguments, guint n_arguments)
{
  ClxBuiltin kind = call->builtin;

  if (n_arguments == 0)
    return (ClxValue){ 0 };
  if (n_arguments == get_integer_arity (call))
    return walk_integer_function (self, call, arguments);

  for (guint i = 0; kind != CLX_BUILTIN_PURE && i < G_N_ELEMENTS (queries); i++)
    if (n_arguments == 1 && clx_token_is (call->token, queries[i].name))
      return walk_item_query (self, arguments[0].terms[0], i);

  if (kind == CLX_BUILTIN_QUERY)
    return walk_query (self, call, arguments, n_arguments);

  if (((kind == CLX_BUILTIN_LOAD && n_arguments == 2) ||
       (kind == CLX_BUILTIN_STORE && n_arguments == 3)) &&
      clx_type_is_pointer_or_array (call->last_child->type))
    walk_vector_access (self, call, arguments);
  else if (((kind == CLX_BUILTIN_READ_IMAGE && n_arguments == 2) ||
            ((kind == CLX_BUILTIN_READ_IMAGE || kind == CLX_BUILTIN_WRITE_IMAGE) &&
             n_arguments == 3)) &&
           call->child->type->kind == CLX_KIND_IMAGE)
    walk_image_access (self, call, arguments, n_arguments);
  else if ((kind == CLX_BUILTIN_PURE && clx_type_is_pointer_or_array (call->last_child->type)) ||
           (g_str_has_prefix (call->token->text, "atom") &&
            clx_type_is_pointer_or_array (call->child->type)))
    walk_with_pointer (self, call, arguments, n_arguments);
  else if (kind == CLX_BUILTIN_PURE && n_arguments <= 2 && clx_type_is_real (call->type))
    return walk_real_function (self, call, arguments, n_arguments);
  else
    lose_all (self, arguments, n_arguments);

  return (ClxValue){ 0 };
}
