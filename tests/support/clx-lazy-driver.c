/* The laziest driver that OpenCL 1.2 allows. Each command goes to the real driver behind a user
 * event, which one thread opens once the command is flushed and somebody insists on it. Now and
 * then that thread runs a command of another queue first. */

#include "clx-lazy-driver.h"

#include "clx-fault-layer.h"

/* A poll or two are answered with "not yet". */
#define POLLS_IGNORED 2
#define DEADLOCK_US (20 * G_USEC_PER_SEC)

typedef struct
{
  cl_command_queue queue;
  cl_event event, gate;
  GPtrArray *after; /* of Command: the one before it on the queue, and its wait list */
  gpointer data;    /* a copy of the host's */
  guint n_polls;
  gboolean is_flushed, is_wanted, is_done;
} Command;

typedef struct
{
  gsize offset, size;
  gboolean writes;
} Mapping;

static cl_icd_dispatch real;
static int is_lazy; /* atomic */

static GMutex lock; /* guards all below, and the commands */
static GCond changed;
static GRand *dice;
static gboolean is_paused;
static GHashTable *commands; /* those that are not done, by event */
static GHashTable *queues;   /* a GQueue of them for each queue that has any */
static GHashTable *mappings; /* by address */

static Command *
get_last (cl_command_queue queue)
{
  GQueue *pending = g_hash_table_lookup (queues, queue);

  return pending != NULL ? g_queue_peek_tail (pending) : NULL;
}

static void
flush (cl_command_queue queue)
{
  GQueue *pending = g_hash_table_lookup (queues, queue);

  for (GList *link = pending != NULL ? pending->tail : NULL;
       link != NULL && !((Command *) link->data)->is_flushed; link = link->prev)
    ((Command *) link->data)->is_flushed = TRUE;
  g_cond_signal (&changed);
}

/* @command may be NULL. */
static void
want (Command *command)
{
  GQueue stack = G_QUEUE_INIT;

  for (; command != NULL; command = g_queue_pop_tail (&stack))
    {
      for (guint i = 0; !command->is_wanted && !command->is_done && i < command->after->len; i++)
        g_queue_push_tail (&stack, command->after->pdata[i]);
      command->is_wanted = TRUE;
    }
  g_cond_signal (&changed);
}

static gboolean
can_run (const Command *command)
{
  for (guint i = 0; i < command->after->len; i++)
    if (!((Command *) command->after->pdata[i])->is_done)
      return FALSE;

  return command->is_flushed;
}

/* NULL if nothing that is wanted can run. */
static Command *
choose (gboolean *is_stuck)
{
  g_autoptr (GPtrArray) wanted = g_ptr_array_new (), all = g_ptr_array_new ();
  GPtrArray *candidates = g_rand_int_range (dice, 0, 4) == 0 ? all : wanted;
  GHashTableIter iter;
  GQueue *pending;

  *is_stuck = FALSE;
  g_hash_table_iter_init (&iter, queues);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &pending))
    {
      Command *first = g_queue_peek_head (pending);

      *is_stuck |= first->is_wanted;
      if (can_run (first))
        g_ptr_array_add (all, first);
      if (can_run (first) && first->is_wanted)
        g_ptr_array_add (wanted, first);
    }

  return wanted->len > 0 ? candidates->pdata[g_rand_int_range (dice, 0, candidates->len)] : NULL;
}

static void
retire (Command *command)
{
  GQueue *pending = g_hash_table_lookup (queues, command->queue);

  g_queue_pop_head (pending);
  if (pending->length == 0)
    g_hash_table_remove (queues, command->queue);
  g_hash_table_remove (commands, command->event);

  command->is_done = TRUE;
  real.clReleaseEvent (command->event);
  real.clReleaseEvent (command->gate);
  g_ptr_array_unref (command->after);
  g_free (command->data);
  g_rc_box_release (command);
}

G_NORETURN static gpointer
run_device (gpointer unused)
{
  g_mutex_lock (&lock);
  for (;;)
    {
      gboolean is_stuck = FALSE;
      Command *command = is_paused ? NULL : choose (&is_stuck);

      if (command == NULL)
        {
          if (!g_cond_wait_until (&changed, &lock, g_get_monotonic_time () + DEADLOCK_US) &&
              is_stuck)
            g_error ("Something waits for a command that was never flushed");
          continue;
        }

      g_mutex_unlock (&lock);
      real.clSetUserEventStatus (command->gate, CL_COMPLETE);
      real.clWaitForEvents (1, &command->event);
      g_mutex_lock (&lock);
      retire (command);
    }
}

