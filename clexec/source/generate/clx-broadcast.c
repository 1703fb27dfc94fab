#include "clexec/source/generate/clx-broadcast-private.h"

#include "clexec/source/generate/clx-map-private.h"
#include "clexec/source/parse/clx-lexer-private.h"

/* The statements of a map without images see one axis, whichever buffers this size broadcasts. */
static const char flat_queries[] =
    "#define " CLX_MAP_INDEX "get_global_id(d) ((d) == 0 ? " CLX_MAP_INDEX " : 0)\n"
    "#define " CLX_MAP_INDEX "get_global_size(d) "
    "((d) == 0 ? get_global_size (0) * get_global_size (1) * get_global_size (2) : 1)\n";

/* Neighbouring axes of the target that go by one index. */
typedef struct
{
  gsize length;
  guint axis; /* one of them, counted from the last */
} Span;

typedef struct
{
  ClxParameter *const *parameters;
  const ClxShape *const *shapes;
  guint n_parameters;
  Span spans[CLX_MAX_AXES]; /* the fastest first; the third id serves all from the third on */
  guint n_spans;
} Grid;

static gsize
get_length (const ClxShape *shape, guint axis_from_last)
{
  return axis_from_last < shape->n_axes ? shape->axes[shape->n_axes - 1 - axis_from_last] : 1;
}

gboolean
clx_shape_broadcasts_to (const ClxShape *shape, const ClxShape *target)
{
  for (guint axis = 0; axis < shape->n_axes; axis++)
    if (get_length (shape, axis) != 1 && get_length (shape, axis) != get_length (target, axis))
      return FALSE;

  return TRUE;
}

/* A parameter without a @shape has every axis. */
static gboolean
has_span (const ClxShape *shape, Span span)
{
  return shape == NULL || get_length (shape, span.axis) != 1;
}

static gboolean
are_alike (const Grid *grid, Span a, Span b)
{
  for (guint i = 0; i < grid->n_parameters; i++)
    if (has_span (grid->shapes[i], a) != has_span (grid->shapes[i], b))
      return FALSE;

  return TRUE;
}

/* Axes are joined only as far as they must be, so that other stages over the target have the same
 * range and can merge. */
static void
find_spans (Grid *grid, const ClxShape *target, gboolean has_images)
{
  for (guint axis = 0; axis < MAX (target->n_axes, 1); axis++)
    if (has_images || get_length (target, axis) != 1)
      grid->spans[grid->n_spans++] = (Span){ get_length (target, axis), axis };

  for (guint i = grid->n_spans; grid->n_spans > 3 && i-- > 1;)
    if (are_alike (grid, grid->spans[i - 1], grid->spans[i]))
      {
        grid->spans[i - 1].length *= grid->spans[i].length;
        memmove (&grid->spans[i], &grid->spans[i + 1], (--grid->n_spans - i) * sizeof (Span));
      }
}

/* Of spans that share the third id, each has its place worked out with literal lengths. */
static void
append_index (const Grid *grid, const ClxShape *shape, GString *out)
{
  g_autoptr (GString) index = g_string_new (NULL);

  for (guint i = grid->n_spans; i-- > 0;)
    {
      gboolean is_shared = i >= 2 && grid->n_spans > 3;
      gsize length = MAX (grid->spans[i].length, 1), divisor = 1;

      if (!has_span (shape, grid->spans[i]) || (shape == NULL && i > 2))
        continue;

      if (index->len > 0 && is_shared)
        g_string_append_printf (g_string_prepend_c (index, '('), ") * %zu + ", length);
      else if (index->len > 0)
        g_string_append_printf (g_string_prepend_c (index, '('), ") * get_global_size (%u) + ", i);

      g_string_append_printf (index, "get_global_id (%u)", MIN (i, 2));
      for (guint j = 2; j < i; j++)
        divisor *= MAX (grid->spans[j].length, 1);
      if (is_shared && shape != NULL)
        g_string_append_printf (index, " / %zu %% %zu", divisor, length);
    }

  g_string_append (out, index->len > 0 ? index->str : "0");
}

/* The shape of the buffer that the index at @token goes into, as in “a[i]” or “vload_half (i, a)”,
 * if that is broadcast. */
static const ClxShape *
find_indexed (const Grid *grid, const ClxToken *token)
{
  const ClxToken *name = clx_token_is (token - 1, "[") ? token - 2 : token + 2;

  for (guint i = 0; i < grid->n_parameters; i++)
    if (clx_token_is (name, grid->parameters[i]->name))
      return grid->shapes[i];

  return NULL;
}

static char *
rewrite (const Grid *grid, const char *text, gboolean has_images)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  g_autoptr (GArray) line = clx_tokens_new ();
  g_autoptr (GArray) tokens = clx_tokens_new ();
  GString *out = g_string_new (flat_queries);
  guint offset = 0;
  ClxLexer lexer;

  clx_lexer_init (&lexer, text, strings);
  while (clx_lexer_read_line (&lexer, line))
    g_array_append_vals (tokens, line->data, line->len);

  for (const ClxToken *token = clx_tokens_get (tokens); token->kind != CLX_TOKEN_END; token++)
    if (!has_images && clx_token_is_in (token, " get_global_id get_global_size "))
      {
        g_string_append (g_string_append_len (out, text + offset, token->begin - offset),
                         CLX_MAP_INDEX);
        offset = token->begin;
      }
    else if (!clx_token_is (token, CLX_MAP_INDEX))
      continue;
    else if (clx_token_is (token + 1, "="))
      {
        g_string_append_len (out, text + offset, token[2].begin - offset);
        append_index (grid, NULL, out);
        while (!clx_token_is (token, ";"))
          token++;
        offset = token->begin;
      }
    else if (find_indexed (grid, token) != NULL)
      {
        g_string_append_len (out, text + offset, token->begin - offset);
        append_index (grid, find_indexed (grid, token), out);
        offset = token->end;
      }

  return g_string_free (g_string_append (out, text + offset), FALSE);
}

ClxBroadcastMap *
clx_broadcast_map_new (const char *text, ClxParameter *const *parameters,
                       const ClxShape *const *shapes, guint n_parameters, const ClxShape *target,
                       gboolean has_images)
{
  ClxBroadcastMap *self = g_new (ClxBroadcastMap, 1);
  Grid grid = { parameters, shapes, n_parameters };

  find_spans (&grid, target, has_images);
  *self = (ClxBroadcastMap){ rewrite (&grid, text, has_images),
                             .n_dims = CLAMP (grid.n_spans, 1, 3), .range = { 1, 1, 1 } };
  for (guint i = 0; i < grid.n_spans; i++)
    self->range[MIN (i, 2)] *= grid.spans[i].length;

  self->unit = clx_translation_unit_new (self->text, NULL);
  self->facts = clx_kernel_facts_new (self->unit, CLX_MAP_KERNEL_NAME, parameters, n_parameters);
  return self;
}

void
clx_broadcast_map_free (ClxBroadcastMap *self)
{
  clx_kernel_facts_free (self->facts);
  clx_translation_unit_free (self->unit);
  g_free (self->text);
  g_free (self);
}
