#include "clexec/runtime/profile/clx-span-log-private.h"

#include <json-glib/json-glib.h>

#define FIRST_HOST_TRACK 100

/**
 * ClxTiming:
 *
 * The times of everything with one name in a [struct@Recording]. It never changes.
 */
struct _ClxTiming
{
  char *name;
  ClxActivity activity;
  guint64 count;
  gint64 total_ns, min_ns, median_ns, p95_ns, max_ns;
};

G_DEFINE_BOXED_TYPE (ClxTiming, clx_timing, clx_timing_ref, clx_timing_unref)

/**
 * ClxRecording:
 *
 * What a [class@Profiler] saw between its start and its stop. It never changes.
 */
struct _ClxRecording
{
  ClxSpanLog *log;
  char *device_name;
  GPtrArray *timings;
};

G_DEFINE_BOXED_TYPE (ClxRecording, clx_recording, clx_recording_ref, clx_recording_unref)

static void
timing_clear (gpointer data)
{
  g_free (((ClxTiming *) data)->name);
}

static void
recording_clear (gpointer data)
{
  ClxRecording *self = data;

  clx_span_log_unref (self->log);
  g_free (self->device_name);
  g_ptr_array_unref (self->timings);
}

static gpointer
copy_timing (gconstpointer timing, gpointer unused)
{
  return clx_timing_ref ((ClxTiming *) timing);
}

static int
compare_kinds (const ClxSpan *a, const ClxSpan *b)
{
  return a->activity != b->activity ? (int) a->activity - (int) b->activity
                                    : strcmp (a->name, b->name);
}

static int
compare_spans (gconstpointer first, gconstpointer second)
{
  const ClxSpan *a = first, *b = second;
  int order = compare_kinds (a, b);

  return order != 0 ? order : (a->duration_ns > b->duration_ns) - (a->duration_ns < b->duration_ns);
}

static int
compare_totals (gconstpointer first, gconstpointer second)
{
  const ClxTiming *a = *(ClxTiming *const *) first, *b = *(ClxTiming *const *) second;

  return (a->total_ns < b->total_ns) - (a->total_ns > b->total_ns);
}

static ClxTiming *
summarize (const ClxSpan *sorted, gsize count)
{
  ClxTiming *timing = g_atomic_rc_box_new0 (ClxTiming);

  timing->name = g_strdup (sorted->name);
  timing->activity = sorted->activity;
  timing->count = count;
  timing->min_ns = sorted[0].duration_ns;
  timing->median_ns = (sorted[(count - 1) / 2].duration_ns + sorted[count / 2].duration_ns) / 2;
  timing->p95_ns = sorted[(count * 95 + 99) / 100 - 1].duration_ns;
  timing->max_ns = sorted[count - 1].duration_ns;
  for (gsize i = 0; i < count; i++)
    timing->total_ns += sorted[i].duration_ns;

  return timing;
}

ClxRecording *
clx_recording_new (ClxSpanLog *log, const char *device_name)
{
  g_autoptr (GArray) copy = g_array_copy (log->spans);
  ClxRecording *self = g_atomic_rc_box_new (ClxRecording);
  const ClxSpan *spans = (const ClxSpan *) copy->data;

  self->log = log;
  self->device_name = g_strdup (device_name);
  self->timings = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_timing_unref);

  g_array_sort (copy, compare_spans);
  for (guint first = 0, i = 1; i <= copy->len; i++)
    if (i == copy->len || compare_kinds (&spans[first], &spans[i]) != 0)
      {
        g_ptr_array_add (self->timings, summarize (&spans[first], i - first));
        first = i;
      }
  g_ptr_array_sort (self->timings, compare_totals);

  return self;
}

static JsonObject *
add_trace_event (JsonArray *events, const char *phase, const char *name, int track)
{
  JsonObject *event = json_object_new ();

  json_object_set_string_member (event, "name", name);
  json_object_set_string_member (event, "ph", phase);
  json_object_set_int_member (event, "pid", 1);
  json_object_set_int_member (event, "tid", track);
  json_array_add_object_element (events, event);
  return event;
}

static void
add_trace_label (JsonArray *events, const char *what, int track, const char *label)
{
  JsonObject *args = json_object_new ();

  json_object_set_string_member (args, "name", label);
  json_object_set_object_member (add_trace_event (events, "M", what, track), "args", args);
}

/* Spans on one track must not overlap, so the host's go on as many as they need. */
static int
choose_host_track (GArray *busy_until, const ClxSpan *span)
{
  guint track = 0;

  while (track < busy_until->len && g_array_index (busy_until, gint64, track) > span->start_ns)
    track++;
  if (track == busy_until->len)
    g_array_set_size (busy_until, track + 1);
  g_array_index (busy_until, gint64, track) = span->start_ns + span->duration_ns;

  return FIRST_HOST_TRACK + track;
}

