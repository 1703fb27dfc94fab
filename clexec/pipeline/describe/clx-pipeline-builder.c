#include "clexec/pipeline/describe/clx-pipeline-builder.h"
#include "clexec/pipeline/clx-pipeline-private.h"
#include "clexec/runtime/schedule/clx-callback-private.h"
#include "clexec/runtime/thread/clx-job-private.h"

/**
 * ClxPipelineBuilder:
 *
 * Describes a [class@Pipeline]: its inputs, buffers, stages and outputs.
 *
 * The steps only take notes and may come in any order, except that stages run in the order in which
 * they are added. [method@PipelineBuilder.build] checks the whole and reports the first mistake. A
 * builder can be built any number of times, and added to in between. Use it from one thread at a
 * time.
 *
 * ```python
 * builder = Clx.PipelineBuilder.new("scale")
 * builder.add_input("x", "float[n]")
 * builder.add_input("gain", "float")
 * builder.add_buffer("y", "float[n]")
 * builder.add_stage(None, scale, "n", ["x", "y", "gain"])
 * builder.add_output("y")
 * pipeline = builder.build(engine, None)
 * ```
 */
struct _ClxPipelineBuilder
{
  GObject parent_instance;

  ClxDescription *description;
};

enum
{
  PROP_NAME = 1,
};

G_DEFINE_FINAL_TYPE (ClxPipelineBuilder, clx_pipeline_builder, G_TYPE_OBJECT)

static void
clx_pipeline_builder_finalize (GObject *object)
{
  g_clear_pointer (&CLX_PIPELINE_BUILDER (object)->description, clx_description_unref);

  G_OBJECT_CLASS (clx_pipeline_builder_parent_class)->finalize (object);
}

static void
clx_pipeline_builder_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, CLX_PIPELINE_BUILDER (object)->description->name);
}

static void
clx_pipeline_builder_set_property (GObject *object, guint id, const GValue *value,
                                   GParamSpec *pspec)
{
  const char *name = g_value_get_string (value);

  CLX_PIPELINE_BUILDER (object)->description =
      clx_description_new (name != NULL ? name : "pipeline", NULL);
}

static void
clx_pipeline_builder_class_init (ClxPipelineBuilderClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = clx_pipeline_builder_finalize;
  object_class->get_property = clx_pipeline_builder_get_property;
  object_class->set_property = clx_pipeline_builder_set_property;

  /**
   * ClxPipelineBuilder:name:
   *
   * What messages call the pipeline.
   */
  g_object_class_install_property (
      object_class, PROP_NAME,
      g_param_spec_string ("name", NULL, NULL, "pipeline",
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void
clx_pipeline_builder_init (ClxPipelineBuilder *self)
{
}

/**
 * clx_pipeline_builder_new:
 * @name: (nullable): what messages call the pipeline
 *
 * Starts an empty description.
 *
 * Returns: (transfer full): the builder
 */
ClxPipelineBuilder *
clx_pipeline_builder_new (const char *name)
{
  return g_object_new (CLX_TYPE_PIPELINE_BUILDER, "name", name, NULL);
}

/**
 * clx_pipeline_builder_add_input:
 * @self: a builder
 * @name: letters, digits and underscores
 * @declaration: `float` for a scalar, `float4[height, width]` for a buffer, or
 *   `image<float4>[height, width]`
 *
 * Declares something that each run is given. A new name that stands alone as an axis takes its
 * value from the data of each run, and can be used in every size.
 */
void
clx_pipeline_builder_add_input (ClxPipelineBuilder *self, const char *name, const char *declaration)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (declaration != NULL);

  clx_description_add (self->description, CLX_STATEMENT_INPUT, name, declaration, NULL);
}

/**
 * clx_pipeline_builder_set_default:
 * @self: a builder
 * @name: a scalar input
 * @value: a number or a [struct@Vector]
 *
 * Lets runs leave an input out.
 */
void
clx_pipeline_builder_set_default (ClxPipelineBuilder *self, const char *name, const GValue *value)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (name != NULL);

  clx_statement_add_value (
      clx_description_add (self->description, CLX_STATEMENT_DEFAULT, name, NULL, NULL), value);
}

/**
 * clx_pipeline_builder_add_buffer:
 * @self: a builder
 * @name: letters, digits and underscores
 * @declaration: as for an input, with any size expression as an axis; a type by itself stands for
 *   one element
 *
 * Declares a buffer or an image that each run has to itself. Its contents are undefined until a
 * stage writes them.
 */
void
clx_pipeline_builder_add_buffer (ClxPipelineBuilder *self, const char *name,
                                 const char *declaration)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (name != NULL);
  g_return_if_fail (declaration != NULL);

  clx_description_add (self->description, CLX_STATEMENT_BUFFER, name, declaration, NULL);
}

