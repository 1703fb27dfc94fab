#include "clexec/source/parse/clx-driver-macros-private.h"

#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-builtin-private.h"

/* Every preprocessor has these. Each gives one token, which depends on where it stands. */
#define POSITIONAL " __LINE__ __FILE__ __COUNTER__ "

/* These cannot follow #ifdef, or not in every dialect. */
#define UNASKABLE                                                                                  \
  " defined __VA_ARGS__ __VA_OPT__ _Pragma and and_eq bitand bitor compl not not_eq or or_eq xor " \
  "xor_eq "

/* A standard macro may be written in terms of others of its family, as NAN is as_float (INT_MAX).
 */
typedef enum
{
  FAMILY_NONE = 0,
  FAMILY_MATHEMATICS = 1 << 0,
  FAMILY_TYPES = 1 << 1,
} Family;

struct _ClxDriverMacros
{
  GHashTable *answers;
  GHashTable *mentioned;
  GHashTable *tested; /* the names on the lines of conditionals */
  GHashTable *overridden;
  Family disturbed; /* a member of these is overridden */
  gboolean pastes;
};

ClxDriverMacros *
clx_driver_macros_new (GHashTable *answers)
{
  ClxDriverMacros *self = g_new0 (ClxDriverMacros, 1);

  self->answers = answers;
  self->mentioned = g_hash_table_new (g_str_hash, g_str_equal);
  self->tested = g_hash_table_new (g_str_hash, g_str_equal);
  self->overridden = g_hash_table_new (g_str_hash, g_str_equal);
  return self;
}

void
clx_driver_macros_free (ClxDriverMacros *self)
{
  g_hash_table_unref (self->mentioned);
  g_hash_table_unref (self->tested);
  g_hash_table_unref (self->overridden);
  g_free (self);
}

void
clx_driver_macros_note_line (ClxDriverMacros *self, const ClxToken *line)
{
  const char *directive = clx_line_get_directive (line);
  gboolean tests = directive != NULL && clx_word_is_in (directive, " if ifdef ifndef elif ");

  for (const ClxToken *token = line + (directive != NULL && *directive != '\0' ? 2 : 0);
       token->kind != CLX_TOKEN_END; token++)
    if (token->kind == CLX_TOKEN_NAME)
      g_hash_table_add (tests ? self->tested : self->mentioned, (gpointer) token->text);
    else
      self->pastes |= directive != NULL && clx_token_is (token, "##");
}

static gboolean
is_element_type (const char *name)
{
  ClxElementType type;

  return clx_element_type_parse (name, &type, NULL) &&
         g_str_equal (name, clx_element_type_get_name (type));
}

/* The probe has a parameter for each macro that it finds, and some drivers define hundreds of the
 * standard's names. So those are asked about only where the answer is likely to be needed. */
static gboolean
is_asked (const ClxDriverMacros *self, const char *name)
{
  if (clx_word_is_in (name, UNASKABLE))
    return FALSE;
  if (g_hash_table_contains (self->tested, name) || (self->pastes && is_element_type (name)))
    return TRUE;

  return g_hash_table_contains (self->mentioned, name) &&
         (strstr (name, "CL_VERSION_") != NULL || strstr (name, "CL_C_VERSION_") != NULL ||
          !clx_builtin_is_standard (name));
}

static const char *
find_answer (const ClxDriverMacros *self, const char *name)
{
  if (clx_word_is_in (name, POSITIONAL "_Pragma "))
    return "";

  return self->answers != NULL ? g_hash_table_lookup (self->answers, name) : NULL;
}

static gboolean
started_without (const ClxDriverMacros *self, const char *name)
{
  return find_answer (self, name) == NULL && is_asked (self, name);
}

