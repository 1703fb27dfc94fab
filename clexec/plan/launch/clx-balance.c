#include "clexec/plan/launch/clx-balance-private.h"

#define SMOOTHING 8

/* A device that was found too slow spends one part in this many on showing that it still is. */
#define RETRIAL_FACTOR 50

#define MIN_PATIENCE_US (2 * G_TIME_SPAN_MILLISECOND)
#define UNMEASURED_PATIENCE_US (10 * G_TIME_SPAN_SECOND)

static gboolean
is_measured (const ClxLoad *load)
{
  return load->n_ended >= 2;
}

/* A device that has gone quiet is at least as slow as its silence is long. */
static double
estimate_cost_us (const ClxBalance *self, const ClxLoad *load)
{
  gint64 silence_us = self->now_us - MAX (load->last_end_us, load->busy_since_us);

  return load->n_running > 0 ? MAX (load->cost_us, (double) silence_us / load->n_running)
                             : load->cost_us;
}

/* Results leave in order, so an item must be done before the faster devices have worked off all
 * that the stream can hold. Otherwise they would stand idle. */
static gboolean
keeps_up (const ClxBalance *self, guint64 allowed, const ClxLoad *load)
{
  double faster_rate = 0;

  for (guint i = 0; i < self->n_devices; i++)
    if ((allowed >> i & 1) && is_measured (&self->loads[i]) &&
        estimate_cost_us (self, &self->loads[i]) < load->cost_us)
      faster_rate += 1 / estimate_cost_us (self, &self->loads[i]);

  return (load->n_running + 1) * load->cost_us * faster_rate <= self->capacity;
}

static gboolean
is_on_trial (const ClxBalance *self, const ClxLoad *load)
{
  return load->n_running == 0 &&
         (!is_measured (load) ||
          (double) (self->now_us - load->last_end_us) > RETRIAL_FACTOR * load->cost_us);
}

guint
clx_balance_choose (const ClxBalance *self, guint64 allowed)
{
  gboolean has_rivals = (allowed & (allowed - 1)) != 0;
  guint best = CLX_NONE;
  double best_us = 0;

  for (guint i = 0; i < self->n_devices; i++)
    {
      const ClxLoad *load = &self->loads[i];
      double done_us = (load->n_running + 1) * estimate_cost_us (self, load);

      if (!(allowed >> i & 1) || load->n_running >= self->depth)
        continue;
      if (has_rivals && !is_on_trial (self, load) &&
          (!is_measured (load) || !keeps_up (self, allowed, load)))
        continue;

      if (best == CLX_NONE || done_us < best_us)
        {
          best = i;
          best_us = done_us;
        }
    }

  return best;
}

gint64
clx_load_get_takeover_us (const ClxLoad *load, guint depth, gint64 start_us)
{
  if (load->n_ended == 0)
    return start_us + UNMEASURED_PATIENCE_US;

  return start_us + MAX ((gint64) (2 * depth * load->cost_us), MIN_PATIENCE_US);
}

void
clx_load_start (ClxLoad *load, gint64 now_us)
{
  if (load->n_running++ == 0)
    load->busy_since_us = now_us;
}

void
clx_load_measure (ClxLoad *load, gint64 start_us, gint64 end_us)
{
  double sample_us = MAX (end_us - MAX (start_us, load->last_end_us), 1);

  /* An item that ran by itself says all there is to say. */
  if (!is_measured (load) || (load->n_running == 0 && start_us > load->last_end_us))
    load->cost_us = sample_us;
  else
    load->cost_us += (sample_us - load->cost_us) / SMOOTHING;

  load->n_ended = MIN (load->n_ended + 1, 2);
  load->last_end_us = end_us;
}
