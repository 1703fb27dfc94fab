/* Runs darktable's element-wise kernels between a producer and a consumer. They must merge with
 * both, and give the same bytes as they do apart.
 *
 * CLX_TEST_KERNELS says how many to take, with 0 for all, and CLX_TEST_SEED which. CLX_TEST_KERNEL
 * names a single one. */

#include "../source/fixture.h"

#include "clexec/runtime/program/clx-kernel-private.h"
#include "tests/support/clx-fixture.h"

#define DEFAULT_KERNELS 6
#define LEAST_ELEMENTWISE 110
#define WIDTH 37
#define HEIGHT 11
#define TABLE_WORDS (1 << 19)
#define CONSTANT_WORDS 1024
#define MAX_PRODUCERS 3

/* How a kernel sees the memory for one of its parameters. */
typedef struct
{
  const char *element;
  guint n_channels; /* the elements of a buffer for each item; 0 for an image */
  gboolean is_float;
} Format;

typedef struct
{
  Fixture *fixture;
  GHashTable *copiers; /* their text → ClxProgram */
  guint n_kernels;

  /* Of one kernel. */
  ClxPipelineBuilder *builder;
  GHashTable *inputs;
  GRand *rand;
  gboolean takes_columns; /* one for each item of a one-dimensional range */
  guint n_producers;
  int choice; /* for the integers that are no sizes, since most are switches or borders */
} Tester;

static gboolean
is_float (const ClxParameter *parameter)
{
  return parameter->type.width == 0 || clx_scalar_is_float (parameter->type.scalar);
}

static gint64
get_integer (const char *name, guint component, gint64 otherwise)
{
  if (g_str_has_suffix (name, "width") || clx_word_is_in (name, " w wd pw "))
    return WIDTH;
  if (g_str_has_suffix (name, "height") || clx_word_is_in (name, " h ht ph "))
    return HEIGHT;
  if (g_str_has_suffix (name, "_size"))
    return component == 0 ? WIDTH : HEIGHT;

  return clx_word_is_in (name, " offs xoffs yoffs ") ? 0 : otherwise;
}

static guint
count_channels (ClxKernel *kernel, guint position)
{
  const ClxKernelFacts *facts = clx_kernel_get_facts (kernel);
  g_autoptr (GPtrArray) parameters = clx_kernel_list_parameters (kernel);
  ClxAmount amounts[CLX_MAX_ANALYSED_PARAMETERS] = { 0 };
  ClxLaunchShape shape = { { WIDTH, HEIGHT, 1 }, .amounts = amounts };
  ClxFootprint footprint;
  gint64 last;

  for (guint i = 0; i < parameters->len; i++)
    {
      const ClxParameter *parameter = parameters->pdata[i];

      amounts[i].is_known = parameter->kind == CLX_PARAMETER_KIND_VALUE && !is_float (parameter);
      for (guint j = 0; j < G_N_ELEMENTS (amounts[i].values); j++)
        amounts[i].values[j] = get_integer (parameter->name, j, 1);
    }

  footprint = clx_find_footprint (facts, &shape, position);
  last = MAX (footprint.read.is_empty ? 0 : footprint.read.last[0],
              footprint.written.is_empty ? 0 : footprint.written.last[0]);
  return 1 + last / (WIDTH * HEIGHT) / ((ClxParameter *) parameters->pdata[position])->size_bytes;
}

static Format
get_format (ClxKernel *kernel, const ClxParameter *parameter, guint position)
{
  const ClxParameterFacts *facts = &clx_kernel_get_facts (kernel)->parameters[position];

  if (parameter->kind == CLX_PARAMETER_KIND_IMAGE)
    return facts->image_use == CLX_IMAGE_USE_UNSIGNED ? (Format){ "uint4" }
           : facts->image_use == CLX_IMAGE_USE_SIGNED ? (Format){ "int4" }
                                                      : (Format){ "float4", 0, TRUE };

  return (
      Format){ parameter->type.width != 0 ? clx_element_type_get_name (parameter->type) : "float",
               facts->own_element ? count_channels (kernel, position) : 1, is_float (parameter) };
}

