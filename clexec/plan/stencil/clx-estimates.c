#include "clexec/plan/stencil/clx-estimates-private.h"

#include "clexec/plan/clx-check-group-private.h"

typedef struct
{
  guint64 digest;
  ClxEstimate estimate;
} Entry;

GHashTable *
clx_estimates_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
}

static void
mix (guint64 *digest, guint64 word)
{
  *digest = (*digest ^ word) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  *digest ^= *digest >> 32;
}

static void
mix_stage (guint64 *digest, const ClxFusionStage *stage)
{
  mix (digest, (guintptr) stage->facts);
  mix (digest, stage->phase);
  for (guint d = 0; d < stage->n_dims; d++)
    {
      mix (digest, stage->range[d]);
      mix (digest, stage->local[d]);
    }

  for (guint p = 0; p < stage->facts->n_parameters; p++)
    {
      const ClxFusionArgument *argument = &stage->arguments[p];
      const ClxParameterFacts *facts = &stage->facts->parameters[p];

      mix (digest, argument->buffer);
      if (!facts->is_stride && !facts->decides_layout)
        continue;

      mix (digest, argument->amount.is_known << 1 | argument->is_adjustable);
      for (guint i = 0; i < G_N_ELEMENTS (argument->amount.values); i++)
        mix (digest, argument->amount.values[i]);
    }
}

static void
mix_buffer (guint64 *digest, const ClxFusionBuffer *buffer)
{
  mix (digest, buffer->storage << 2 | buffer->defined_before << 1 | buffer->needed_after);
  mix (digest, buffer->shape.type.scalar << 8 | buffer->shape.type.width);
  for (guint a = 0; a < buffer->shape.n_axes; a++)
    mix (digest, buffer->shape.axes[a]);
}

/* It leaves out the values that shape no access. Those seldom change an estimate, and a group is
 * checked again when it is generated. */
static guint64
digest_group (const ClxFusionView *view)
{
  const ClxFusionGroup *group = &view->group;
  guint64 digest = 1 + group->is_repeated;

  for (guint i = 0; i < group->n_stages; i++)
    mix_stage (&digest, &group->stages[i]);
  for (guint i = 0; i < group->n_buffers; i++)
    mix_buffer (&digest, &group->buffers[i]);

  return digest;
}

ClxEstimate *
clx_estimates_look_up (GHashTable *estimates, const ClxFusionView *view, guint max_estimates)
{
  guint64 digest = digest_group (view);
  Entry *entry = g_hash_table_lookup (estimates, &digest);
  g_autofree char *reason = NULL;

  if (entry == NULL && g_hash_table_size (estimates) >= max_estimates)
    return NULL;

  if (entry == NULL)
    {
      reason = clx_check_shown_group (view);
      entry = g_new (Entry, 1);
      *entry = (Entry){ digest, { reason == NULL } };
      g_hash_table_add (estimates, entry);
      if (reason == NULL)
        {
          entry->estimate.has_stencil = clx_fusion_group_has_stencil (&view->group);
          entry->estimate.may_read_neighbours = clx_fusion_group_may_read_neighbours (&view->group);
          entry->estimate.cost = clx_fusion_group_estimate (&view->group);
        }
    }

  entry->estimate.n_seen++;
  return &entry->estimate;
}

static char *
format_duration (double ns)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  guint unit = 0;

  for (; ns >= 1000 && unit + 1 < G_N_ELEMENTS (units); unit++)
    ns /= 1000;

  return g_strjoin (" ", g_ascii_formatd (number, sizeof number, ns < 10 ? "%.1f" : "%.0f", ns),
                    units[unit], NULL);
}

char *
clx_format_estimates (double ns, double other_ns)
{
  g_autofree char *first = format_duration (ns), *second = format_duration (other_ns);

  return g_strdup_printf ("an estimated %s, against %s", first, second);
}
