#include "clexec/base/clx-property-private.h"
#include "clexec/base/clx-suggest-private.h"
#include "clexec/runtime/clx-context-private.h"
#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-build-options-private.h"
#include "clexec/runtime/program/clx-kernel-private.h"
#include "clexec/runtime/program/clx-program-private.h"
#include "clexec/runtime/thread/clx-job-private.h"
#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-source-file-private.h"

/**
 * ClxProgram:
 *
 * OpenCL C, compiled for the device of a context.
 *
 * Builds go through a cache, in memory and in the user's cache folder, that is keyed on the source
 * with all that it includes, the options, the device and its driver. Each build is logged as
 * [class@Context] describes. A program never changes, and may be shared between threads.
 */
struct _ClxProgram
{
  GObject parent_instance;
  ClxRuntime *runtime;
  ClxBinary *binary;
  char *name;
  GPtrArray *kernels;
  GPtrArray *kernel_names;
  gint64 build_duration_ns;
};

G_DEFINE_FINAL_TYPE (ClxProgram, clx_program, G_TYPE_OBJECT)

static void
clx_program_finalize (GObject *object)
{
  ClxProgram *self = CLX_PROGRAM (object);

  g_ptr_array_unref (self->kernel_names);
  g_ptr_array_unref (self->kernels);
  g_clear_pointer (&self->binary, clx_binary_unref);
  g_clear_pointer (&self->runtime, clx_runtime_disown);
  g_free (self->name);

  G_OBJECT_CLASS (clx_program_parent_class)->finalize (object);
}

static void
clx_program_class_init (ClxProgramClass *klass)
{
  const ClxProperty properties[] = {
    /**
     * ClxProgram:kernel-names:
     *
     * The names of the kernels.
     *
     * Since: 1.1
     */
    { "kernel-names", G_TYPE_STRV, G_CALLBACK (clx_program_get_kernel_names) },
    /**
     * ClxProgram:build-log:
     *
     * The compiler's warnings, often none.
     *
     * Since: 1.1
     */
    { "build-log", G_TYPE_STRING, G_CALLBACK (clx_program_get_build_log) },
    /**
     * ClxProgram:build-duration-ns:
     *
     * How long it took to compile the program, or to find it in the cache.
     *
     * Since: 1.1
     */
    { "build-duration-ns", G_TYPE_INT64, G_CALLBACK (clx_program_get_build_duration_ns) },
  };

  G_OBJECT_CLASS (klass)->finalize = clx_program_finalize;
  clx_install_properties (G_OBJECT_CLASS (klass), properties, G_N_ELEMENTS (properties));
}

static void
clx_program_init (ClxProgram *self)
{
  self->kernels = g_ptr_array_new_with_free_func (g_object_unref);
  self->kernel_names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
}

static ClxProgram *
program_new (ClxBinary *binary, const char *name, gint64 build_duration_ns)
{
  ClxProgram *self = g_object_new (CLX_TYPE_PROGRAM, NULL);

  self->runtime = clx_runtime_own (binary->runtime);
  self->binary = clx_binary_ref (binary);
  self->name = g_strdup (name);
  self->build_duration_ns = build_duration_ns;
  for (guint i = 0; i < binary->signatures->len; i++)
    {
      g_ptr_array_add (self->kernels, clx_kernel_new (binary, i));
      g_ptr_array_add (self->kernel_names, ((ClxSignature *) binary->signatures->pdata[i])->name);
    }

  return self;
}

typedef struct
{
  ClxContext *context;
  GFile *file; /* or NULL, with the text given */
  GBytes *text;
  char *name;
  ClxBuildSettings settings;
} Build;

static Build *
build_new (ClxContext *context, const char *source, GFile *file, ClxBuildOptions *options)
{
  Build *build = g_new0 (Build, 1);

  build->context = g_object_ref (context);
  build->file = file != NULL ? g_object_ref (file) : NULL;
  build->text = source != NULL ? g_bytes_new (source, strlen (source)) : NULL;
  build->name = file != NULL ? g_file_get_parse_name (file) : g_strdup ("<source>");
  clx_build_options_get_settings (options, clx_context_get_device (context), &build->settings);
  return build;
}

static void
build_free (gpointer data)
{
  g_autofree Build *build = data;

  clx_build_settings_clear (&build->settings);
  g_clear_pointer (&build->text, g_bytes_unref);
  g_clear_object (&build->file);
  g_object_unref (build->context);
  g_free (build->name);
}

