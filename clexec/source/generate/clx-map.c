#include "clexec/base/clx-suggest-private.h"
#include "clexec/source/generate/clx-map-private.h"

#include "clexec/source/generate/clx-definite-assignment-private.h"
#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-source-file-private.h"
#include "clexec/source/parse/clx-syntax-private.h"

#define INDEX CLX_MAP_INDEX
#define END "map_end_"

/* Columns are kept by padding, which must not grow with the square of a line's length. */
#define MAX_KEPT_COLUMN 256

typedef struct
{
  const ClxMapName *names;
  guint n_names;
  const ClxSourceFile *file;
  const ClxToken *tokens;
  GArray *parameters;    /* ClxMapParameter */
  const char **suffixes; /* for each name that is used */
  int first_image;       /* a name, or -1 */
} Writer;

static gboolean
refuse (GError **error, const ClxToken *token, const char *why)
{
  g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE, "Line %u of the map: “%s” %s", token->line,
               token->text, why);
  return FALSE;
}

/* A pasted character is the likelier cause of a failure. */
static void
blame_characters (const ClxSourceFile *file, GError **error)
{
  g_autofree char *text = g_strconcat ("#line 1 \"map\"\n", file->text, NULL);
  g_autofree char *note = clx_source_note_odd_character (text);

  if (note == NULL)
    return;

  g_clear_error (error);
  g_set_error_literal (error, CLX_ERROR, CLX_ERROR_PARSE, note);
}

/* With its brackets paired and no directives, the text cannot get out of the kernel's body. */
static gboolean
check_tokens (const ClxToken *tokens, GError **error)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();

  for (const ClxToken *token = tokens; token->kind != CLX_TOKEN_END; token++)
    if (token->kind == CLX_TOKEN_OTHER ||
        clx_token_is_in (token, " # ## _Pragma " INDEX " " END " "))
      return refuse (error, token, "cannot be used here");
    else if (clx_token_is_in (token, " ( [ { "))
      g_ptr_array_add (open, (gpointer) token);
    else if (clx_token_is_in (token, " ) ] } "))
      {
        const ClxToken *opener =
            open->len > 0 ? g_ptr_array_steal_index (open, open->len - 1) : NULL;

        if (opener == NULL || strchr ("()[]{}", *opener->text)[1] != *token->text)
          return refuse (error, token, "has no bracket to close");
      }

  return open->len == 0 || refuse (error, open->pdata[open->len - 1], "is never closed");
}

static int
find_name (const Writer *self, const ClxToken *token)
{
  if (token->kind != CLX_TOKEN_NAME || clx_token_is (token + 1, "(") ||
      (token > self->tokens && clx_token_is_in (token - 1, " . -> ")))
    return -1;

  for (guint i = 0; i < self->n_names; i++)
    if (clx_token_is (token, self->names[i].name))
      return i;

  return -1;
}

static ClxMapParameter *
find_parameter (const Writer *self, guint name)
{
  for (guint i = 0; i < self->parameters->len; i++)
    if (g_array_index (self->parameters, ClxMapParameter, i).name == name)
      return &g_array_index (self->parameters, ClxMapParameter, i);

  return NULL;
}

/* What is appended to the name of a value that would hide a function which the kernel calls. */
static const char *
get_suffix (const Writer *self, const char *name)
{
  ClxBuiltin kind = clx_builtin_classify (name);
  gboolean is_called = kind == CLX_BUILTIN_RANGE || kind == CLX_BUILTIN_LOAD ||
                       kind == CLX_BUILTIN_STORE || g_str_has_prefix (name, "read_image") ||
                       g_str_has_prefix (name, "write_image") ||
                       (kind != CLX_BUILTIN_UNKNOWN && g_str_has_prefix (name, "convert_"));

  for (const ClxToken *token = self->tokens;
       kind != CLX_BUILTIN_UNKNOWN && token->kind != CLX_TOKEN_END; token++)
    is_called |= clx_token_is (token, name) && clx_token_is (token + 1, "(");

  return is_called ? "_value_" : "";
}

static guint
count_dimensions (const Writer *self)
{
  return self->first_image >= 0 ? self->names[self->first_image].image_dims : 1;
}

/* FALSE if it is an image that does not go with the others. */
static gboolean
take_image (Writer *self, int name)
{
  if (self->first_image < 0 && self->names[name].image_dims > 0)
    self->first_image = name;

  return self->names[name].image_dims == 0 ||
         self->names[name].image_dims == count_dimensions (self);
}

