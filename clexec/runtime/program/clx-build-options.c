#include "clexec/base/clx-number-private.h"
#include "clexec/clx-enum-types.h"
#include "clexec/runtime/program/clx-build-options-private.h"

#include <math.h>

typedef struct
{
  char *name;
  char *text;
  char *float_text; /* of a real number, for a device without doubles; else NULL */
} Define;

static void
define_clear (gpointer data)
{
  Define *define = data;

  g_free (define->name);
  g_free (define->text);
  g_free (define->float_text);
}

/**
 * ClxBuildOptions:
 *
 * How to compile a [class@Program].
 *
 * A build takes what the options say when it starts. A mistake in them is reported by the build.
 * Change them from one thread at a time.
 */
struct _ClxBuildOptions
{
  GObject parent_instance;
  GArray *defines; /* Define */
  GPtrArray *include_dirs;
  GString *flags;
  char pending_flag; /* a -D or -I that waits for its operand */
  GError *error;

  ClxOptimization optimization;
  gboolean fast_math, debug_info, warnings_as_errors;
};

enum
{
  PROP_OPTIMIZATION = 1,
  PROP_FAST_MATH,
  PROP_DEBUG_INFO,
  PROP_WARNINGS_AS_ERRORS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (ClxBuildOptions, clx_build_options, G_TYPE_OBJECT)

static gboolean *
get_switch (ClxBuildOptions *self, guint id)
{
  return id == PROP_FAST_MATH    ? &self->fast_math
         : id == PROP_DEBUG_INFO ? &self->debug_info
                                 : &self->warnings_as_errors;
}

static void
set_switch (ClxBuildOptions *self, guint id, gboolean on)
{
  if (*get_switch (self, id) == !!on)
    return;

  *get_switch (self, id) = !!on;
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
clx_build_options_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  ClxBuildOptions *self = CLX_BUILD_OPTIONS (object);

  if (id == PROP_OPTIMIZATION)
    g_value_set_enum (value, self->optimization);
  else
    g_value_set_boolean (value, *get_switch (self, id));
}

static void
clx_build_options_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  ClxBuildOptions *self = CLX_BUILD_OPTIONS (object);

  if (id == PROP_OPTIMIZATION)
    clx_build_options_set_optimization (self, g_value_get_enum (value));
  else
    set_switch (self, id, g_value_get_boolean (value));
}

static void
clx_build_options_finalize (GObject *object)
{
  ClxBuildOptions *self = CLX_BUILD_OPTIONS (object);

  g_array_unref (self->defines);
  g_ptr_array_unref (self->include_dirs);
  g_string_free (self->flags, TRUE);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (clx_build_options_parent_class)->finalize (object);
}

static void
clx_build_options_class_init (ClxBuildOptionsClass *klass)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = clx_build_options_get_property;
  object_class->set_property = clx_build_options_set_property;
  object_class->finalize = clx_build_options_finalize;

  /**
   * ClxBuildOptions:optimization:
   *
   * How far the compiler may go.
   */
  properties[PROP_OPTIMIZATION] = g_param_spec_enum (
      "optimization", NULL, NULL, CLX_TYPE_OPTIMIZATION, CLX_OPTIMIZATION_DEFAULT, flags);

  /**
   * ClxBuildOptions:fast-math:
   *
   * Whether to trade accuracy, NaN and infinity for speed (`-cl-fast-relaxed-math`).
   */
  properties[PROP_FAST_MATH] = g_param_spec_boolean ("fast-math", NULL, NULL, FALSE, flags);

  /**
   * ClxBuildOptions:debug-info:
   *
   * Whether to keep what a debugger needs (`-g`), on drivers that know that flag.
   */
  properties[PROP_DEBUG_INFO] = g_param_spec_boolean ("debug-info", NULL, NULL, FALSE, flags);

  /**
   * ClxBuildOptions:warnings-as-errors:
   *
   * Whether a warning fails the build (`-Werror`).
   */
  properties[PROP_WARNINGS_AS_ERRORS] =
      g_param_spec_boolean ("warnings-as-errors", NULL, NULL, FALSE, flags);

  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