static char *
assemble (Build *build, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = build->file != NULL ? g_file_get_parent (build->file) : NULL;
  ClxSourceInput input = { build->text,
                           build->name,
                           folder,
                           (const char *const *) build->settings.defines->pdata,
                           (GFile *const *) build->settings.include_dirs->pdata,
                           build->settings.include_dirs->len };
  g_autoptr (ClxSourceFile) file = NULL;

  if (build->file != NULL)
    {
      file = clx_source_file_load (build->file, cancellable, error);
      if (file == NULL)
        return NULL;
      input.text = build->text = g_bytes_new (file->text, strlen (file->text));
    }

  return clx_source_assemble (&input, cancellable, error);
}

static gpointer
build_run (gpointer data, GCancellable *cancellable, GError **error)
{
  Build *build = data;
  ClxRuntime *runtime = clx_context_get_runtime (build->context);
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (ClxBinary) binary = NULL;
  g_autofree char *text = NULL;

  if (!clx_runtime_check (runtime, error))
    return NULL;

  if (build->settings.error != NULL)
    g_propagate_error (error, g_steal_pointer (&build->settings.error));
  else if ((text = assemble (build, cancellable, error)) != NULL)
    binary = clx_program_cache_get (runtime->programs, text, build->settings.flags, build->name,
                                    cancellable, error);

  if (binary != NULL)
    return program_new (binary, build->name, (g_get_monotonic_time () - start_us) * 1000);

  if (!g_cancellable_is_cancelled (cancellable))
    g_prefix_error (error, "Could not build %s for %s:\n", build->name, runtime->device->name);
  return NULL;
}

static void
build_report (gpointer data, gpointer program, const GError *error, gint64 duration_ns)
{
  Build *build = data;

  clx_context_log (build->context, "build", build->name, duration_ns, error);
}

static const ClxJobClass build_job = { build_run, build_free, g_object_unref, build_report };

ClxProgram *
clx_program_load (ClxContext *context, GFile *file, ClxBuildOptions *options,
                  GCancellable *cancellable, GError **error)
{
  Build *build = build_new (context, NULL, file, options);
  ClxProgram *program = build_run (build, cancellable, error);

  build_free (build);
  return program;
}

/**
 * clx_program_new_from_source:
 * @context: a context
 * @source: OpenCL C
 * @options: (nullable): how to compile it
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Compiles text. Messages call it `<source>`, and its includes are looked for in the folders of
 * @options alone.
 *
 * Returns: (transfer full): the program, or %NULL; after %CLX_ERROR_BUILD the message holds the
 *   compiler's log
 */
ClxProgram *
clx_program_new_from_source (ClxContext *context, const char *source, ClxBuildOptions *options,
                             GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (source != NULL, NULL);
  g_return_val_if_fail (options == NULL || CLX_IS_BUILD_OPTIONS (options), NULL);

  return clx_job_run (&build_job, build_new (context, source, NULL, options), cancellable, error);
}

/**
 * clx_program_new_from_source_async:
 * @context: a context
 * @source: OpenCL C
 * @options: (nullable): how to compile it
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [ctor@Program.new_from_source].
 */
void
clx_program_new_from_source_async (ClxContext *context, const char *source,
                                   ClxBuildOptions *options, GCancellable *cancellable,
                                   GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (CLX_IS_CONTEXT (context));
  g_return_if_fail (source != NULL);
  g_return_if_fail (options == NULL || CLX_IS_BUILD_OPTIONS (options));

  clx_job_run_async (
      &build_job, build_new (context, source, NULL, options),
      clx_task_new (NULL, clx_program_new_from_source_async, cancellable, callback, user_data));
}

/**
 * clx_program_new_from_source_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_program_new_from_source_async().
 *
 * Returns: (transfer full): the program, or %NULL; after %CLX_ERROR_BUILD the message holds the
 *   compiler's log
 */
ClxProgram *
clx_program_new_from_source_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from_either (result, NULL, clx_program_new_from_source_async,
                                                 clx_program_new_from_file_async),
                        NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_program_new_from_file:
 * @context: a context
 * @file: a file of OpenCL C, which may be a `resource://` one
 * @options: (nullable): how to compile it
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Compiles a file. Its includes are looked for beside it, and then in the folders of @options.
 *
 * Returns: (transfer full): the program, or %NULL; after %CLX_ERROR_BUILD the message holds the
 *   compiler's log
 */