static gboolean
collect_parameters (Writer *self, GError **error)
{
  for (const ClxToken *token = self->tokens; token->kind != CLX_TOKEN_END; token++)
    {
      int name = find_name (self, token);
      ClxMapParameter parameter = { name, .read = TRUE };

      if (name < 0)
        continue;
      if (clx_token_is_in (token, " global local constant private kernel default signed ") ||
          clx_builtin_find_type (token->text) != NULL)
        return refuse (error, token, "is a word of OpenCL C; give the value another name");
      if (token > self->tokens && clx_builtin_find_type (token[-1].text) != NULL)
        return refuse (error, token, "is a value of the pipeline, and cannot be declared again");
      if (!take_image (self, name))
        return refuse (error, token, "has another number of axes than the image before it");

      parameter.written = parameter.is_walked = self->names[name].is_buffer;
      if (find_parameter (self, name) == NULL)
        {
          g_array_append_val (self->parameters, parameter);
          self->suffixes[name] = get_suffix (self, token->text);
        }
    }

  return TRUE;
}

/* Few devices can compute with halves, so they are loaded into floats. */
static gboolean
is_half (const ClxMapName *name)
{
  return name->is_buffer && name->type.scalar == CLX_SCALAR_HALF;
}

/* Whether its element is loaded into a variable at the start, and stored from that at the end. */
static gboolean
is_variable (const ClxMapName *name)
{
  return is_half (name) || name->image_dims > 0;
}

static const ClxMapParameter *
get_parameter (const Writer *self, guint position)
{
  return &g_array_index (self->parameters, ClxMapParameter, position);
}

static gboolean
has_variables (const Writer *self)
{
  for (guint i = 0; i < self->parameters->len; i++)
    if (is_variable (&self->names[get_parameter (self, i)->name]))
      return TRUE;

  return FALSE;
}

static gboolean
writes_3d_image (const Writer *self)
{
  for (guint i = 0; i < self->parameters->len; i++)
    if (self->names[get_parameter (self, i)->name].image_dims == 3 &&
        get_parameter (self, i)->written)
      return TRUE;

  return FALSE;
}

static void
append_signature (const Writer *self, GString *out, gboolean is_final)
{
  g_string_append (out, "kernel void " CLX_MAP_KERNEL_NAME " (");
  for (guint i = 0; i < self->parameters->len; i++)
    {
      const ClxMapParameter *parameter = get_parameter (self, i);
      const ClxMapName *name = &self->names[parameter->name];
      gboolean is_stored = is_final && is_half (name);
      const char *access = parameter->written ? "write" : "read";

      g_string_append (out, i > 0 ? ", " : "");
      if (is_final && name->image_dims > 0)
        g_string_append_printf (out, "%s_only image%ud_t %s_to_%s_", access, name->image_dims,
                                name->name, access);
      else
        g_string_append_printf (out, "%s%s%s %s%s%s", name->is_buffer ? "global " : "",
                                parameter->written ? "" : "const ",
                                is_stored ? "half" : clx_element_type_get_name (name->type),
                                name->is_buffer ? "*" : "", name->name,
                                is_stored ? "_halves_" : self->suffixes[parameter->name]);
    }

  g_string_append (out, ")\n{\n");
}

static void
append_index (const Writer *self, GString *out, gboolean is_final)
{
  static const char *const indices[] = {
    "get_global_id (0)",
    "get_global_id (1) * get_global_size (0) + get_global_id (0)",
    ("(get_global_id (2) * get_global_size (1) + get_global_id (1)) * get_global_size (0) + "
     "get_global_id (0)"),
  };
  gboolean is_needed = !is_final;

  for (guint i = 0; i < self->parameters->len; i++)
    is_needed |= get_parameter (self, i)->is_walked &&
                 self->names[get_parameter (self, i)->name].image_dims == 0;

  if (is_needed)
    g_string_append_printf (out, "  const size_t " INDEX " = %s;\n",
                            indices[is_final ? count_dimensions (self) - 1 : 0]);
}