clx_build_options_init (ClxBuildOptions *self)
{
  self->defines = g_array_new (FALSE, FALSE, sizeof (Define));
  g_array_set_clear_func (self->defines, define_clear);
  self->include_dirs = g_ptr_array_new_with_free_func (g_object_unref);
  self->flags = g_string_new (NULL);
}

static GError **
first_error (ClxBuildOptions *self)
{
  return self->error == NULL ? &self->error : NULL;
}

void
clx_build_options_get_settings (ClxBuildOptions *options, const ClxDevice *device,
                                ClxBuildSettings *settings)
{
  static const char *const levels[] = { "", " -cl-opt-disable",
                                        " -cl-mad-enable -cl-no-signed-zeros" };
  g_autoptr (ClxBuildOptions) self =
      options != NULL ? g_object_ref (options) : clx_build_options_new ();
  gboolean debug_info = self->debug_info && device != NULL && device->takes_debug_flag;
  gboolean has_doubles = device == NULL || clx_device_has_doubles (device);

  *settings = (ClxBuildSettings){ g_ptr_array_new_with_free_func (g_free),
                                  g_ptr_array_new_with_free_func (g_object_unref) };
  for (guint i = 0; i < self->defines->len; i++)
    {
      const Define *define = &g_array_index (self->defines, Define, i);
      gboolean is_float = !has_doubles && define->float_text != NULL;

      g_ptr_array_add (settings->defines, g_strdup (define->name));
      g_ptr_array_add (settings->defines, g_strdup (is_float ? define->float_text : define->text));
    }
  g_ptr_array_add (settings->defines, NULL);
  for (guint i = 0; i < self->include_dirs->len; i++)
    g_ptr_array_add (settings->include_dirs, g_object_ref (self->include_dirs->pdata[i]));

  settings->flags = g_strchug (g_strconcat (
      levels[self->optimization], self->fast_math ? " -cl-fast-relaxed-math" : "",
      debug_info ? " -g" : "", self->warnings_as_errors ? " -Werror" : "", self->flags->str, NULL));

  if (self->error != NULL)
    settings->error = g_error_copy (self->error);
  else if (self->pending_flag != '\0')
    g_set_error (&settings->error, CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "Nothing follows the flag -%c", self->pending_flag);
}

void
clx_build_settings_clear (ClxBuildSettings *settings)
{
  g_clear_pointer (&settings->defines, g_ptr_array_unref);
  g_clear_pointer (&settings->include_dirs, g_ptr_array_unref);
  g_clear_pointer (&settings->flags, g_free);
  g_clear_error (&settings->error);
}

/* Takes over @text. */
static Define *
set_define (ClxBuildOptions *self, const char *name, char *text)
{
  Define define = { g_strdup (name), text };

  for (guint i = 0; i < self->defines->len; i++)
    if (g_str_equal (g_array_index (self->defines, Define, i).name, name))
      g_array_remove_index (self->defines, i);

  g_array_append_val (self->defines, define);
  return &g_array_index (self->defines, Define, self->defines->len - 1);
}

/* A real number stays one, so that 1 / G is no integer division. */
static char *
format_number (ClxNumber number, const char *real_suffix)
{
  g_autofree char *digits = clx_number_to_string (number);
  const char *suffix = "";

  if (number.kind == CLX_NUMBER_REAL && !isfinite (number.d))
    return g_strdup (isnan (number.d) ? "NAN" : number.d > 0 ? "INFINITY" : "(-INFINITY)");

  if (number.kind == CLX_NUMBER_REAL && strpbrk (digits, ".e") == NULL)
    suffix = ".0";
  else if (number.kind == CLX_NUMBER_UNSIGNED && number.u > G_MAXINT64)
    suffix = "UL";

  return g_strdup_printf (digits[0] == '-' ? "(%s%s%s)" : "%s%s%s", digits, suffix, real_suffix);
}