/**
 * clx_recording_to_trace_json:
 * @self: a recording
 *
 * Writes every span in the Trace Event format, which Perfetto and `chrome://tracing` open. Each
 * queue is a track, and times count from the creation of the context.
 *
 * Returns: (transfer full): the JSON text
 */
char *
clx_recording_to_trace_json (ClxRecording *self)
{
  static const char *const categories[] = { "kernel", "transfer", "build" };
  g_autoptr (GHashTable) labelled = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) busy_until = g_array_new (FALSE, TRUE, sizeof (gint64));
  g_autoptr (JsonArray) events = json_array_new ();
  g_autoptr (JsonObject) trace = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), trace);
  g_autofree char *title = NULL;

  g_return_val_if_fail (self != NULL, NULL);

  title = g_strdup_printf ("%s on %s", self->log->name, self->device_name);
  add_trace_label (events, "process_name", 0, title);

  for (guint i = 0; i < self->log->spans->len; i++)
    {
      const ClxSpan *span = &g_array_index (self->log->spans, ClxSpan, i);
      int track = span->queue >= 0 ? span->queue + 1 : choose_host_track (busy_until, span);
      JsonObject *event = add_trace_event (events, "X", span->name, track);

      json_object_set_string_member (event, "cat", categories[span->activity]);
      json_object_set_double_member (event, "ts", span->start_ns / 1000.0);
      json_object_set_double_member (event, "dur", span->duration_ns / 1000.0);

      if (g_hash_table_add (labelled, GINT_TO_POINTER (track)))
        {
          g_autofree char *label = g_strdup_printf ("Queue %d", span->queue);

          add_trace_label (events, "thread_name", track, span->queue >= 0 ? label : "Host");
        }
    }

  json_object_set_array_member (trace, "traceEvents", g_steal_pointer (&events));
  return json_to_string (root, FALSE);
}

/**
 * clx_recording_ref:
 * @self: a recording
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxRecording *
clx_recording_ref (ClxRecording *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_recording_unref:
 * @self: (transfer full): a recording
 *
 * Drops a reference.
 */
void
clx_recording_unref (ClxRecording *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, recording_clear);
}

/**
 * clx_recording_get_name:
 * @self: a recording
 *
 * Gets the name that the recording was started with.
 *
 * Returns: the name
 */
const char *
clx_recording_get_name (ClxRecording *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->log->name;
}

/**
 * clx_recording_list_timings:
 * @self: a recording
 *
 * Sums up the spans by activity and name.
 *
 * Returns: (transfer container) (element-type ClxTiming): the timings, largest total first
 */
GPtrArray *
clx_recording_list_timings (ClxRecording *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_ptr_array_copy (self->timings, copy_timing, NULL);
}

/**
 * clx_recording_get_n_dropped:
 * @self: a recording
 *
 * Gets how many spans were left out: those after the first million, and those for which the driver
 * had no time.
 *
 * Returns: the count
 */
guint64
clx_recording_get_n_dropped (ClxRecording *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->log->n_dropped;
}

/**
 * clx_timing_ref:
 * @self: a timing
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
ClxTiming *
clx_timing_ref (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * clx_timing_unref:
 * @self: (transfer full): a timing
 *
 * Drops a reference.
 */
void
clx_timing_unref (ClxTiming *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, timing_clear);
}

/**
 * clx_timing_get_name:
 * @self: a timing
 *
 * Gets the name: that of a kernel, stage, profiling event or source, or `upload`, `download`,
 * `copy` or `fill`.
 *
 * Returns: the name
 */
const char *
clx_timing_get_name (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->name;
}

/**
 * clx_timing_get_activity:
 * @self: a timing
 *
 * Gets what was timed.
 *
 * Returns: the activity
 */
ClxActivity
clx_timing_get_activity (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, CLX_ACTIVITY_KERNEL);

  return self->activity;
}

/**
 * clx_timing_get_count:
 * @self: a timing
 *
 * Gets how often it happened.
 *
 * Returns: the count
 */
guint64
clx_timing_get_count (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->count;
}

/**
 * clx_timing_get_total_ns:
 * @self: a timing
 *
 * Gets the sum of the times.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_timing_get_total_ns (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->total_ns;
}

/**
 * clx_timing_get_min_ns:
 * @self: a timing
 *
 * Gets the shortest time.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_timing_get_min_ns (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->min_ns;
}

/**
 * clx_timing_get_median_ns:
 * @self: a timing
 *
 * Gets the median time.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_timing_get_median_ns (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->median_ns;
}

/**
 * clx_timing_get_p95_ns:
 * @self: a timing
 *
 * Gets the time that 95% stayed within.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_timing_get_p95_ns (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->p95_ns;
}

/**
 * clx_timing_get_max_ns:
 * @self: a timing
 *
 * Gets the longest time.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_timing_get_max_ns (ClxTiming *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->max_ns;
}