static Family
get_family (const char *name)
{
  if (g_str_has_prefix (name, "as_") && is_element_type (name + strlen ("as_")))
    return FAMILY_TYPES;
  if (!clx_builtin_is_constant (name) || g_str_has_prefix (name, "CLK_") ||
      clx_word_is_in (name, " true false NULL "))
    return FAMILY_NONE;

  return g_str_has_prefix (name, "M_") ? FAMILY_MATHEMATICS : FAMILY_TYPES;
}

void
clx_driver_macros_override (ClxDriverMacros *self, const char *name)
{
  if (is_element_type (name))
    self->disturbed |= FAMILY_TYPES;
  else if (get_family (name) != FAMILY_NONE && !started_without (self, name))
    self->disturbed |= get_family (name);

  g_hash_table_add (self->overridden, (gpointer) name);
}

gboolean
clx_driver_macros_defines (const ClxDriverMacros *self, const char *name)
{
  return !g_hash_table_contains (self->overridden, name) && find_answer (self, name) != NULL;
}

gboolean
clx_driver_macros_lacks (const ClxDriverMacros *self, const char *name)
{
  return g_hash_table_contains (self->overridden, name) || started_without (self, name);
}

const char *
clx_driver_macros_get_value (const ClxDriverMacros *self, const char *name)
{
  const char *answer = find_answer (self, name);

  /* Where “true” is a keyword it is 1, without being a macro. */
  if (g_str_equal (name, "true"))
    return NULL;
  if (g_str_equal (name, "false") || clx_driver_macros_lacks (self, name))
    return "0";

  return answer != NULL && g_ascii_isdigit (*answer) ? answer : NULL;
}

gboolean
clx_driver_macros_keeps_whole (const ClxDriverMacros *self, const char *name)
{
  /* The usual case, without the time that it takes to look a name up in the standard. */
  if (find_answer (self, name) == NULL && g_hash_table_contains (self->mentioned, name))
    return TRUE;

  return clx_word_is_in (name, POSITIONAL) || clx_builtin_is_standard (name) ||
         clx_driver_macros_get_value (self, name) != NULL;
}

gboolean
clx_driver_macros_keeps_meaning (const ClxDriverMacros *self, const char *name)
{
  if (g_hash_table_contains (self->overridden, name))
    return started_without (self, name);
  if (self->disturbed != FAMILY_NONE && (self->disturbed & get_family (name)) != 0)
    return FALSE;

  return find_answer (self, name) == NULL || clx_builtin_is_standard (name);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
mention_element_types (ClxDriverMacros *self)
{
  static const guint widths[] = { 1, 2, 3, 4, 8, 16 };

  for (ClxScalar scalar = CLX_SCALAR_CHAR; scalar <= CLX_SCALAR_DOUBLE; scalar++)
    for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
      g_hash_table_add (self->mentioned, (gpointer) clx_element_type_get_name (
                                             (ClxElementType){ scalar, widths[i] }));
}

GStrv
clx_source_list_driver_macros (const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = clx_tokens_new ();
  g_autoptr (ClxDriverMacros) self = clx_driver_macros_new (NULL);
  GPtrArray *names = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GHashTableIter iter;
  gpointer name;
  ClxLexer lexer;

  clx_lexer_init (&lexer, text, strings);
  while (clx_lexer_read_line (&lexer, tokens))
    clx_driver_macros_note_line (self, clx_tokens_get (tokens));

  mention_element_types (self);
  for (g_hash_table_iter_init (&iter, self->tested); g_hash_table_iter_next (&iter, &name, NULL);)
    g_hash_table_add (self->mentioned, name);

  /* No driver has a name with other characters, and in dead text they might break the probe. */
  for (g_hash_table_iter_init (&iter, self->mentioned);
       g_hash_table_iter_next (&iter, &name, NULL);)
    if (g_str_is_ascii (name) && strchr (name, '$') == NULL && is_asked (self, name))
      g_ptr_array_add (names, g_strdup (name));

  g_ptr_array_sort (names, compare_names);
  return (GStrv) g_ptr_array_free (names, FALSE);
}