static void
append_half_transfer (const Writer *self, const ClxMapParameter *parameter, GString *out,
                      gboolean stores)
{
  const ClxMapName *name = &self->names[parameter->name];
  const char *width = clx_element_type_get_name (name->type) + strlen ("half");
  const char *aligned = name->type.width == 3 ? "a" : "";
  const char *suffix = self->suffixes[parameter->name];

  if (!stores)
    g_string_append_printf (out, "  float%s %s%s = vload%s_half%s (%s, %s_halves_);\n", width,
                            name->name, suffix, aligned, width, parameter->is_walked ? INDEX : "0",
                            name->name);
  else if (parameter->written)
    g_string_append_printf (out, "  vstore%s_half%s (%s%s, " INDEX ", %s_halves_);\n", aligned,
                            width, name->name, suffix, name->name);
}

/* A pixel is converted as an element of a buffer would be, so a value that is too large for an
 * integer channel wraps around. */
static void
append_pixel_transfer (const Writer *self, const ClxMapParameter *parameter, GString *out,
                       gboolean stores)
{
  const ClxMapName *name = &self->names[parameter->name];
  ClxElementType type = name->type;
  gboolean is_float = clx_scalar_is_float (type.scalar);
  gboolean is_signed = clx_scalar_is_signed (type.scalar);
  const char *letters = is_float ? "f" : is_signed ? "i" : "ui";
  const char *channel = is_float ? "float" : is_signed ? "int" : "uint";
  const char *at = name->image_dims == 2
                       ? "(int2) (get_global_id (0), get_global_id (1))"
                       : "(int4) (get_global_id (0), get_global_id (1), get_global_id (2), 0)";
  g_autofree char *variable = g_strconcat (name->name, self->suffixes[parameter->name], NULL);

  if (!stores && !parameter->is_copy)
    g_string_append_printf (out, "  %s %s;\n", clx_element_type_get_name (type), variable);

  if (!stores && !parameter->written)
    g_string_append_printf (out, "  %s = convert_%s (read_image%s (%s_to_read_, %s)%s);\n",
                            variable, clx_element_type_get_name (type), letters, name->name, at,
                            type.width == 1   ? ".x"
                            : type.width == 2 ? ".xy"
                                              : "");
  else if (stores && parameter->written)
    g_string_append_printf (out,
                            type.width == 1 ? "  write_image%s (%s_to_write_, %s, (%s4) (%s));\n"
                            : type.width == 2
                                ? "  write_image%s (%s_to_write_, %s, convert_%s4 (%s.xyxy));\n"
                                : "  write_image%s (%s_to_write_, %s, convert_%s4 (%s));\n",
                            letters, name->name, at, channel, variable);
}

static void
append_conversions (const Writer *self, GString *out, gboolean stores)
{
  for (guint i = 0; i < self->parameters->len; i++)
    if (self->names[get_parameter (self, i)->name].image_dims > 0)
      append_pixel_transfer (self, get_parameter (self, i), out, stores);
    else if (is_half (&self->names[get_parameter (self, i)->name]))
      append_half_transfer (self, get_parameter (self, i), out, stores);
}

/* After inserted text, goes on in a new line at the place where @token ends for the user. */
static void
resume_after (const Writer *self, const ClxToken *token, GString *out)
{
  const char *text = self->file->text;
  guint column = 0;

  while (column < token->end && column <= MAX_KEPT_COLUMN && text[token->end - column - 1] != '\n')
    column++;
  if (column > MAX_KEPT_COLUMN || column < token->end - token->begin)
    return;

  g_string_append_c (out, '\n');
  clx_append_line_mark (out, token->line, self->file->name);
  g_string_append_printf (out, "%*s", (int) column, "");
}

/* In a draft, every buffer and image is a plain pointer. */
static char *
write_source (const Writer *self, gboolean is_final)
{
  GString *out = g_string_new ("#ifdef cl_khr_fp64\n"
                               "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n"
                               "#endif\n");
  gboolean jumps = FALSE;
  guint offset = 0;

  if (is_final && writes_3d_image (self))
    g_string_append (out, "#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n");
  append_signature (self, out, is_final);
  append_index (self, out, is_final);
  if (is_final)
    append_conversions (self, out, FALSE);

  g_string_append (out, "  {\n");
  clx_append_line_mark (out, 1, self->file->name);
  for (const ClxToken *token = self->tokens; token->kind != CLX_TOKEN_END; token++)
    {
      int name = find_name (self, token);

      /* A return must not skip the stores of variables. */
      gboolean is_jump = is_final && clx_token_is (token, "return") && has_variables (self);
      gsize length;

      g_string_append_len (out, self->file->text + offset,
                           (is_jump ? token->begin : token->end) - offset);
      offset = token->end;
      length = out->len;
      jumps |= is_jump;

      g_string_append (out, is_jump ? "goto " END : name >= 0 ? self->suffixes[name] : "");
      if (name >= 0 && self->names[name].is_buffer &&
          !(is_final && is_variable (&self->names[name])))
        g_string_append (out, find_parameter (self, name)->is_walked ? "[" INDEX "]" : "[0]");
      if (out->len > length)
        resume_after (self, token, out);
    }

  g_string_append (out, jumps ? "; }\n" END ":;\n" : "; }\n");
  if (is_final)
    append_conversions (self, out, TRUE);

  return g_string_free (g_string_append (out, "}\n"), FALSE);
}

