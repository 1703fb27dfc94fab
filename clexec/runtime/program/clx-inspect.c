#include "clexec/runtime/clx-runtime-private.h"
#include "clexec/runtime/program/clx-compile-private.h"
#include "clexec/runtime/program/clx-inspect-private.h"
#include "clexec/runtime/program/clx-type-probe-private.h"

#define MACRO_PROBE "clx_driver_macros"
#define SPARE_PARAMETER "clx_spare"
#define MACRO_PREFIX "clx_macro_"

/* Any other macro may stand for something that is no integer, and would break the probe. */
static gboolean
is_integer_macro (const char *name)
{
  static const char *const prefixes[] = { "cl_",
                                          "CL_VERSION_",
                                          "__OPENCL_",
                                          "__opencl_c_",
                                          "__IMAGE_SUPPORT__",
                                          "__ENDIAN_LITTLE__",
                                          "__FAST_RELAXED_MATH__" };

  for (guint i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;

  return FALSE;
}

/* A defined macro adds a parameter, and the length of the array that it points to is the value
 * plus one. So the answers come with the program's own build. If there is none, the kernel is left
 * out: each costs some drivers time. */
char *
clx_inspect_write_macro_probe (const char *const *macros)
{
  GString *text = g_string_new (NULL);

  if (macros[0] == NULL)
    return g_string_free (text, FALSE);

  for (guint i = 0; macros[i] != NULL; i++)
    g_string_append_printf (text, "%s defined %s", i == 0 ? "#if" : " \\\n  ||", macros[i]);

  g_string_append (text, "\n__kernel void " MACRO_PROBE " (\n");
  for (guint i = 0; macros[i] != NULL; i++)
    if (is_integer_macro (macros[i]))
      g_string_append_printf (text,
                              "#ifdef %s\n__global char (*" MACRO_PREFIX "%u)[%s + 1],\n#endif\n",
                              macros[i], i, macros[i]);
    else
      g_string_append_printf (text, "#ifdef %s\nchar " MACRO_PREFIX "%u,\n#endif\n", macros[i], i);

  return g_string_free (g_string_append (text, "char clx_end) {}\n#endif\n"), FALSE);
}

static void
read_macro_probe (const ClxSignature *probe, const char *const *macros, GHashTable *defined_macros)
{
  guint n_macros = g_strv_length ((char **) macros);

  for (guint i = 0; i < probe->n_parameters; i++)
    {
      const ClxParameter *parameter = probe->parameters[i];
      const char *length = strchr (parameter->type_name, '[');
      guint64 index;

      if (g_str_has_prefix (parameter->name, MACRO_PREFIX) &&
          g_ascii_string_to_unsigned (parameter->name + strlen (MACRO_PREFIX), 10, 0, n_macros - 1,
                                      &index, NULL))
        g_hash_table_insert (
            defined_macros, g_strdup (macros[index]),
            length != NULL
                ? g_strdup_printf ("%" G_GINT64_FORMAT, g_ascii_strtoll (length + 1, NULL, 10) - 1)
                : g_strdup (""));
    }
}

char *
clx_inspect_add_spare_parameters (const char *text)
{
  g_autoptr (GRegex) empty =
      g_regex_new ("(\\b(?:__)?kernel\\b[^;{}]*?\\bvoid\\s+\\w+\\s*\\(\\s*)(?:void)?(\\s*\\))",
                   G_REGEX_RAW, 0, NULL);

  return g_regex_replace (empty, text, -1, 0, "\\1char " SPARE_PARAMETER "\\2", 0, NULL);
}

/* A parameter whose type is still a name. */
typedef struct
{
  ClxParameter *parameter;
  char *base_name; /* without qualifiers, stars and array lengths */
  gsize n_elements;
} Unresolved;

static void
unresolved_clear (gpointer data)
{
  g_free (((Unresolved *) data)->base_name);
}

static gboolean
is_qualifier (const char *word)
{
  static const char *const qualifiers[] = { "const",      "volatile",   "restrict", "global",
                                            "local",      "constant",   "private",  "read_only",
                                            "write_only", "read_write", NULL };

  return g_strv_contains (qualifiers, g_str_has_prefix (word, "__") ? word + 2 : word);
}

/* Takes "const __global uchar[6]*" apart into "uchar", "[6]" and whether it said const. */
static void
split_type_name (const char *name, GString *base, GString *lengths, gboolean *is_const)
{
  g_autofree char *head = g_strndup (name, strcspn (name, "[*"));
  g_auto (GStrv) words = g_strsplit (g_strstrip (head), " ", -1);

  for (guint i = 0; words[i] != NULL; i++)
    if (g_str_equal (words[i], "const"))
      *is_const = TRUE;
    else if (*words[i] != '\0' && !is_qualifier (words[i]) && !g_str_equal (words[i], "("))
      g_string_append_printf (base, "%s%s", base->len > 0 ? " " : "", words[i]);

  for (const char *open = strchr (name, '['); open != NULL; open = strchr (open + 1, '['))
    g_string_append_printf (lengths, "[%" G_GUINT64_FORMAT "]",
                            g_ascii_strtoull (open + 1, NULL, 10));
}

static gsize
multiply_lengths (const char *lengths)
{
  gsize product = 1;

  for (const char *open = strchr (lengths, '['); open != NULL; open = strchr (open + 1, '['))
    product *= g_ascii_strtoull (open + 1, NULL, 10);

  return product;
}

typedef struct
{
  cl_kernel_arg_address_qualifier address;
  cl_kernel_arg_access_qualifier access;
  cl_kernel_arg_type_qualifier qualifiers;
  char name[1024], type_name[1024];
} ArgumentInfo;

static cl_int
query_argument (cl_kernel kernel, guint index, ArgumentInfo *info)
{
  const struct
  {
    cl_kernel_arg_info what;
    gsize size_bytes;
    gpointer value;
  } queries[] = {
    { CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof info->address, &info->address },
    { CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof info->access, &info->access },
    { CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof info->qualifiers, &info->qualifiers },
    { CL_KERNEL_ARG_NAME, sizeof info->name - 1, info->name },
    { CL_KERNEL_ARG_TYPE_NAME, sizeof info->type_name - 1, info->type_name },
  };
  cl_int status = CL_SUCCESS;

  for (guint i = 0; status == CL_SUCCESS && i < G_N_ELEMENTS (queries); i++)
    status = CLX_DRIVER (clGetKernelArgInfo (kernel, index, queries[i].what, queries[i].size_bytes,
                                             queries[i].value, NULL));

  return status;
}

static void
describe_image (ClxParameter *parameter, const ArgumentInfo *info, const char *base)
{
  static const char *const qualifiers[] = { "read_write", "read_only", "write_only" };

  parameter->access = info->access == CL_KERNEL_ARG_ACCESS_READ_ONLY    ? CLX_ACCESS_READ
                      : info->access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? CLX_ACCESS_WRITE
                                                                        : CLX_ACCESS_READ_WRITE;
  parameter->type_name = g_strconcat (qualifiers[parameter->access], " ", base, NULL);
  parameter->kind = CLX_PARAMETER_KIND_IMAGE;
}

static void
describe_pointer (ClxParameter *parameter, const ArgumentInfo *info, const char *base,
                  const char *lengths, gboolean is_const)
{
  gboolean is_local = info->address == CL_KERNEL_ARG_ADDRESS_LOCAL;

  parameter->is_constant = info->address == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  parameter->kind = is_local ? CLX_PARAMETER_KIND_LOCAL : CLX_PARAMETER_KIND_BUFFER;
  parameter->access = is_const || parameter->is_constant ? CLX_ACCESS_READ : CLX_ACCESS_READ_WRITE;
  parameter->type_name = g_strconcat (is_local                 ? "local "
                                      : parameter->is_constant ? "constant "
                                      : is_const               ? "global const "
                                                               : "global ",
                                      base, lengths, " *", NULL);
}

static Unresolved
describe_parameter (const ArgumentInfo *info)
{
  g_autoptr (GString) lengths = g_string_new (NULL);
  GString *base = g_string_new (NULL);
  ClxParameter *parameter = clx_parameter_new ();
  gboolean is_const = (info->qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0;

  split_type_name (info->type_name, base, lengths, &is_const);
  parameter->name = g_utf8_make_valid (clx_get_source_name (info->name), -1);

  if (strchr (info->type_name, '*') != NULL)
    {
      describe_pointer (parameter, info, base->str, lengths->str, is_const);
    }
  else if (info->access != CL_KERNEL_ARG_ACCESS_NONE &&
           (g_str_has_prefix (base->str, "image") || info->address == CL_KERNEL_ARG_ADDRESS_GLOBAL))
    {
      describe_image (parameter, info, base->str);
    }
  else
    {
      parameter->kind = CLX_PARAMETER_KIND_VALUE;
      parameter->access = CLX_ACCESS_READ;
      parameter->type_name = g_strdup (base->str);
    }

  return (Unresolved){ parameter, g_string_free (base, FALSE), multiply_lengths (lengths->str) };
}

static gboolean
resolve_built_in (const char *name, ClxResolvedType *resolved)
{
  *resolved = (ClxResolvedType){ CLX_PARAMETER_KIND_VALUE };

  if (clx_element_type_parse (name, &resolved->type, NULL))
    resolved->size_bytes = clx_element_type_get_size (resolved->type);
  else if (g_str_equal (name, "sampler_t"))
    resolved->kind = CLX_PARAMETER_KIND_SAMPLER;
  else if (g_str_equal (name, "image2d_t") || g_str_equal (name, "image3d_t"))
    *resolved = (ClxResolvedType){ CLX_PARAMETER_KIND_IMAGE, .image_dims = name[5] - '0' };
  else if (g_str_equal (name, "void") || g_str_equal (name, "queue_t") ||
           g_regex_match_simple ("^image[12]d_\\w*t$", name, 0, 0))
    resolved->kind = CLX_PARAMETER_KIND_UNSUPPORTED;
  else
    return FALSE;

  return TRUE;
}

static void
apply_type (const Unresolved *unresolved, const ClxResolvedType *resolved)
{
  ClxParameter *parameter = unresolved->parameter;

  parameter->type = resolved->type;
  parameter->size_bytes = resolved->size_bytes * unresolved->n_elements;
  parameter->image_dims = resolved->image_dims;
  parameter->is_enum = resolved->is_enum;

  /* What has an access qualifier and is no image is a pipe. */
  if (parameter->kind == CLX_PARAMETER_KIND_VALUE)
    parameter->kind = resolved->kind;
  else if (parameter->kind == CLX_PARAMETER_KIND_IMAGE && resolved->kind != parameter->kind)
    parameter->kind = CLX_PARAMETER_KIND_UNSUPPORTED;
}

static gboolean
resolve_types (ClxRuntime *runtime, const char *text, const char *flags, GArray *parameters,
               GError **error)
{
  g_autoptr (GHashTable) types = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (guint i = 0; i < parameters->len; i++)
    {
      Unresolved *unresolved = &g_array_index (parameters, Unresolved, i);
      ClxResolvedType resolved;

      if (resolve_built_in (unresolved->base_name, &resolved))
        apply_type (unresolved, &resolved);
      else
        g_hash_table_insert (types, unresolved->base_name, g_new0 (ClxResolvedType, 1));
    }

  if (!clx_probe_types (runtime, text, flags, types, error))
    return FALSE;

  for (guint i = 0; i < parameters->len; i++)
    {
      Unresolved *unresolved = &g_array_index (parameters, Unresolved, i);
      const ClxResolvedType *resolved = g_hash_table_lookup (types, unresolved->base_name);

      if (resolved != NULL)
        apply_type (unresolved, resolved);
    }

  return TRUE;
}

static cl_int
query_limits (cl_kernel kernel, cl_device_id device, ClxSignature *signature)
{
  cl_int status = CL_SUCCESS;

#define QUERY(what, value)                                                                         \
  if (status == CL_SUCCESS)                                                                        \
  status =                                                                                         \
      CLX_DRIVER (clGetKernelWorkGroupInfo (kernel, device, what, sizeof (value), &(value), NULL))

  QUERY (CL_KERNEL_COMPILE_WORK_GROUP_SIZE, signature->required_local_size);
  QUERY (CL_KERNEL_WORK_GROUP_SIZE, signature->max_group_size);
  QUERY (CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, signature->preferred_multiple);
  QUERY (CL_KERNEL_LOCAL_MEM_SIZE, signature->local_memory_bytes);
#undef QUERY

  signature->max_group_size = MAX (signature->max_group_size, 1);
  signature->preferred_multiple = MAX (signature->preferred_multiple, 1);
  return status;
}

static ClxSignature *
read_signature (ClxRuntime *runtime, cl_program program, const char *name, GArray *parameters,
                GError **error)
{
  g_autoptr (ClxSignature) signature = g_new0 (ClxSignature, 1);
  g_auto (cl_kernel) kernel = NULL;
  cl_uint n_parameters = 0;
  cl_int status;

  signature->name = g_strdup (clx_get_source_name (name));
  kernel = CLX_DRIVER (clCreateKernel (program, name, &status));
  if (status == CL_SUCCESS)
    status = query_limits (kernel, runtime->device->id, signature);
  if (status == CL_SUCCESS)
    status = CLX_DRIVER (
        clGetKernelInfo (kernel, CL_KERNEL_NUM_ARGS, sizeof n_parameters, &n_parameters, NULL));

  signature->n_parameters = n_parameters;
  signature->parameters = g_new0 (ClxParameter *, n_parameters);
  for (guint i = 0; status == CL_SUCCESS && i < n_parameters; i++)
    {
      ArgumentInfo info = { 0 };
      Unresolved unresolved;

      status = query_argument (kernel, i, &info);
      if (n_parameters == 1 && g_str_equal (info.name, SPARE_PARAMETER))
        {
          signature->n_parameters = 0;
          break;
        }

      unresolved = describe_parameter (&info);
      signature->parameters[i] = unresolved.parameter;
      g_array_append_val (parameters, unresolved);
    }

  return clx_check (status, error, "read the parameters of %s()", name)
             ? g_steal_pointer (&signature)
             : NULL;
}

static GStrv
list_kernel_names (cl_program program, GError **error)
{
  g_autofree char *names = NULL;
  gsize n_kernels = 0, size_bytes = 0;
  cl_int status = CLX_DRIVER (
      clGetProgramInfo (program, CL_PROGRAM_NUM_KERNELS, sizeof n_kernels, &n_kernels, NULL));

  if (status == CL_SUCCESS && n_kernels > 0)
    status = CLX_DRIVER (clGetProgramInfo (program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size_bytes));
  names = g_malloc0 (size_bytes + 1);
  if (status == CL_SUCCESS && n_kernels > 0)
    status =
        CLX_DRIVER (clGetProgramInfo (program, CL_PROGRAM_KERNEL_NAMES, size_bytes, names, NULL));

  return clx_check (status, error, "list the kernels of a program") ? g_strsplit (names, ";", -1)
                                                                    : NULL;
}

GPtrArray *
clx_inspect (ClxRuntime *runtime, cl_program program, const char *text, const char *flags,
             const char *const *macros, GHashTable *defined_macros, GError **error)
{
  g_autoptr (GPtrArray) signatures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_signature_free);
  g_autoptr (GArray) parameters = g_array_new (FALSE, FALSE, sizeof (Unresolved));
  g_auto (GStrv) names = list_kernel_names (program, error);
  g_autoptr (ClxSignature) probe = NULL;

  g_array_set_clear_func (parameters, unresolved_clear);
  if (names == NULL)
    return NULL;

  for (guint i = 0; names[i] != NULL; i++)
    {
      ClxSignature *signature = read_signature (runtime, program, names[i], parameters, error);

      if (signature == NULL)
        return NULL;

      if (macros[0] != NULL && g_str_equal (names[i], MACRO_PROBE))
        read_macro_probe (probe = signature, macros, defined_macros);
      else
        g_ptr_array_add (signatures, signature);
    }

  return resolve_types (runtime, text, flags, parameters, error) ? g_steal_pointer (&signatures)
                                                                 : NULL;
}