/**
 * clx_pipeline_builder_add_output:
 * @self: a builder
 * @name: a buffer, an image, or an input that is one
 *
 * Puts the final contents of @name in the result of each run.
 */
void
clx_pipeline_builder_add_output (ClxPipelineBuilder *self, const char *name)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (name != NULL);

  clx_description_add (self->description, CLX_STATEMENT_OUTPUT, name, NULL, NULL);
}

/**
 * clx_pipeline_builder_add_stage:
 * @self: a builder
 * @name: (nullable): the name of the stage, or %NULL to have one made up
 * @kernel: the kernel to launch
 * @size: one to three size expressions, x first: `width, height`
 * @arguments: (array length=n_arguments) (nullable): for its parameters, from the first
 * @n_arguments: how many there are
 *
 * Adds a stage that launches a kernel.
 *
 * A string argument is the name of an input, a buffer or a size, or else a size expression. Since
 * 1.1, a floating parameter also takes an expression with decimals and floating inputs, and a
 * scalar parameter takes the value in a buffer of one element.
 *
 * Numbers, [struct@Vector], [struct@GLib.Bytes], [struct@LocalMemory], [class@Sampler] and null are
 * as for a single launch. Parameters left over need [method@PipelineBuilder.set_argument].
 */
void
clx_pipeline_builder_add_stage (ClxPipelineBuilder *self, const char *name, ClxKernel *kernel,
                                const char *size, const GValue *arguments, gsize n_arguments)
{
  ClxStatement *statement;

  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (size != NULL);
  g_return_if_fail (CLX_IS_KERNEL (kernel));
  g_return_if_fail (arguments != NULL || n_arguments == 0);

  statement = clx_description_add (self->description, CLX_STATEMENT_KERNEL, name, size, NULL);
  statement->kernel = g_object_ref (kernel);
  for (gsize i = 0; i < n_arguments; i++)
    clx_statement_add_value (statement, &arguments[i]);
}

/**
 * clx_pipeline_builder_set_local_size:
 * @self: a builder
 * @stage: (nullable): the name of a kernel stage, or %NULL for the stage added last
 * @size: as many size expressions as the stage's size has
 *
 * Sets the size of the work-groups, which clexec chooses otherwise.
 */
void
clx_pipeline_builder_set_local_size (ClxPipelineBuilder *self, const char *stage, const char *size)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (size != NULL);

  clx_description_add (self->description, CLX_STATEMENT_LOCAL_SIZE, stage, size, NULL);
}

/**
 * clx_pipeline_builder_set_argument:
 * @self: a builder
 * @stage: (nullable): the name of a kernel stage, or %NULL for the stage added last
 * @parameter: the name of one of its kernel's parameters
 * @value: (nullable): as for [method@PipelineBuilder.add_stage]
 *
 * Sets or replaces one argument.
 */
void
clx_pipeline_builder_set_argument (ClxPipelineBuilder *self, const char *stage,
                                   const char *parameter, const GValue *value)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (parameter != NULL);

  clx_statement_add_value (
      clx_description_add (self->description, CLX_STATEMENT_ARGUMENT, stage, parameter, NULL),
      value);
}

/**
 * clx_pipeline_builder_set_access:
 * @self: a builder
 * @stage: (nullable): the name of a kernel stage, or %NULL for the stage added last
 * @parameter: the name of a parameter that takes a buffer or an image
 * @access: what the kernel does with it
 *
 * States what a parameter does not: above all, that a pointer without `const` is only read, so that
 * its writer is run first. It decides the order of the stages and what counts as a mistake. What
 * may overlap or be merged still rests on the code of the kernel.
 */
void
clx_pipeline_builder_set_access (ClxPipelineBuilder *self, const char *stage, const char *parameter,
                                 ClxAccess access)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (parameter != NULL);

  clx_description_add (self->description, CLX_STATEMENT_ACCESS, stage, parameter, NULL)->number =
      access;
}