/* Without doubles a compiler rounds such a number to a float by itself, but warns of it. */
static void
define_number (ClxBuildOptions *self, const char *name, ClxNumber number)
{
  Define *define = set_define (self, name, format_number (number, ""));

  if (number.kind == CLX_NUMBER_REAL)
    {
      number.d = (float) number.d;
      define->float_text = format_number (number, "f");
    }
}

/**
 * clx_build_options_new:
 *
 * Makes the default options.
 *
 * Returns: (transfer full): the options
 */
ClxBuildOptions *
clx_build_options_new (void)
{
  return g_object_new (CLX_TYPE_BUILD_OPTIONS, NULL);
}

/**
 * clx_build_options_define:
 * @self: build options
 * @name: the name of a macro
 * @value: (nullable): a number, a boolean, or a string of OpenCL C; %NULL is 1
 *
 * Defines a macro, in place of an earlier one of that name. A number is written in the same way in
 * every locale, and a real one keeps its decimal point, which makes it a `double` on a device that
 * has them; pass the string `0.5f` for a `float` everywhere.
 */
void
clx_build_options_define (ClxBuildOptions *self, const char *name, const GValue *value)
{
  g_autofree char *what = NULL;
  ClxNumber number;

  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));
  g_return_if_fail (name != NULL);

  if (value == NULL || clx_value_is_null (value))
    set_define (self, name, g_strdup ("1"));
  else if (G_VALUE_HOLDS_STRING (value))
    set_define (self, name, g_value_dup_string (value));
  else if (clx_number_from_value (value, &number))
    define_number (self, name, number);
  else
    g_set_error (first_error (self), CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "The define “%s” must be a number or text, but it is %s", name,
                 what = clx_value_describe (value));
}

/**
 * clx_build_options_add_include_dir:
 * @self: build options
 * @folder: a folder, which may be in a resource
 *
 * Adds a folder to look for `#include` files in, after those added before.
 */
void
clx_build_options_add_include_dir (ClxBuildOptions *self, GFile *folder)
{
  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));
  g_return_if_fail (G_IS_FILE (folder));

  g_ptr_array_add (self->include_dirs, g_object_ref (folder));
}

/* Defines and includes are the host's business: only so do they reach the cache's key. */
static void
add_operand (ClxBuildOptions *self, char flag, const char *operand)
{
  g_auto (GStrv) parts = g_strsplit (operand, "=", 2);

  self->pending_flag = *operand == '\0' ? flag : '\0';
  if (*operand != '\0' && flag == 'I')
    g_ptr_array_add (self->include_dirs, g_file_new_for_commandline_arg (operand));
  else if (*operand != '\0')
    set_define (self, parts[0], g_strdup (parts[1] != NULL ? parts[1] : "1"));
}

static void
add_word (ClxBuildOptions *self, const char *word)
{
  if (self->pending_flag != '\0')
    add_operand (self, self->pending_flag, word);
  else if (g_str_has_prefix (word, "-D") || g_str_has_prefix (word, "-I"))
    add_operand (self, word[1], word + 2);
  else if (g_regex_match_simple ("^-(?!-?include|imacros|isystem|iquote)[\\w=,.:+-]+\\z", word, 0,
                                 0))
    g_string_append_printf (self->flags, " %s", word);
  else
    g_set_error (first_error (self), CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "“%s” cannot be passed to the compiler: a flag starts with “-”, holds no spaces "
                 "or quotes, and names no file",
                 word);
}

/**
 * clx_build_options_add_flag:
 * @self: build options
 * @flag: one or more flags of the compiler, quoted as for a shell, such as `-cl-std=CL2.0`
 *
 * Adds flags that have no function of their own. `-D` and `-I` work as [method@BuildOptions.define]
 * and [method@BuildOptions.add_include_dir] do.
 */