static GPtrArray *
describe_parameters (const Writer *self)
{
  GPtrArray *described = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_parameter_unref);

  for (guint i = 0; i < self->parameters->len; i++)
    {
      const ClxMapName *name =
          &self->names[g_array_index (self->parameters, ClxMapParameter, i).name];
      ClxParameter *parameter = clx_parameter_new ();

      parameter->kind = name->is_buffer ? CLX_PARAMETER_KIND_BUFFER : CLX_PARAMETER_KIND_VALUE;
      parameter->type = name->type;
      g_ptr_array_add (described, parameter);
    }

  return described;
}

static gboolean
check_scalars (const Writer *self, const ClxSymbol *function, GError **error)
{
  for (guint i = 0; i < function->parameters->len; i++)
    {
      const ClxSymbol *symbol = function->parameters->pdata[i];

      if (!clx_type_is_reference (symbol->type) && symbol->n_assignments > 0)
        {
          g_set_error (error, CLX_ERROR, CLX_ERROR_PARSE,
                       "The map changes “%s”, which is a scalar; only buffers can be written",
                       self->names[g_array_index (self->parameters, ClxMapParameter, i).name].name);
          return FALSE;
        }
    }

  return TRUE;
}

static void
refuse_unknown (const Writer *self, const ClxToken *token, GError **error)
{
  g_autofree const char **known = g_new0 (const char *, self->n_names + 1);
  g_autofree char *hint = NULL;
  g_autofree char *why = NULL;

  for (guint i = 0; i < self->n_names; i++)
    known[i] = self->names[i].name;
  hint = clx_suggest (token->text, known);
  why = g_strv_contains (known, token->text)
            ? g_strdup ("is a value of the pipeline, and cannot be called")
            : g_strconcat ("is neither a value of the pipeline nor a built-in name of OpenCL C",
                           hint, NULL);
  refuse (error, token, why);
}

static gboolean
check_understood (const Writer *self, const ClxSymbol *function, GError **error)
{
  const ClxToken *obscure = function != NULL ? function->definition->obscure : NULL;

  if (function == NULL)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_PARSE,
                         "The map names a value that is called like a word of OpenCL C");
  else if (obscure != NULL && function->body != NULL)
    refuse_unknown (self, obscure, error);
  else if (obscure != NULL)
    refuse (error, obscure, "is not expected here");

  return function != NULL && obscure == NULL;
}

/* Whether the first statement to name it only assigns components, or hands it to a function to be
 * set, as in “s = sincos (x, &c)”. The analysis cannot tell that from reading the old value. */
static gboolean
starts_by_setting (const Writer *self, int name)
{
  const ClxToken *token = self->tokens;

  while (find_name (self, token) != name)
    token++;

  if (!(clx_token_is (token + 1, ".") && token[2].kind == CLX_TOKEN_NAME &&
        clx_token_is (token + 3, "=")) &&
      !(token - self->tokens >= 2 && clx_token_is (token - 1, "&") &&
        clx_token_is (token - 2, ",")))
    return FALSE;

  for (token++; token->kind != CLX_TOKEN_END && !clx_token_is (token, ";"); token++)
    if (find_name (self, token) == name)
      return FALSE;

  return TRUE;
}

/* Every pixel is stored, so one that the statements may leave alone has to be read first. */
static void
add_old_images (Writer *self, const ClxSymbol *function)
{
  for (guint i = 0; i < function->parameters->len; i++)
    {
      ClxMapParameter parameter = g_array_index (self->parameters, ClxMapParameter, i);
      const ClxMapName *name = &self->names[parameter.name];

      if (name->image_dims > 0 && parameter.written &&
          !clx_is_definitely_assigned (function, function->parameters->pdata[i], name->type.width))
        {
          parameter.written = FALSE;
          parameter.is_copy = TRUE;
          g_array_append_val (self->parameters, parameter);
        }
    }
}