/* Enqueueing. The lock is held from begin() to end(), so that both drivers see one order. */

typedef struct
{
  Command *command;
  cl_uint n_waits;
  cl_event *waits;
} Entry;

static void
add_after (Command *command, Command *earlier)
{
  if (earlier != NULL)
    g_ptr_array_add (command->after, g_rc_box_acquire (earlier));
}

static Entry
begin (cl_command_queue queue, cl_uint n_waits, const cl_event *waits, gpointer data)
{
  Entry entry = { g_rc_box_new0 (Command), n_waits + 1, g_new (cl_event, n_waits + 1) };
  cl_context context;

  real.clGetCommandQueueInfo (queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
  entry.command->queue = queue;
  entry.command->gate = entry.waits[n_waits] = real.clCreateUserEvent (context, NULL);
  entry.command->after = g_ptr_array_new_with_free_func (g_rc_box_release);
  entry.command->data = data;

  g_mutex_lock (&lock);
  add_after (entry.command, get_last (queue));
  for (cl_uint i = 0; i < n_waits; i++)
    {
      entry.waits[i] = waits[i];
      add_after (entry.command, g_hash_table_lookup (commands, waits[i]));
    }

  return entry;
}

typedef enum
{
  RETURN_AT_ONCE,
  FLUSH, /* all that a blocking write must do, once it has a copy of the data */
  WAIT,
} Ending;

static cl_int lazy_clWaitForEvents (cl_uint n_events, const cl_event *events);

static cl_int
end (Entry *entry, cl_int status, Ending ending, cl_event *event)
{
  Command *command = entry->command;
  cl_event own = command->event;

  g_assert_cmpint (status, ==, CL_SUCCESS);
  if (!g_hash_table_contains (queues, command->queue))
    g_hash_table_insert (queues, command->queue, g_queue_new ());
  g_queue_push_tail (g_hash_table_lookup (queues, command->queue), command);
  g_hash_table_insert (commands, own, command);
  real.clRetainEvent (own);
  if (ending == FLUSH)
    flush (command->queue);
  g_mutex_unlock (&lock);

  if (ending == WAIT)
    status = lazy_clWaitForEvents (1, &own);
  if (event != NULL)
    *event = own;
  else
    real.clReleaseEvent (own);

  g_free (entry->waits);
  return status;
}

#define LIST(...) __VA_ARGS__

/* @lazily are the arguments for the real driver, and may name the @copy. */
#define DEFINE_COMMAND(name, ending, data, parameters, arguments, lazily)                          \
  static cl_int lazy_##name (LIST parameters, cl_uint n_waits, const cl_event *waits,              \
                             cl_event *event)                                                      \
  {                                                                                                \
    gpointer copy;                                                                                 \
    Entry entry;                                                                                   \
                                                                                                   \
    if (!g_atomic_int_get (&is_lazy))                                                              \
      return real.name (LIST arguments, n_waits, waits, event);                                    \
                                                                                                   \
    copy = (data);                                                                                 \
    entry = begin (q, n_waits, waits, copy);                                                       \
    return end (&entry,                                                                            \
                real.name (LIST lazily, entry.n_waits, entry.waits, &entry.command->event),        \
                ending, event);                                                                    \
  }

#define DEFINE_PLAIN(name, parameters, arguments)                                                  \
  DEFINE_COMMAND (name, RETURN_AT_ONCE, NULL, parameters, arguments, arguments)

/* clang-format off */
#define DEFINE_TRANSFERS(kind, host_bytes, parameters, arguments) \
  DEFINE_COMMAND (clEnqueueRead##kind, blocking ? WAIT : RETURN_AT_ONCE, NULL, \
    (cl_command_queue q, cl_mem m, cl_bool blocking, LIST parameters, void *host), \
    (q, m, blocking, LIST arguments, host), (q, m, CL_FALSE, LIST arguments, host)) \
  DEFINE_COMMAND (clEnqueueWrite##kind, blocking ? FLUSH : RETURN_AT_ONCE, \
    blocking ? g_memdup2 (host, host_bytes) : NULL, \
    (cl_command_queue q, cl_mem m, cl_bool blocking, LIST parameters, const void *host), \
    (q, m, blocking, LIST arguments, host), \
    (q, m, CL_FALSE, LIST arguments, blocking ? copy : host))
/* clang-format on */

