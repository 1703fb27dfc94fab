#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-compile-private.h"
#include "clexec/runtime/program/clx-type-probe-private.h"
#include "clexec/source/parse/clx-source-file-private.h"

/* A probe has three answers: the size, a code and whether it is a true enum. The code is an element
 * type as scalar * WIDTH_CODES + width, or else one of these. */
#define WIDTH_CODES 17
enum
{
  CODE_OTHER,
  CODE_SAMPLER,
  CODE_IMAGE_2D,
  CODE_IMAGE_3D,
};

static const guint8 widths[] = { 1, 2, 3, 4, 8, 16 };

/* The program may have turned warnings on again, and redefined the built-in names, as in
 * "#define float double". */
static void
append_preamble (GString *text)
{
  g_string_append (text, "\n" CLX_NO_WARNINGS
                         "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                         "#endif\n#ifdef cl_khr_fp16\n"
                         "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
                         "#define CLX_IS(a, b) __builtin_types_compatible_p (a, b)\n"
                         "enum clx_unsigned { clx_one = 1 };\n"
                         "enum clx_signed { clx_minus_one = -1 };\n");

  for (guint scalar = CLX_SCALAR_CHAR; scalar < CLX_N_SCALARS; scalar++)
    for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
      g_string_append_printf (text, "#undef %s\n",
                              clx_element_type_get_name ((ClxElementType){ scalar, widths[i] }));
}

static void
append_element_test (GString *text, const char *name, ClxElementType type)
{
  const char *extension = type.scalar == CLX_SCALAR_DOUBLE                   ? "cl_khr_fp64"
                          : type.scalar == CLX_SCALAR_HALF && type.width > 1 ? "cl_khr_fp16"
                                                                             : NULL;

  if (extension != NULL)
    g_string_append_printf (text, "#ifdef %s\n", extension);
  g_string_append_printf (text, "+ CLX_IS (%s, %s) * %d\n", name, clx_element_type_get_name (type),
                          type.scalar * WIDTH_CODES + type.width);
  if (extension != NULL)
    g_string_append (text, "#endif\n");
}

/* An array cannot be empty, so each is one longer than its answer. */
static void
append_probe (GString *text, guint index, const char *size, const char *code, const char *is_enum)
{
  g_string_append_printf (text,
                          "__kernel void clx_type_%u (__global char (*clx_size)[1 + %s],\n"
                          "__global char (*clx_code)[1 %s],\n"
                          "__global char (*clx_is_enum)[1 + (%s)]) {}\n",
                          index, size, code, is_enum);
}

/* An enum is compatible with its integer type, but unlike that type not with another enum. */
static void
append_value_probe (GString *text, guint index, const char *name)
{
  g_autoptr (GString) code = g_string_new ("\n");
  g_autofree char *size = g_strdup_printf ("sizeof (%s)", name);
  g_autofree char *is_enum =
      g_strdup_printf ("(CLX_IS (%1$s, int) || CLX_IS (%1$s, uint)) && "
                       "!CLX_IS (%1$s, enum clx_unsigned) && !CLX_IS (%1$s, enum clx_signed)",
                       name);

  for (guint scalar = CLX_SCALAR_CHAR; scalar < CLX_N_SCALARS; scalar++)
    for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
      append_element_test (code, name, (ClxElementType){ scalar, widths[i] });
  g_string_append_printf (code,
                          "+ CLX_IS (%1$s, signed char) * %2$d + CLX_IS (%1$s, sampler_t) * %3$d",
                          name, CLX_SCALAR_CHAR * WIDTH_CODES + 1, CODE_SAMPLER);
  append_probe (text, index, size, code->str, is_enum);
}

/* For types that have no size. */
static void
append_opaque_probe (GString *text, guint index, const char *name)
{
  g_autofree char *code = g_strdup_printf (
      "+ CLX_IS (%1$s, sampler_t) * %2$d\n"
      "+ (CLX_IS (%1$s, __read_only image2d_t) || CLX_IS (%1$s, __write_only image2d_t)) * %3$d\n"
      "+ CLX_IS (%1$s, __read_only image3d_t) * %4$d",
      name, CODE_SAMPLER, CODE_IMAGE_2D, CODE_IMAGE_3D);

  append_probe (text, index, "0", code, "0");
}