static const char *
get_range (const Tester *self)
{
  return self->takes_columns ? G_STRINGIFY (WIDTH) : G_STRINGIFY (WIDTH) ", " G_STRINGIFY (HEIGHT);
}

static ClxKernel *
get_copier (Tester *self, Format format)
{
  const char *suffix = format.is_float ? "f" : *format.element == 'u' ? "ui" : "i";
  const char *rows = self->takes_columns ? "for (int y = 0; y < " G_STRINGIFY (HEIGHT) "; y++)"
                                         : "int y = get_global_id (1);";
  g_autofree char *text =
      format.n_channels == 0
          ? g_strdup_printf (
                "kernel void copy (read_only image2d_t a, write_only image2d_t b) {\n"
                "  int x = get_global_id (0); %s\n"
                "  write_image%s (b, (int2) (x, y), read_image%s (a, (int2) (x, y))); }",
                rows, suffix, suffix)
          : g_strdup_printf ("kernel void copy (global const %s *a, global %s *b) {\n"
                             "  int x = get_global_id (0), w = get_global_size (0), n = %u; %s\n"
                             "  for (int c = 0; c < n; c++)\n"
                             "    b[n * (y * w + x) + c] = a[n * (y * w + x) + c]; }",
                             format.element, format.element, format.n_channels, rows);
  ClxProgram *program = g_hash_table_lookup (self->copiers, text);
  g_autoptr (GError) error = NULL;

  if (program == NULL)
    {
      program = clx_program_new_from_source (self->fixture->context, text, NULL, NULL, &error);
      g_assert_no_error (error);
      g_hash_table_insert (self->copiers, g_steal_pointer (&text), program);
    }

  return clx_program_get_kernel (program, "copy", NULL);
}

/* Floats lie between 0.1 and 1. Integers are small, as they may be counts or indices. */
static gpointer
make_data (Tester *self, gsize size_bytes, gboolean is_float, gsize scalar_bytes)
{
  guint8 *data = g_malloc0 (size_bytes);

  for (gsize i = 0; i + scalar_bytes <= size_bytes; i += scalar_bytes)
    if (is_float)
      memcpy (data + i, &(float){ (float) g_rand_double_range (self->rand, 0.1, 1) },
              sizeof (float));
    else
      data[i] = g_rand_int_range (self->rand, 0, 3);

  return data;
}

static char *
declare (Format format, const gsize shape[2])
{
  return g_strdup_printf (format.n_channels == 0 ? "image<%s>[%zu, %zu]" : "%s[%zu, %zu]",
                          format.element, shape[0], shape[1]);
}

static void
add_input (Tester *self, const char *name, Format format, const gsize shape[2])
{
  g_autofree char *declaration = declare (format, shape);
  g_autofree guint8 *data = NULL;
  g_autoptr (ClxArray) array = NULL;
  ClxElementType type;

  g_assert_true (clx_element_type_parse (format.element, &type, NULL));
  data = make_data (self, shape[0] * shape[1] * clx_element_type_get_size (type), format.is_float,
                    clx_scalar_get_size (type.scalar));
  array = make_array (format.element, shape, 2, data);
  clx_pipeline_builder_add_input (self->builder, name, declaration);
  g_hash_table_insert (self->inputs, g_strdup (name),
                       g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (array)));
}

static void
add_copy (Tester *self, Format format, const char *from, const char *into)
{
  const gsize shape[] = { HEIGHT, (gsize) WIDTH * MAX (format.n_channels, 1) };
  g_autofree char *declaration = declare (format, shape);
  g_autoptr (ClxKernel) copier = get_copier (self, format);

  clx_pipeline_builder_add_buffer (self->builder, into, declaration);
  clx_pipeline_builder_add_stage (self->builder, NULL, copier, get_range (self),
                                  CLX_ARGS (from, into));
}

/* Of whole structs, if it holds those. */
static void
add_table (Tester *self, const ClxParameter *parameter, Format format)
{
  gsize size_bytes = MAX (parameter->size_bytes, 1);
  gsize n_words = parameter->is_constant ? CONSTANT_WORDS : TABLE_WORDS;

  add_input (self, parameter->name, format,
             format.n_channels == 0 ? (gsize[]){ 256, 256 }
                                    : (gsize[]){ MAX (n_words / size_bytes, 1), size_bytes });
}