/**
 * clx_pipeline_builder_add_dependency:
 * @self: a builder
 * @first: the name of a stage
 * @then: the name of a stage that must run after it
 *
 * Orders two stages, whichever was added first.
 */
void
clx_pipeline_builder_add_dependency (ClxPipelineBuilder *self, const char *first, const char *then)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (first != NULL);
  g_return_if_fail (then != NULL);

  clx_description_add (self->description, CLX_STATEMENT_AFTER, then, first, NULL);
}

/**
 * clx_pipeline_builder_add_fill:
 * @self: a builder
 * @name: (nullable): the name of the stage, or %NULL to have one made up
 * @buffer: the buffer or image to fill
 * @value: a number, a [struct@Vector], or a string with a scalar input or a size expression
 *
 * Adds a stage that sets every element to one value.
 */
void
clx_pipeline_builder_add_fill (ClxPipelineBuilder *self, const char *name, const char *buffer,
                               const GValue *value)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (buffer != NULL);

  clx_statement_add_value (
      clx_description_add (self->description, CLX_STATEMENT_FILL, name, buffer, NULL), value);
}

/**
 * clx_pipeline_builder_add_copy:
 * @self: a builder
 * @name: (nullable): the name of the stage, or %NULL to have one made up
 * @source: a buffer or an image
 * @destination: another of the same scalar type and size
 *
 * Adds a stage that copies.
 */
void
clx_pipeline_builder_add_copy (ClxPipelineBuilder *self, const char *name, const char *source,
                               const char *destination)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (source != NULL);
  g_return_if_fail (destination != NULL);

  clx_description_add (self->description, CLX_STATEMENT_COPY, name, source, destination);
}

void
clx_pipeline_builder_add_call (ClxPipelineBuilder *self, const char *name, const char *const *reads,
                               const char *const *writes, ClxCallStageFunc func, gpointer user_data,
                               GDestroyNotify destroy)
{
  ClxStatement *statement;

  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (func != NULL);

  statement = clx_description_add (self->description, CLX_STATEMENT_CALL, name, NULL, NULL);
  statement->callback = clx_callback_new (func, user_data, destroy);
  for (; reads != NULL && *reads != NULL; reads++, statement->number++)
    clx_statement_add_text (statement, *reads);
  for (; writes != NULL && *writes != NULL; writes++)
    clx_statement_add_text (statement, *writes);
}

/**
 * clx_pipeline_builder_add_map:
 * @self: a builder
 * @name: (nullable): the name of the stage, or %NULL to have one made up
 * @statements: OpenCL C, such as `y = gain * x + y`
 *
 * Adds a stage that runs @statements once for each element of the buffers that they name, which
 * must have the same number of elements.
 *
 * There, the name of a buffer stands for one element. Scalar inputs, sizes (as `int`) and buffers
 * of a single element can be read as well.
 *
 * Since 1.1 a map takes images of one size too. The name of an image stands for a pixel, which is a
 * float if the format is normalised or half.
 */
void
clx_pipeline_builder_add_map (ClxPipelineBuilder *self, const char *name, const char *statements)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (statements != NULL);

  clx_description_add (self->description, CLX_STATEMENT_MAP, name, statements, NULL);
}

/**
 * CLX_REDUCTION_ARGMIN:
 *
 * The index of the first NaN, or else of the first of the smallest elements.
 *
 * Since: 1.1
 */

/**
 * CLX_REDUCTION_ARGMAX:
 *
 * The index of the first NaN, or else of the first of the largest elements.
 *
 * Since: 1.1
 */

/**
 * clx_pipeline_builder_add_reduce:
 * @self: a builder
 * @name: (nullable): the name of the stage, or %NULL to have one made up
 * @reduction: what to work out
 * @source: a buffer of any length, or since 1.1 an image
 * @destination: a buffer of one element, unless [method@PipelineBuilder.set_axis] follows
 *
 * Adds a stage that folds a buffer into one element, the same in every run. Elements are converted
 * to the type of @destination first, so bytes can be summed into a `ulong`. Each component of a
 * vector is reduced by itself. The pixels of a normalised or half image count as floats.
 *
 * An index counts through all elements in order, and goes into any integer type that holds it.
 */
void
clx_pipeline_builder_add_reduce (ClxPipelineBuilder *self, const char *name, ClxReduction reduction,
                                 const char *source, const char *destination)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (source != NULL);
  g_return_if_fail (destination != NULL);

  clx_description_add (self->description, CLX_STATEMENT_REDUCE, name, source, destination)->number =
      reduction;
}

