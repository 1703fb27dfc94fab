#include "cli-command.h"
#include "cli-console.h"
#include "cli-job.h"
#include "cli-report.h"

/* Compilers take -DNAME as well as -D NAME; GOption knows only the second. */
static void
detach_short_options (GStrv *arguments)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) given = *arguments;

  for (char **argument = given; *argument != NULL; argument++)
    if (g_regex_match_simple ("^-[DI].", *argument, G_REGEX_RAW, 0))
      g_strv_builder_add_many (builder, (*argument)[1] == 'D' ? "-D" : "-I", *argument + 2, NULL);
    else
      g_strv_builder_add (builder, *argument);

  *arguments = g_strv_builder_end (builder);
}

static ClxBuildOptions *
make_options (GStrv defines, GStrv folders)
{
  ClxBuildOptions *options = clx_build_options_new ();

  for (; defines != NULL && *defines != NULL; defines++)
    {
      g_auto (GStrv) parts = g_strsplit (*defines, "=", 2);
      const char *name = parts[0] != NULL ? parts[0] : "";
      const char *text = parts[0] != NULL && parts[1] != NULL ? parts[1] : "1";

      clx_build_options_define (options, name, CLX_VALUE (text));
    }

  for (; folders != NULL && *folders != NULL; folders++)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (*folders);

      clx_build_options_add_include_dir (options, folder);
    }

  return options;
}

static GPtrArray *
list_kernels (ClxProgram *program, GError **error)
{
  g_autoptr (GPtrArray) kernels = g_ptr_array_new_with_free_func (g_object_unref);

  for (const char *const *name = clx_program_get_kernel_names (program); *name != NULL; name++)
    {
      ClxKernel *kernel = clx_program_get_kernel (program, *name, error);

      if (kernel == NULL)
        return NULL;
      g_ptr_array_add (kernels, kernel);
    }

  return g_steal_pointer (&kernels);
}

static void
print_kernel (ClxKernel *kernel)
{
  g_autoptr (GPtrArray) parameters = clx_kernel_list_parameters (kernel);

  printf ("%s%s\n", clx_kernel_get_name (kernel),
          clx_kernel_is_elementwise (kernel) ? " (element-wise)" : "");
  for (guint i = 0; i < parameters->len; i++)
    {
      ClxParameter *parameter = parameters->pdata[i];

      printf ("  %-20s %-28s %s\n", clx_parameter_get_name (parameter),
              clx_parameter_get_type_name (parameter),
              clx_parameter_get_kind (parameter) == CLX_PARAMETER_KIND_UNSUPPORTED
                  ? "cannot be given"
                  : cli_access_name (clx_parameter_get_access (parameter)));
    }
}

static gboolean
print_program (ClxProgram *program, const char *name, gboolean json, GError **error)
{
  g_autoptr (GPtrArray) kernels = list_kernels (program, error);
  g_autofree char *log = g_strstrip (g_strdup (clx_program_get_build_log (program)));
  g_autofree char *text = NULL;

  if (kernels == NULL)
    return FALSE;

  if (*log != '\0')
    fprintf (stderr, "%s\n", log);
  if (kernels->len == 0)
    fprintf (stderr, "%s compiles, but has no kernels\n", name);
  if (json)
    fputs (text = cli_report_kernels (kernels), stdout);
  else
    for (guint i = 0; i < kernels->len; i++)
      print_kernel (kernels->pdata[i]);
  return TRUE;
}

gboolean
cli_check (GStrv *arguments, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) defines = NULL;
  g_auto (GStrv) folders = NULL;
  g_autofree char *device = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &defines, "Define a macro", "NAME=VALUE" },
    { "include", 'I', 0, G_OPTION_ARG_FILENAME_ARRAY, &folders, "Look for headers here", "DIR" },
    { "device", 0, 0, G_OPTION_ARG_FILENAME, &device, CLI_DEVICE_HELP, "D" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (ClxContext) context = NULL;
  g_autoptr (ClxBuildOptions) options = NULL;
  g_autoptr (GFile) file = NULL;
  g_autoptr (ClxProgram) program = NULL;

  detach_short_options (arguments);
  if (!cli_parse_options (arguments, "FILE.cl", 1, 1, entries, error))
    return FALSE;

  context = cli_open_device (device, cancellable, error);
  if (context == NULL)
    return FALSE;

  options = make_options (defines, folders);
  file = g_file_new_for_path ((*arguments)[1]);
  program = clx_program_new_from_file (context, file, options, cancellable, error);
  return program != NULL && print_program (program, (*arguments)[1], json, error);
}