/* What the kernel reads at its own element comes from a producer. What it may write only in part
 * is an input, so that the rest has a value. */
static void
add_memory (Tester *self, const ClxParameter *parameter, Format format,
            const ClxParameterFacts *facts)
{
  const gsize shape[] = { HEIGHT, (gsize) WIDTH * MAX (format.n_channels, 1) };
  g_autofree char *input = g_strconcat (parameter->name, "_input", NULL);
  g_autofree char *declaration = declare (format, shape);

  if (!facts->own_element || (!facts->read && !facts->written))
    add_table (self, parameter, format);
  else if (facts->overwritten && format.n_channels == 0 && self->choice == 0)
    clx_pipeline_builder_add_buffer (self->builder, parameter->name, declaration);
  else if (!facts->read || facts->overwritten || self->n_producers++ >= MAX_PRODUCERS)
    add_input (self, parameter->name, format, shape);
  else
    {
      add_input (self, input, format, shape);
      add_copy (self, format, input, parameter->name);
    }
}

/* Not every enum has a third value. */
static GValue *
make_value (Tester *self, const ClxParameter *parameter)
{
  int choice = parameter->is_enum ? MIN (self->choice, 1) : self->choice;
  double highest = g_str_equal (parameter->name, "threshold") ? 0.15 : 1;
  GValue components[16];
  g_autoptr (ClxVector) vector = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (parameter->kind == CLX_PARAMETER_KIND_STRUCT)
    {
      bytes = g_bytes_new_take (make_data (self, parameter->size_bytes, TRUE, sizeof (float)),
                                parameter->size_bytes);
      return g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (bytes));
    }

  for (guint i = 0; i < parameter->type.width; i++)
    components[i] = is_float (parameter)
                        ? *CLX_VALUE (g_rand_double_range (self->rand, 0.1, highest))
                        : *CLX_VALUE (get_integer (parameter->name, i, choice));
  if (parameter->type.width == 1)
    return g_boxed_copy (G_TYPE_VALUE, components);

  vector = clx_vector_new (components, parameter->type.width, NULL);
  return g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (vector));
}

static void
value_free (gpointer value)
{
  g_boxed_free (G_TYPE_VALUE, value);
}

static gboolean
is_memory (const ClxParameter *parameter)
{
  return parameter->kind == CLX_PARAMETER_KIND_BUFFER ||
         parameter->kind == CLX_PARAMETER_KIND_IMAGE;
}

static void
describe (Tester *self, ClxKernel *kernel)
{
  const ClxParameterFacts *facts = clx_kernel_get_facts (kernel)->parameters;
  g_autoptr (GPtrArray) parameters = clx_kernel_list_parameters (kernel);
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (value_free);
  GValue arguments[CLX_MAX_ANALYSED_PARAMETERS];

  for (guint i = 0; i < parameters->len; i++)
    {
      const ClxParameter *parameter = parameters->pdata[i];

      if (is_memory (parameter))
        add_memory (self, parameter, get_format (kernel, parameter, i), &facts[i]);
      g_ptr_array_add (values, is_memory (parameter)
                                   ? g_boxed_copy (G_TYPE_VALUE, CLX_VALUE (parameter->name))
                                   : make_value (self, parameter));
      arguments[i] = *(GValue *) values->pdata[i];
    }

  clx_pipeline_builder_add_stage (self->builder, NULL, kernel, get_range (self), arguments,
                                  parameters->len);
  for (guint i = 0; i < parameters->len; i++)
    if (is_memory (parameters->pdata[i]) && facts[i].written)
      {
        const ClxParameter *parameter = parameters->pdata[i];
        g_autofree char *output = g_strconcat (parameter->name, "_output", NULL);

        add_copy (self, get_format (kernel, parameter, i), parameter->name, output);
        clx_pipeline_builder_add_output (self->builder, output);
      }
}