static gsize
measure_rectangle (const size_t *origin, const size_t *size, size_t pitch)
{
  g_assert (origin[2] == 0 && size[2] == 1 && pitch > 0);
  return (origin[1] + size[1] - 1) * pitch + origin[0] + size[0];
}

static gsize
measure_pixels (cl_mem image, const size_t *size, size_t row_pitch, size_t slice_pitch)
{
  size_t pixel_bytes;

  g_assert (row_pitch > 0 && slice_pitch == 0);
  real.clGetImageInfo (image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel_bytes, &pixel_bytes, NULL);
  return (size[1] * size[2] - 1) * row_pitch + size[0] * pixel_bytes;
}

/* clang-format off */
DEFINE_TRANSFERS (Buffer, size, (size_t at, size_t size), (at, size))
DEFINE_TRANSFERS (BufferRect, measure_rectangle (host_at, size, c),
  (const size_t *at, const size_t *host_at, const size_t *size, size_t a, size_t b, size_t c,
   size_t d), (at, host_at, size, a, b, c, d))
DEFINE_TRANSFERS (Image, measure_pixels (m, size, a, b),
  (const size_t *at, const size_t *size, size_t a, size_t b), (at, size, a, b))

DEFINE_PLAIN (clEnqueueMarkerWithWaitList, (cl_command_queue q), (q))
DEFINE_PLAIN (clEnqueueNDRangeKernel,
  (cl_command_queue q, cl_kernel k, cl_uint n, const size_t *at, const size_t *global,
   const size_t *local), (q, k, n, at, global, local))
DEFINE_PLAIN (clEnqueueFillBuffer,
  (cl_command_queue q, cl_mem m, const void *pattern, size_t n, size_t at, size_t size),
  (q, m, pattern, n, at, size))
DEFINE_PLAIN (clEnqueueCopyBuffer,
  (cl_command_queue q, cl_mem m, cl_mem into, size_t from, size_t to, size_t size),
  (q, m, into, from, to, size))
DEFINE_PLAIN (clEnqueueCopyBufferRect,
  (cl_command_queue q, cl_mem m, cl_mem into, const size_t *from, const size_t *to,
   const size_t *size, size_t a, size_t b, size_t c, size_t d),
  (q, m, into, from, to, size, a, b, c, d))
DEFINE_PLAIN (clEnqueueCopyImage,
  (cl_command_queue q, cl_mem m, cl_mem into, const size_t *from, const size_t *to,
   const size_t *size), (q, m, into, from, to, size))
DEFINE_PLAIN (clEnqueueCopyBufferToImage,
  (cl_command_queue q, cl_mem m, cl_mem into, size_t from, const size_t *to, const size_t *size),
  (q, m, into, from, to, size))
DEFINE_PLAIN (clEnqueueCopyImageToBuffer,
  (cl_command_queue q, cl_mem m, cl_mem into, const size_t *from, const size_t *size, size_t to),
  (q, m, into, from, size, to))
/* clang-format on */

/* A mapping is a copy, which goes back when the unmap runs. */

static void *
lazy_clEnqueueMapBuffer (cl_command_queue queue, cl_mem memory, cl_bool blocking,
                         cl_map_flags flags, size_t at, size_t size, cl_uint n_waits,
                         const cl_event *waits, cl_event *event, cl_int *status)
{
  Mapping mapping = { at, size, flags != CL_MAP_READ };
  gpointer copy;

  if (!g_atomic_int_get (&is_lazy))
    return real.clEnqueueMapBuffer (queue, memory, blocking, flags, at, size, n_waits, waits, event,
                                    status);

  copy = g_malloc (size);
  *status =
      lazy_clEnqueueReadBuffer (queue, memory, blocking, at, size, copy, n_waits, waits, event);
  g_mutex_lock (&lock);
  g_hash_table_insert (mappings, copy, g_memdup2 (&mapping, sizeof mapping));
  g_mutex_unlock (&lock);
  return copy;
}