/* Analyses a draft in which every buffer may be written, to learn which are. */
static gboolean
find_accesses (Writer *self, GError **error)
{
  g_autofree char *draft = write_source (self, FALSE);
  g_autoptr (GPtrArray) described = describe_parameters (self);
  g_autoptr (ClxTranslationUnit) unit = clx_translation_unit_new (draft, NULL);
  g_autoptr (ClxKernelFacts) facts = clx_kernel_facts_new (
      unit, CLX_MAP_KERNEL_NAME, (ClxParameter **) described->pdata, described->len);
  const ClxSymbol *function =
      unit->failure == NULL ? g_hash_table_lookup (unit->file_scope, CLX_MAP_KERNEL_NAME) : NULL;
  gboolean writes = FALSE;

  if (!check_understood (self, function, error) || function == NULL ||
      !check_scalars (self, function, error))
    return FALSE;

  for (guint i = 0; i < self->parameters->len; i++)
    {
      ClxMapParameter *parameter = &g_array_index (self->parameters, ClxMapParameter, i);

      parameter->written &= facts->parameters[i].written;
      parameter->read = facts->parameters[i].read && !facts->parameters[i].overwritten &&
                        !(parameter->written && starts_by_setting (self, parameter->name));
      parameter->is_walked &= parameter->written || !self->names[parameter->name].is_single;
      writes |= parameter->written;
    }

  add_old_images (self, function);
  if (!writes)
    g_set_error_literal (error, CLX_ERROR, CLX_ERROR_PARSE,
                         "The map assigns to no buffer; write it as in “y = 2 * x”");
  return writes;
}

static const char *
find_double_word (const Writer *self)
{
  for (const ClxToken *token = self->tokens; token->kind != CLX_TOKEN_END; token++)
    {
      int name = find_name (self, token);

      if (name >= 0 ? self->names[name].type.scalar == CLX_SCALAR_DOUBLE
                    : token->kind == CLX_TOKEN_NAME && strstr (token->text, "double") != NULL &&
                          clx_builtin_is_standard (token->text))
        return token->text;
    }

  return NULL;
}

static ClxSourceFile *
read_statements (const char *statements, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (statements, strlen (statements));
  ClxSourceFile *file;

  if (g_bytes_get_size (bytes) > CLX_MAX_MAP_BYTES)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_LIMIT_EXCEEDED,
                   "A map may be %u bytes long; write a kernel instead", CLX_MAX_MAP_BYTES);
      return NULL;
    }

  file = clx_source_file_new (bytes, "map", NULL, error);
  if (file == NULL && error != NULL)
    (*error)->code = CLX_ERROR_PARSE;

  return file;
}

ClxMap *
clx_map_new (const char *statements, const ClxMapName *names, guint n_names, GError **error)
{
  g_autoptr (ClxSourceFile) file = read_statements (statements, error);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (256);
  g_autoptr (GArray) line = clx_tokens_new ();
  g_autoptr (GArray) tokens = clx_tokens_new ();
  g_autoptr (GArray) parameters = g_array_new (FALSE, FALSE, sizeof (ClxMapParameter));
  g_autofree const char **suffixes = g_new0 (const char *, n_names);
  Writer self = {
    names, n_names, file, .parameters = parameters, .suffixes = suffixes, .first_image = -1
  };
  ClxLexer lexer;
  ClxMap *map;

  if (file == NULL)
    return NULL;

  clx_lexer_init (&lexer, file->text, strings);
  while (clx_lexer_read_line (&lexer, line))
    g_array_append_vals (tokens, line->data, line->len);

  self.tokens = clx_tokens_get (tokens);
  if (!check_tokens (self.tokens, error) || !collect_parameters (&self, error) ||
      !find_accesses (&self, error))
    {
      blame_characters (file, error);
      return NULL;
    }

  map = g_new0 (ClxMap, 1);
  map->source = write_source (&self, TRUE);
  map->double_word = g_strdup (find_double_word (&self));
  map->n_parameters = parameters->len;
  map->parameters = g_array_steal (parameters, NULL);
  return map;
}

void
clx_map_free (ClxMap *map)
{
  g_free (map->source);
  g_free (map->double_word);
  g_free (map->parameters);
  g_free (map);
}