static ClxPipelineResult *
execute (Tester *self, ClxPipeline *pipeline, gboolean fusion)
{
  g_autoptr (GError) error = NULL;
  ClxPipelineResult *result;

  clx_pipeline_set_fusion (pipeline, fusion);
  result = clx_pipeline_execute (pipeline, self->inputs, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static void
check_launches (const char *name, ClxPipelineResult *result)
{
  g_autoptr (GPtrArray) fusions = clx_pipeline_result_list_fusions (result);

  if (clx_pipeline_result_get_launches (result) == 1)
    return;

  g_test_message ("%s takes %u launches", name, (guint) clx_pipeline_result_get_launches (result));
  for (guint i = 0; i < fusions->len; i++)
    if (!clx_fusion_is_merged (fusions->pdata[i]))
      g_test_message ("  %s", clx_fusion_get_reason (fusions->pdata[i]));

  g_test_fail ();
}

static gboolean
is_nan (guint32 bits)
{
  return (bits & 0x7fffffff) > 0x7f800000;
}

/* A NaN may have any bits. Returns how many words are neither that nor zero. */
static guint
compare (const char *kernel, const char *output, ClxPipelineResult *merged,
         ClxPipelineResult *apart)
{
  g_autoptr (ClxArray) found = clx_pipeline_result_get_array (merged, output, NULL);
  g_autoptr (ClxArray) expected = clx_pipeline_result_get_array (apart, output, NULL);
  gboolean has_floats = g_str_has_prefix (clx_array_get_element_type (expected), "float");
  gsize size_bytes;
  const guint32 *a = g_bytes_get_data (clx_array_get_bytes (found), &size_bytes);
  const guint32 *b = g_bytes_get_data (clx_array_get_bytes (expected), NULL);
  /* Their fourth channel comes from a variable that they never set. */
  gboolean has_no_alpha =
      g_regex_match_simple ("inpaint_noise|image_rgb2lab|^passthrough_mono", kernel, 0, 0);
  guint n_telling = 0;

  for (gsize i = 0; i < size_bytes / sizeof *a; i++)
    {
      if ((has_floats && is_nan (a[i]) && is_nan (b[i])) || (has_no_alpha && i % 4 == 3))
        continue;

      n_telling += b[i] != 0;
      if (a[i] != b[i])
        {
          g_test_message ("%s: word %zu of %s is %08x, not %08x", kernel, i, output, a[i], b[i]);
          g_test_fail ();
          break;
        }
    }

  return n_telling;
}

static guint
check_choice (Tester *self, ClxKernel *kernel, int choice)
{
  const char *name = clx_kernel_get_name (kernel);
  g_autoptr (ClxPipelineBuilder) builder = self->builder = clx_pipeline_builder_new (name);
  g_autoptr (GHashTable) inputs = self->inputs = clx_inputs_new (NULL, NULL);
  g_autoptr (GRand) rand = self->rand = g_rand_new_with_seed (choice);
  g_autoptr (ClxPipeline) pipeline = NULL;
  g_autoptr (ClxPipelineResult) merged = NULL;
  g_autoptr (ClxPipelineResult) apart = NULL;
  g_autoptr (GError) error = NULL;
  guint n_telling = 0;

  self->choice = choice;
  self->n_producers = 0;
  describe (self, kernel);
  pipeline = clx_pipeline_builder_build (builder, self->fixture->engine, NULL, &error);
  g_assert_no_error (error);
  apart = execute (self, pipeline, FALSE);
  merged = execute (self, pipeline, TRUE);

  /* The other choices give some kernels a border, in which they write nothing. */
  if (choice == 0)
    check_launches (name, merged);
  for (const char *const *output = clx_pipeline_result_get_output_names (apart); *output; output++)
    n_telling += compare (name, *output, merged, apart);

  return n_telling;
}

static void
check_kernel (Tester *self, ClxKernel *kernel)
{
  gboolean only_clears =
      g_regex_match_simple ("zero|_init(_buffer)?$", clx_kernel_get_name (kernel), 0, 0);
  guint n_telling = 0;

  g_test_message ("%s", clx_kernel_get_name (kernel));
  for (int choice = 0; choice < 3; choice++)
    n_telling += check_choice (self, kernel, choice);

  self->n_kernels++;
  if (n_telling < WIDTH && !only_clears)
    {
      g_test_message ("The results of %s show next to nothing", clx_kernel_get_name (kernel));
      g_test_fail ();
    }
}

/* Without contraction, a merged kernel rounds exactly as its stages do. */
static ClxProgram *
build_exact (Tester *self, const char *assembled)
{
  g_autoptr (GString) text = g_string_new (assembled);
  g_autoptr (GError) error = NULL;
  ClxProgram *program;

  g_string_replace (text, "FP_CONTRACT ON", "FP_CONTRACT OFF", 0);
  g_string_prepend (text, "#pragma OPENCL FP_CONTRACT OFF\n");
  program = clx_program_new_from_source (self->fixture->context, text->str, NULL, NULL, &error);
  g_assert_no_error (error);
  return program;
}

static void
shuffle (GPtrArray *names, GRand *rand)
{
  for (guint i = names->len; i > 1; i--)
    g_ptr_array_add (names, g_ptr_array_steal_index (names, g_rand_int_range (rand, 0, i)));
}

static gboolean
asks_for_row (const ClxTranslationUnit *unit, const char *name)
{
  const ClxSymbol *kernel = g_hash_table_lookup (unit->file_scope, name);

  for (const ClxToken *token = kernel->body->first; token < kernel->body->last; token++)
    if (clx_token_is (token, "get_global_id") && clx_token_is (token + 2, "1"))
      return TRUE;

  return FALSE;
}

/* Takes at most @n_wanted of its kernels. */
static void
check_file (Tester *self, const char *file, guint n_wanted, GRand *rand)
{
  const char *only = g_getenv ("CLX_TEST_KERNEL");
  g_autofree char *text = assemble_packaged (get_darktable_folder (), file);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (text, NULL);
  g_autoptr (ClxProgram) program = NULL;
  guint first = self->n_kernels;

  if (only != NULL && strstr (text, only) == NULL)
    return;

  program = build_exact (self, text);
  for (const char *const *name = clx_program_get_kernel_names (program); *name != NULL; name++)
    if (only == NULL || g_str_equal (*name, only))
      g_ptr_array_add (names, (gpointer) *name);

  shuffle (names, rand);
  for (guint i = 0; i < names->len && self->n_kernels - first < n_wanted; i++)
    {
      g_autoptr (ClxKernel) kernel = clx_program_get_kernel (program, names->pdata[i], NULL);

      if (!clx_kernel_is_elementwise (kernel))
        continue;

      self->takes_columns = !asks_for_row (unit, names->pdata[i]);
      check_kernel (self, kernel);
    }
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
test_elementwise (Fixture *fixture)
{
  gboolean is_single = g_getenv ("CLX_TEST_KERNEL") != NULL;
  guint n_wanted = is_single ? 1 : get_setting ("CLX_TEST_KERNELS", DEFAULT_KERNELS);
  g_autoptr (GRand) rand = g_rand_new_with_seed (get_setting ("CLX_TEST_SEED", 1));
  g_autoptr (GDir) folder = g_dir_open (get_darktable_folder (), 0, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) copiers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  Tester tester = { fixture, copiers };
  guint limit = n_wanted != 0 ? n_wanted : G_MAXUINT;

  if (fixture_is_simulated ())
    {
      g_test_skip ("Oclgrind lacks functions that darktable's files need");
      return;
    }

  g_assert_nonnull (folder);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_suffix (name, ".cl"))
      g_ptr_array_add (files, g_strdup (name));

  g_ptr_array_sort (files, compare_names);
  shuffle (files, rand);
  for (guint i = 0; i < files->len && tester.n_kernels < limit; i++)
    check_file (&tester, files->pdata[i], MIN (limit - tester.n_kernels, limit / 2 + 1), rand);

  g_test_message ("%u element-wise kernels were run", tester.n_kernels);
  g_assert_cmpuint (tester.n_kernels, >=, MIN (limit, LEAST_ELEMENTWISE));
}

int
main (int argc, char **argv)
{
  /* PoCL would compile every kernel of a program to give its binary. */
  g_setenv ("CLX_DEBUG", "no-cache", FALSE);
  g_test_init (&argc, &argv, NULL);
  fixture_add_test ("/pipeline/darktable/merged-kernels-give-the-same-bytes", NULL,
                    test_elementwise);
  return g_test_run ();
}
