#pragma once

#include <clexec/clexec.h>

G_BEGIN_DECLS

/* What the tests with a device share. Every helper asserts that it worked. */

typedef struct
{
  ClxContext *context;
  ClxExecutionEngine *engine;
  ClxProgram *program;
} Fixture;

/* Every fixture gets its own context, and @source built for it. */
void fixture_init (Fixture *fixture, const char *source);
void fixture_clear (Fixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Fixture, fixture_clear)

typedef void (*FixtureFunc) (Fixture *fixture);
void fixture_add_test (const char *path, const char *source, FixtureFunc func);

/* Whether the default device is Oclgrind, which interprets kernels. */
gboolean fixture_is_simulated (void);
#define FIXTURE_SIZE(usual, simulated) (fixture_is_simulated () ? (simulated) : (usual))

/* Whether the default device's times are real. On llvmpipe every command begins at 0. */
gboolean fixture_has_device_clock (void);

/* Whether the default driver counts a kernel's local memory twice, and so refuses some tiles. */
gboolean fixture_doubles_local_memory (void);

/* Until the next call, the device of @context has @capacity_bytes, and allocates at most
 * @allocation_bytes at once. 0 stands for the real limit. */
void limit_device (ClxContext *context, guint64 capacity_bytes, guint64 allocation_bytes);

/* The fixture's program keeps it. */
ClxKernel *fixture_kernel (Fixture *fixture, const char *name);

ClxArray *make_array (const char *type, const gsize *shape, gsize n_axes, gconstpointer data);
ClxBuffer *make_buffer (Fixture *fixture, const char *type, const gsize *shape, gsize n_axes,
                        gconstpointer data);

/* @count ints, all @value. */
ClxBuffer *make_ints (Fixture *fixture, gsize count, int value);
ClxEvent *make_event (Fixture *fixture, ClxEventKind kind);
ClxEventList *make_wait_list (ClxEvent *event);

/* For g_free(). */
gpointer read_all (gpointer memory);
void assert_ints (gpointer memory, int value);

/* Launches @name with an automatic local size; the second waits too. */
ClxEvent *enqueue (Fixture *fixture, const char *name, const gsize *size, gsize n_dims,
                   const GValue *arguments, gsize n_arguments, ClxEventList *wait_list);
void run (Fixture *fixture, const char *name, const gsize *size, gsize n_dims,
          const GValue *arguments, gsize n_arguments);

/* Pass keep_result and the address of a NULL GAsyncResult to an _async call, then await that. */
void keep_result (GObject *source, GAsyncResult *result, gpointer slot);
GAsyncResult *await_result (GAsyncResult **slot);

/* Asserts the code and that the message holds each further string, and clears the error. */
#define assert_refused(error, code, ...)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_error (*(error), CLX_ERROR, code);                                                    \
    assert_message (error, (const char *[]){ __VA_ARGS__, NULL });                                 \
  }                                                                                                \
  G_STMT_END
void assert_message (GError **error, const char *const *parts);

/* A number from the environment. */
guint get_setting (const char *name, guint fallback);

/* Where darktable's kernels are: CLX_TEST_DARKTABLE, or where its package puts them. */
const char *get_darktable_folder (void);

/* Switches to a locale that writes 0,5, until setlocale() says otherwise. */
void use_decimal_comma (void);

/* Runs the current test again in so many processes at once, where g_test_subprocess() is TRUE: with
 * more variables ("NAME=value"), or with a cache folder that only they share. */
void run_in_subprocess (const char *const *variables, guint n_processes);
void run_with_empty_cache (guint n_processes);

G_END_DECLS