static cl_int
lazy_clEnqueueUnmapMemObject (cl_command_queue queue, cl_mem memory, void *mapped, cl_uint n_waits,
                              const cl_event *waits, cl_event *event)
{
  g_autofree Mapping *mapping = NULL;
  cl_event *own;
  Entry entry;

  g_mutex_lock (&lock);
  g_hash_table_steal_extended (mappings, mapped, NULL, (gpointer *) &mapping);
  g_mutex_unlock (&lock);
  if (mapping == NULL)
    return real.clEnqueueUnmapMemObject (queue, memory, mapped, n_waits, waits, event);

  entry = begin (queue, n_waits, waits, mapped);
  own = &entry.command->event;
  return end (&entry,
              mapping->writes
                  ? real.clEnqueueWriteBuffer (queue, memory, CL_FALSE, mapping->offset,
                                               mapping->size, mapped, entry.n_waits, entry.waits,
                                               own)
                  : real.clEnqueueMarkerWithWaitList (queue, entry.n_waits, entry.waits, own),
              RETURN_AT_ONCE, event);
}

/* Insisting */

static cl_int
lazy_clFlush (cl_command_queue queue)
{
  g_mutex_lock (&lock);
  flush (queue);
  g_mutex_unlock (&lock);
  return real.clFlush (queue);
}

static cl_int
lazy_clFinish (cl_command_queue queue)
{
  g_mutex_lock (&lock);
  flush (queue);
  want (get_last (queue));
  g_mutex_unlock (&lock);
  return real.clFinish (queue);
}

static cl_int
lazy_clReleaseCommandQueue (cl_command_queue queue)
{
  if (g_atomic_int_get (&is_lazy))
    lazy_clFinish (queue);
  return real.clReleaseCommandQueue (queue);
}

static cl_int
lazy_clWaitForEvents (cl_uint n_events, const cl_event *events)
{
  g_mutex_lock (&lock);
  for (cl_uint i = 0; i < n_events; i++)
    {
      Command *command = g_hash_table_lookup (commands, events[i]);

      if (command != NULL)
        flush (command->queue);
      want (command);
    }
  g_mutex_unlock (&lock);
  return real.clWaitForEvents (n_events, events);
}

static cl_int
lazy_clSetEventCallback (cl_event event, cl_int when,
                         void (CL_CALLBACK *func) (cl_event, cl_int, void *), void *data)
{
  g_mutex_lock (&lock);
  want (g_hash_table_lookup (commands, event));
  g_mutex_unlock (&lock);
  return real.clSetEventCallback (event, when, func, data);
}

static cl_int
lazy_clGetEventInfo (cl_event event, cl_event_info what, size_t size, void *value, size_t *needed)
{
  Command *command;

  g_mutex_lock (&lock);
  command = g_hash_table_lookup (commands, event);
  if (command != NULL && command->n_polls++ == POLLS_IGNORED)
    want (command);
  g_mutex_unlock (&lock);
  return real.clGetEventInfo (event, what, size, value, needed);
}

void
lazy_driver_wrap (cl_icd_dispatch *driver)
{
  commands = g_hash_table_new (NULL, NULL);
  queues = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_queue_free);
  mappings = g_hash_table_new (NULL, NULL);
  real = *driver;

#define WRAP(name) driver->cl##name = lazy_cl##name
  /* clang-format off */
  WRAP (Flush), WRAP (Finish), WRAP (ReleaseCommandQueue);
  WRAP (WaitForEvents), WRAP (SetEventCallback), WRAP (GetEventInfo);
  WRAP (EnqueueNDRangeKernel), WRAP (EnqueueMarkerWithWaitList), WRAP (EnqueueFillBuffer);
  WRAP (EnqueueReadBuffer), WRAP (EnqueueReadBufferRect), WRAP (EnqueueReadImage);
  WRAP (EnqueueWriteBuffer), WRAP (EnqueueWriteBufferRect), WRAP (EnqueueWriteImage);
  WRAP (EnqueueCopyBuffer), WRAP (EnqueueCopyBufferRect), WRAP (EnqueueCopyImage);
  WRAP (EnqueueCopyBufferToImage), WRAP (EnqueueCopyImageToBuffer);
  WRAP (EnqueueMapBuffer), WRAP (EnqueueUnmapMemObject);
  /* clang-format on */

  if (g_getenv ("CLX_TEST_LAZY") != NULL)
    fault_layer_set_lazy (g_ascii_strtoull (g_getenv ("CLX_TEST_LAZY"), NULL, 10));
}

void
fault_layer_set_lazy (guint32 seed)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (dice == NULL)
    {
      dice = g_rand_new ();
      g_thread_unref (g_thread_new ("lazy-device", run_device, NULL));
    }

  g_rand_set_seed (dice, seed);
  g_atomic_int_set (&is_lazy, seed != 0);
}

void
fault_layer_pause (gboolean paused)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  is_paused = paused;
  g_cond_signal (&changed);
}