void
clx_build_options_add_flag (ClxBuildOptions *self, const char *flag)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) words = NULL;

  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));
  g_return_if_fail (flag != NULL);

  if (!g_shell_parse_argv (flag, NULL, &words, &error) && error->code != G_SHELL_ERROR_EMPTY_STRING)
    g_set_error (first_error (self), CLX_ERROR, CLX_ERROR_INVALID_ARGUMENT,
                 "The flags “%s” are malformed: %s", flag, error->message);

  for (guint i = 0; words != NULL && words[i] != NULL; i++)
    add_word (self, words[i]);
}

/**
 * clx_build_options_get_optimization:
 * @self: build options
 *
 * Gets [property@BuildOptions:optimization].
 *
 * Returns: the level
 */
ClxOptimization
clx_build_options_get_optimization (ClxBuildOptions *self)
{
  g_return_val_if_fail (CLX_IS_BUILD_OPTIONS (self), CLX_OPTIMIZATION_DEFAULT);

  return self->optimization;
}

/**
 * clx_build_options_set_optimization:
 * @self: build options
 * @optimization: the level
 *
 * Sets [property@BuildOptions:optimization].
 */
void
clx_build_options_set_optimization (ClxBuildOptions *self, ClxOptimization optimization)
{
  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));
  g_return_if_fail ((guint) optimization <= CLX_OPTIMIZATION_AGGRESSIVE);

  if (self->optimization == optimization)
    return;

  self->optimization = optimization;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_OPTIMIZATION]);
}

/**
 * clx_build_options_get_fast_math:
 * @self: build options
 *
 * Gets [property@BuildOptions:fast-math].
 *
 * Returns: whether it is on
 */
gboolean
clx_build_options_get_fast_math (ClxBuildOptions *self)
{
  g_return_val_if_fail (CLX_IS_BUILD_OPTIONS (self), FALSE);

  return self->fast_math;
}

/**
 * clx_build_options_set_fast_math:
 * @self: build options
 * @fast_math: whether to turn it on
 *
 * Sets [property@BuildOptions:fast-math].
 */
void
clx_build_options_set_fast_math (ClxBuildOptions *self, gboolean fast_math)
{
  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));

  set_switch (self, PROP_FAST_MATH, fast_math);
}

/**
 * clx_build_options_get_debug_info:
 * @self: build options
 *
 * Gets [property@BuildOptions:debug-info].
 *
 * Returns: whether it is on
 */
gboolean
clx_build_options_get_debug_info (ClxBuildOptions *self)
{
  g_return_val_if_fail (CLX_IS_BUILD_OPTIONS (self), FALSE);

  return self->debug_info;
}

/**
 * clx_build_options_set_debug_info:
 * @self: build options
 * @debug_info: whether to turn it on
 *
 * Sets [property@BuildOptions:debug-info].
 */
void
clx_build_options_set_debug_info (ClxBuildOptions *self, gboolean debug_info)
{
  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));

  set_switch (self, PROP_DEBUG_INFO, debug_info);
}

/**
 * clx_build_options_get_warnings_as_errors:
 * @self: build options
 *
 * Gets [property@BuildOptions:warnings-as-errors].
 *
 * Returns: whether it is on
 */
gboolean
clx_build_options_get_warnings_as_errors (ClxBuildOptions *self)
{
  g_return_val_if_fail (CLX_IS_BUILD_OPTIONS (self), FALSE);

  return self->warnings_as_errors;
}

/**
 * clx_build_options_set_warnings_as_errors:
 * @self: build options
 * @warnings_as_errors: whether to turn it on
 *
 * Sets [property@BuildOptions:warnings-as-errors].
 */
void
clx_build_options_set_warnings_as_errors (ClxBuildOptions *self, gboolean warnings_as_errors)
{
  g_return_if_fail (CLX_IS_BUILD_OPTIONS (self));

  set_switch (self, PROP_WARNINGS_AS_ERRORS, warnings_as_errors);
}