/**
 * clx_pipeline_builder_set_axis:
 * @self: a builder
 * @stage: (nullable): the name of a reduction, or %NULL for the stage added last
 * @axis: an axis of its source, from 0 for the first or from -1 for the last
 *
 * Makes a reduction run along one axis. Its destination has the other axes of the source, and lacks
 * this one or has it with length 1.
 *
 * Since: 1.1
 */
void
clx_pipeline_builder_set_axis (ClxPipelineBuilder *self, const char *stage, int axis)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));

  clx_description_add (self->description, CLX_STATEMENT_AXIS, stage, NULL, NULL)->number =
      (guint) axis;
}

/**
 * clx_pipeline_builder_add_pipeline:
 * @self: a builder
 * @name: (nullable): what to call it here, or %NULL to go by its own name
 * @pipeline: the pipeline to include, which may be for another device
 * @bindings: (element-type utf8 GValue) (nullable): what its inputs and outputs stand for here
 *
 * Adds the stages of @pipeline, named `name/stage`. They merge with their neighbours like any
 * others.
 *
 * A buffer or an image is bound to the name of one with the same type and shape, and a scalar input
 * to an argument as for [method@PipelineBuilder.add_stage]. Every input without a default needs a
 * binding. The other buffers of @pipeline are added as `name/buffer`.
 *
 * Since: 1.1
 */
void
clx_pipeline_builder_add_pipeline (ClxPipelineBuilder *self, const char *name,
                                   ClxPipeline *pipeline, GHashTable *bindings)
{
  g_autoptr (GList) ports = NULL;
  ClxStatement *statement;

  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (CLX_IS_PIPELINE (pipeline));

  statement = clx_description_add (self->description, CLX_STATEMENT_INCLUDE, name, NULL, NULL);
  if (clx_pipeline_get_state (pipeline) != NULL)
    clx_description_include (self->description, statement,
                             clx_pipeline_get_state (pipeline)->graph->description);

  if (bindings != NULL)
    ports = g_list_sort (g_hash_table_get_keys (bindings), (GCompareFunc) g_strcmp0);
  for (const GList *port = ports; port != NULL; port = port->next)
    {
      clx_statement_add_text (statement, port->data);
      clx_statement_add_value (statement, g_hash_table_lookup (bindings, port->data));
    }
}

/**
 * clx_pipeline_builder_begin_loop:
 * @self: a builder
 * @name: (nullable): the name of the stage, or %NULL to have one made up
 * @repeat: the number of rounds, or a string with a size expression
 *
 * Adds a stage that repeats all stages added up to the matching [method@PipelineBuilder.end_loop].
 * Loops may be nested.
 */
void
clx_pipeline_builder_begin_loop (ClxPipelineBuilder *self, const char *name, const GValue *repeat)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));

  clx_statement_add_value (
      clx_description_add (self->description, CLX_STATEMENT_BEGIN_LOOP, name, NULL, NULL), repeat);
}

/**
 * clx_pipeline_builder_set_loop_swap:
 * @self: a builder
 * @first: a buffer or an image
 * @second: another of the same type and shape
 *
 * Makes the innermost open loop exchange two names after every round, the last too. No data is
 * copied.
 */
void
clx_pipeline_builder_set_loop_swap (ClxPipelineBuilder *self, const char *first, const char *second)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (first != NULL);
  g_return_if_fail (second != NULL);

  clx_pipeline_builder_set_loop_rotate (self, (const char *const[]){ first, second, NULL });
}

/**
 * clx_pipeline_builder_set_loop_rotate:
 * @self: a builder
 * @names: (array zero-terminated=1): 2 to 16 buffers or images of one type and shape
 *
 * After every round of the innermost open loop, gives each name the contents of the next, and the
 * last those of the first. No data is copied. With two names it is a swap.
 *
 * Since: 1.1
 */
void
clx_pipeline_builder_set_loop_rotate (ClxPipelineBuilder *self, const char *const *names)
{
  ClxStatement *statement;

  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (names != NULL);

  statement = clx_description_add (self->description, CLX_STATEMENT_ROTATE, NULL, NULL, NULL);
  for (; *names != NULL; names++)
    clx_statement_add_text (statement, *names);
}