static cl_int
read_length (cl_kernel kernel, guint parameter, gsize *answer)
{
  char type_name[256] = "";
  cl_int status = CLX_DRIVER (clGetKernelArgInfo (kernel, parameter, CL_KERNEL_ARG_TYPE_NAME,
                                                  sizeof type_name - 1, type_name, NULL));
  const char *bracket = strchr (type_name, '[');

  if (status != CL_SUCCESS)
    return status;
  if (bracket == NULL)
    return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;

  *answer = g_ascii_strtoull (bracket + 1, NULL, 10) - 1;
  return CL_SUCCESS;
}

static gboolean
read_answer (cl_program program, guint index, gboolean is_opaque, ClxResolvedType *resolved,
             GError **error)
{
  g_autofree char *name = g_strdup_printf ("clx_type_%u", index);
  g_auto (cl_kernel) kernel = NULL;
  gsize answer[3] = { 0 }, code;
  cl_int status;

  kernel = CLX_DRIVER (clCreateKernel (program, name, &status));
  for (guint i = 0; status == CL_SUCCESS && i < G_N_ELEMENTS (answer); i++)
    status = read_length (kernel, i, &answer[i]);
  if (!clx_check (status, error, "resolve the type of a parameter"))
    return FALSE;

  code = answer[1];
  if (code == CODE_SAMPLER)
    *resolved = (ClxResolvedType){ CLX_PARAMETER_KIND_SAMPLER };
  else if (code == CODE_IMAGE_2D || code == CODE_IMAGE_3D)
    *resolved = (ClxResolvedType){ CLX_PARAMETER_KIND_IMAGE, .image_dims = code };
  else if (code >= WIDTH_CODES && code < CLX_N_SCALARS * WIDTH_CODES)
    *resolved = (ClxResolvedType){ CLX_PARAMETER_KIND_VALUE,
                                   { code / WIDTH_CODES, code % WIDTH_CODES },
                                   answer[0],
                                   .is_enum = answer[2] == 1 };
  else if (!is_opaque)
    *resolved = (ClxResolvedType){ CLX_PARAMETER_KIND_STRUCT, .size_bytes = answer[0] };

  return TRUE;
}

typedef struct
{
  ClxRuntime *runtime;
  const char *text;
  const char *flags;
  GHashTable *types;
} Probe;

/* One name that has no size fails the build for all, so it is narrowed down by halves. */
static gboolean
probe_names (const Probe *probe, char **names, guint n_names, gboolean is_opaque, GError **error)
{
  g_autoptr (GString) text = g_string_append (g_string_new (CLX_NO_WARNINGS), probe->text);
  g_auto (cl_program) program = NULL;
  g_autoptr (GError) failure = NULL;

  append_preamble (text);
  for (guint i = 0; i < n_names; i++)
    (is_opaque ? append_opaque_probe : append_value_probe) (text, i, names[i]);

  program = clx_compile (probe->runtime, text->str, probe->flags, NULL, &failure);
  if (program == NULL && failure->code != CLX_ERROR_BUILD)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  if (program == NULL && n_names > 1)
    return probe_names (probe, names, n_names / 2, FALSE, error) &&
           probe_names (probe, names + n_names / 2, n_names - n_names / 2, FALSE, error);
  if (program == NULL)
    return is_opaque || probe_names (probe, names, 1, TRUE, error);

  for (guint i = 0; i < n_names; i++)
    if (!read_answer (program, i, is_opaque, g_hash_table_lookup (probe->types, names[i]), error))
      return FALSE;

  return TRUE;
}

static int
compare_names (const void *a, const void *b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

gboolean
clx_probe_types (ClxRuntime *runtime, const char *text, const char *flags, GHashTable *types,
                 GError **error)
{
  Probe probe = { runtime, text, flags, types };
  guint n_names;
  g_autofree char **names = (char **) g_hash_table_get_keys_as_array (types, &n_names);

  /* In one order, for the driver's own cache. */
  qsort (names, n_names, sizeof *names, compare_names);
  return n_names == 0 || probe_names (&probe, names, n_names, FALSE, error);
}
