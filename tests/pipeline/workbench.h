#pragma once

#include "tests/support/clx-fixture.h"

/* One context for the whole test program, with kernels.cl built. */
extern ClxContext *context;
extern ClxExecutionEngine *engine;

/* While it is set, kernels that merge several stages do not compile. */
extern gboolean spoils_fusion;

void workbench_init (int *argc, char ***argv);
int workbench_run (void);

ClxKernel *get_kernel (const char *name);
ClxContext *open_second_context (void);

/* Writes a file into a folder that lasts as long as the program, and has kernels.cl in it. */
GFile *write_file (const char *name, const char *text);

/* @members are those of a pipeline file but for the version and the sources, with ' for ". */
ClxPipeline *try_load (const char *members, GError **error);
ClxPipeline *load (const char *members);
ClxPipeline *build (ClxPipelineBuilder *builder);

/* first, first + 1, ... */
ClxArray *count_from (guint32 first, gsize length);
ClxArray *array_new (const char *type, gconstpointer data, gsize size_bytes, const gsize *shape,
                     gsize n_axes);
ClxBuffer *upload (ClxArray *array);

/* Both take over the table. */
ClxPipelineResult *execute (ClxPipeline *pipeline, GHashTable *inputs);
void assert_run_fails (ClxPipeline *pipeline, GHashTable *inputs, ClxError code, const char *part);

GBytes *read_memory (gpointer memory);
GBytes *read_output (ClxPipelineResult *result, const char *name);

void assert_says (const GError *error, ClxError code, const char *part);
void assert_load_fails (const char *members, ClxError code, const char *part);

#define assert_words(bytes, ...)                                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (GBytes) found_ = (bytes);                                                           \
    const guint32 wanted_[] = { __VA_ARGS__ };                                                     \
                                                                                                   \
    g_assert_cmpmem (g_bytes_get_data (found_, NULL), g_bytes_get_size (found_), wanted_,          \
                     sizeof wanted_);                                                              \
  }                                                                                                \
  G_STMT_END

/* For the members of a file. */
#define X_TO_Y "'inputs': {'x': 'uint[n]'}, 'outputs': ['y'], "
#define WITH_Y X_TO_Y "'buffers': {'y': 'uint[n]'}, "
#define WITH_T_AND_Y X_TO_Y "'buffers': {'t': 'uint[n]', 'y': 'uint[n]'}, "
#define STAGE_OVER(size, kernel, a, b, out, k)                                                     \
  "{'kernel': '" kernel "', 'size': '" size "', 'args': ['" a "', '" b "', '" out "', " k ", "     \
  "'n']}"
#define STAGE(kernel, a, out, k) STAGE_OVER ("n", kernel, a, a, out, k)

#define INPUT_X(value) clx_inputs_new ("x", CLX_VALUE (value), NULL)