/**
 * clx_pipeline_builder_set_loop_index:
 * @self: a builder
 * @name: letters, digits and underscores
 *
 * Names the round of the innermost open loop, which counts from 0. Its body can use the name in
 * arguments, work sizes, maps and the rounds of inner loops. A work size or a number of rounds that
 * depends on it and comes to 0 or less runs nothing.
 *
 * Since: 1.1
 */
void
clx_pipeline_builder_set_loop_index (ClxPipelineBuilder *self, const char *name)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (name != NULL);

  clx_description_add (self->description, CLX_STATEMENT_INDEX, NULL, name, NULL);
}

/**
 * clx_pipeline_builder_set_loop_while:
 * @self: a builder
 * @flag: a buffer of one number
 * @check_every: how many rounds go by between two looks at it; at least 1
 *
 * Ends the innermost open loop when @flag is zero after a round whose number is a multiple of
 * @check_every. The device pauses for each look, so short rounds want a larger @check_every.
 */
void
clx_pipeline_builder_set_loop_while (ClxPipelineBuilder *self, const char *flag, guint check_every)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (flag != NULL);

  clx_description_add (self->description, CLX_STATEMENT_WHILE, NULL, flag, NULL)->number =
      check_every;
}

/**
 * clx_pipeline_builder_set_loop_check_first:
 * @self: a builder
 * @check_first: whether to look at the flag before the first round too
 *
 * Lets the innermost open loop make no round at all, if the flag of
 * [method@PipelineBuilder.set_loop_while] is zero when it starts.
 *
 * Since: 1.1
 */
void
clx_pipeline_builder_set_loop_check_first (ClxPipelineBuilder *self, gboolean check_first)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));

  clx_description_add (self->description, CLX_STATEMENT_TEST_FIRST, NULL, NULL, NULL)->number =
      check_first != FALSE;
}

/**
 * clx_pipeline_builder_end_loop:
 * @self: a builder
 *
 * Ends the body of the innermost open loop.
 */
void
clx_pipeline_builder_end_loop (ClxPipelineBuilder *self)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));

  clx_description_add (self->description, CLX_STATEMENT_END_LOOP, NULL, NULL, NULL);
}

/**
 * clx_pipeline_builder_build:
 * @self: a builder
 * @engine: the engine whose device will run it
 * @cancellable: (nullable): cancels the call
 * @error: return location for an error
 *
 * Checks the description, orders its stages and compiles its maps. A kernel from another context is
 * built again for this one.
 *
 * Returns: (transfer full): the pipeline, or %NULL
 */
ClxPipeline *
clx_pipeline_builder_build (ClxPipelineBuilder *self, ClxExecutionEngine *engine,
                            GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (CLX_IS_PIPELINE_BUILDER (self), NULL);
  g_return_val_if_fail (CLX_IS_EXECUTION_ENGINE (engine), NULL);

  return clx_pipeline_build (engine, clx_description_copy (self->description), NULL, cancellable,
                             error);
}

/**
 * clx_pipeline_builder_build_async:
 * @self: a builder
 * @engine: the engine whose device will run it
 * @cancellable: (nullable): cancels the call
 * @callback: (scope async): called in the thread-default main context
 * @user_data: data for @callback
 *
 * Starts [method@PipelineBuilder.build] on the description as it is now.
 */
void
clx_pipeline_builder_build_async (ClxPipelineBuilder *self, ClxExecutionEngine *engine,
                                  GCancellable *cancellable, GAsyncReadyCallback callback,
                                  gpointer user_data)
{
  g_return_if_fail (CLX_IS_PIPELINE_BUILDER (self));
  g_return_if_fail (CLX_IS_EXECUTION_ENGINE (engine));

  clx_pipeline_build_async (
      engine, clx_description_copy (self->description), NULL,
      clx_task_new (self, clx_pipeline_builder_build_async, cancellable, callback, user_data));
}

/**
 * clx_pipeline_builder_build_finish:
 * @self: a builder
 * @result: the result passed to the callback
 * @error: return location for an error
 *
 * Finishes [method@PipelineBuilder.build_async].
 *
 * Returns: (transfer full): the pipeline, or %NULL
 */
ClxPipeline *
clx_pipeline_builder_build_finish (ClxPipelineBuilder *self, GAsyncResult *result, GError **error)
{
  g_return_val_if_fail (clx_task_is_from (result, self, clx_pipeline_builder_build_async), NULL);

  return clx_pipeline_build_finish (G_TASK (result), error);
}