ClxProgram *
clx_program_new_from_file (ClxContext *context, GFile *file, ClxBuildOptions *options,
                           GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_CONTEXT (context), NULL);
  g_return_val_if_fail (G_IS_FILE (file), NULL);
  g_return_val_if_fail (options == NULL || CLX_IS_BUILD_OPTIONS (options), NULL);

  return clx_job_run (&build_job, build_new (context, NULL, file, options), cancellable, error);
}

/**
 * clx_program_new_from_file_async:
 * @context: a context
 * @file: a file of OpenCL C, which may be a `resource://` one
 * @options: (nullable): how to compile it
 * @cancellable: (nullable): a cancellable
 * @callback: (scope async): called in the thread-default main context of the caller
 * @user_data: data for @callback
 *
 * The asynchronous form of [ctor@Program.new_from_file].
 */
void
clx_program_new_from_file_async (ClxContext *context, GFile *file, ClxBuildOptions *options,
                                 GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer user_data)
{
  g_return_if_fail (CLX_IS_CONTEXT (context));
  g_return_if_fail (G_IS_FILE (file));
  g_return_if_fail (options == NULL || CLX_IS_BUILD_OPTIONS (options));

  clx_job_run_async (
      &build_job, build_new (context, NULL, file, options),
      clx_task_new (NULL, clx_program_new_from_file_async, cancellable, callback, user_data));
}

/**
 * clx_program_new_from_file_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Gets the outcome of clx_program_new_from_file_async().
 *
 * Returns: (transfer full): the program, or %NULL; after %CLX_ERROR_BUILD the message holds the
 *   compiler's log
 */
ClxProgram *
clx_program_new_from_file_finish (GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from_either (result, NULL, clx_program_new_from_file_async,
                                                 clx_program_new_from_source_async),
                        NULL);

  return g_task_propagate_pointer (G_TASK (result), error);
}

/**
 * clx_program_get_kernel:
 * @self: a program
 * @name: the name of a kernel function
 * @error: return location for an error
 *
 * Gets a kernel. It stays usable when the program is dropped.
 *
 * Returns: (transfer full): the kernel, or %NULL with the nearest name that there is, or with
 *   %CLX_ERROR_BUILD if it is recursive
 */
ClxKernel *
clx_program_get_kernel (ClxProgram *self, const char *name, GError **error)
{
  g_autofree char *suggestion = NULL;
  guint index;

  g_return_val_if_fail (CLX_IS_PROGRAM (self), NULL);
  g_return_val_if_fail (name != NULL, NULL);

  if (!clx_runtime_check (self->runtime, error))
    return NULL;
  if (clx_binary_find_kernel (self->binary, name, &index))
    return clx_binary_check_kernel (self->binary, name, error)
               ? g_object_ref (self->kernels->pdata[index])
               : NULL;

  suggestion = clx_suggest (name, clx_program_get_kernel_names (self));
  g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_FOUND, "%s has no kernel “%s”%s", self->name, name,
               suggestion);
  return NULL;
}

/**
 * clx_program_get_kernel_names:
 * @self: a program
 *
 * Lists the kernels.
 *
 * Returns: (transfer none) (array zero-terminated=1): their names
 */
const char *const *
clx_program_get_kernel_names (ClxProgram *self)
{
  g_return_val_if_fail (CLX_IS_PROGRAM (self), NULL);

  return (const char *const *) self->kernel_names->pdata;
}

/**
 * clx_program_get_build_log:
 * @self: a program
 *
 * Gets the compiler's warnings, which the cache keeps too.
 *
 * Returns: the log, often empty
 */
const char *
clx_program_get_build_log (ClxProgram *self)
{
  g_return_val_if_fail (CLX_IS_PROGRAM (self), NULL);

  return self->binary != NULL ? self->binary->log : "";
}

/**
 * clx_program_get_build_duration_ns:
 * @self: a program
 *
 * Gets how long it took to compile the program, or to find it in the cache.
 *
 * Returns: the time in nanoseconds
 */
gint64
clx_program_get_build_duration_ns (ClxProgram *self)
{
  g_return_val_if_fail (CLX_IS_PROGRAM (self), 0);

  return self->build_duration_ns;
}
