#include "clexec/source/generate/clx-rewrite-private.h"

#include "clexec/source/parse/clx-source-file-private.h"

#define POINTER_QUALIFIERS " const global __global constant __constant "

/* Further ahead than this, a #line mark is shorter than empty lines. */
#define MAX_EMPTY_LINES 4

typedef struct
{
  char *before;
  char *text; /* takes the place of the tokens from the key up to @last; or NULL */
  const ClxToken *last;
  char *after;
} Edit;

/* Where the compiler believes the end of the text to be. */
typedef struct
{
  const char *file;
  guint line;
} Position;

/* PoCL's library converts a vector one component at a time. Conversions from floats to integers are
 * left to it, as a value out of range might come out differently. */
static const char vector_conversion[] =
    "#ifdef __clang__\n"
    "#define clx_cast(type, ...) __builtin_convertvector ((__VA_ARGS__), type)\n"
    "#define CLX_IS_FLOAT(vector) ((__typeof__ ((vector).s0)) 0.5f != 0)\n"
    "#define clx_convert(type, ...) ({ __auto_type clx_from = (__VA_ARGS__); \\\n"
    "  CLX_IS_FLOAT (clx_from) && !CLX_IS_FLOAT ((type) 0) ? convert_##type (clx_from) \\\n"
    "  : __builtin_convertvector (clx_from, type); })\n"
    "#else\n"
    "#define clx_cast(type, ...) convert_##type (__VA_ARGS__)\n"
    "#define clx_convert(type, ...) convert_##type (__VA_ARGS__)\n"
    "#endif\n";

/* NVIDIA refuses a variadic macro in OpenCL C 1.1. */
static const char plain_conversion[] = "#define clx_cast(type, value) convert_##type (value)\n";

/* PoCL's prefetch() does nothing. The address is a number, as it may lie beyond its buffer. */
static const char prefetching[] =
    "#if defined __clang__ && (defined __x86_64__ || defined __aarch64__)\n"
    "#define clx_prefetch(address, writes) __builtin_prefetch ((private char *) (address), writes, "
    "3)\n"
    "#else\n"
    "#define clx_prefetch(address, writes) (void) 0\n"
    "#endif\n";

/* The removed pointers of stages are given an address that is not null, and is never followed.
 *
 * NVIDIA's assembler miscounts a loop from max (-r, -y) to min (r, h - 1 - y) when it can see that
 * y is a sum, as in a tile. So a stage's ids are as opaque to it as real ones. */
static const char item_functions[] =
    "typedef struct { clx_index id0, id1, id2, size0, size1, size2, local0, local1, local2; } "
    "clx_item;\n"
    "#define CLX_QUERY(name, field, beyond) size_t clx_get_##name (clx_item it, uint d) \\\n"
    "  { return d == 0 ? it.field##0 : d == 1 ? it.field##1 : d == 2 ? it.field##2 : beyond; }\n"
    "#ifdef __NV_CL_C_VERSION\n"
    "CLX_QUERY (known_id, id, 0)\n"
    "size_t clx_get_global_id (clx_item it, uint d)\n"
    "{ ulong id = clx_get_known_id (it, d); __asm__ (\"mov.b64 %0, %0;\" : \"+l\" (id)); return "
    "id; }\n"
    "#else\n"
    "CLX_QUERY (global_id, id, 0)\n"
    "#endif\n"
    "CLX_QUERY (global_size, size, 1) CLX_QUERY (local_size, local, "
    "1)\n"
    "size_t clx_get_local_id (clx_item it, uint d)\n"
    "{ return (clx_get_global_id (it, d) - get_global_offset (d)) % clx_get_local_size (it, d); }\n"
    "size_t clx_get_group_id (clx_item it, uint d)\n"
    "{ return (clx_get_global_id (it, d) - get_global_offset (d)) / clx_get_local_size (it, d); }\n"
    "size_t clx_get_num_groups (clx_item it, uint d) { return clx_get_global_size (it, d) / "
    "clx_get_local_size (it, d); }\n"
    "global void *clx_no_global (void) { return (global void *) 1024; }\n"
    "constant void *clx_no_constant (void) { return (constant void *) 1024; }\n";

void
clx_rewrite_append_prelude (GString *out, const char *index_type, gboolean is_cpu)
{
  /* The programs' own builds have given theirs, and drivers print a count of any others. */
  g_string_append (out, CLX_NO_WARNINGS);
  g_string_append_printf (out, "%s%stypedef %s clx_index;\n%s",
                          is_cpu ? vector_conversion : plain_conversion, is_cpu ? prefetching : "",
                          index_type, item_functions);
}

static void
start_line (GString *out)
{
  if (out->len > 0 && out->str[out->len - 1] != '\n')
    g_string_append_c (out, '\n');
}

static void
append_pragmas (const ClxRewriter *self, const ClxToken *token)
{
  if (token->pragmas == NULL)
    return;

  start_line (self->out);
  g_string_append (self->out, token->pragmas);
}

/* Appends "name (item," and returns the last token that this stands for. */
static const ClxToken *
append_opening (const ClxRewriter *self, const ClxToken *name, const char *item)
{
  const ClxToken *last = name + 1;

  g_string_append_printf (self->out, "%s (%s", name->text, item);
  if (last->kind == CLX_TOKEN_END)
    return name;

  last += clx_token_is (last + 1, "void") && clx_token_is (last + 2, ")");
  g_string_append (self->out, clx_token_is (last + 1, ")") ? "" : ",");
  return last;
}

/* The "float4" of a call to convert_float4(), or NULL. */
static const char *
get_converted_type (const ClxToken *token)
{
  const char *name = token->text + (g_str_has_prefix (token->text, "convert_") ? 8 : 0);
  ClxElementType type;

  return name != token->text && clx_token_is (token + 1, "(") &&
                 clx_element_type_parse (name, &type, NULL) && type.width > 1 &&
                 type.scalar != CLX_SCALAR_HALF
             ? name
             : NULL;
}

static const ClxToken *
append_token (const ClxRewriter *self, const ClxToken *token)
{
  ClxRole role = self->unit->roles[token - clx_tokens_get (self->unit->tokens)];

  if (role == CLX_ROLE_KERNEL_MARK)
    return token;

  if (role == CLX_ROLE_NONE && self->is_cpu && get_converted_type (token) != NULL)
    {
      g_string_append_printf (self->out, "clx_convert (%s,", get_converted_type (token));
      return token + 1;
    }

  if (role != CLX_ROLE_NONE)
    g_string_append_printf (self->out, "clx_%u_", self->number);
  else if (clx_token_is_in (token, " get_global_id get_global_size" CLX_GROUP_QUERIES) &&
           clx_token_is (token + 1, "("))
    {
      g_string_append (self->out, "clx_");
      role = CLX_ROLE_FUNCTION_CALL;
    }

  if (role == CLX_ROLE_FUNCTION_HEAD || role == CLX_ROLE_FUNCTION_CALL)
    return append_opening (self, token,
                           role == CLX_ROLE_FUNCTION_HEAD ? "clx_item clx_it" : "clx_it");

  g_string_append (self->out, token->text);
  return token;
}

static void
edit_free (gpointer data)
{
  g_autofree Edit *edit = data;

  g_free (edit->before);
  g_free (edit->text);
  g_free (edit->after);
}

static Edit *
ensure_edit (const ClxRewriter *self, const ClxToken *token)
{
  Edit *edit = g_hash_table_lookup (self->edits, token);

  if (edit == NULL)
    g_hash_table_insert (self->edits, (gpointer) token, edit = g_new0 (Edit, 1));
  return edit;
}

static const Edit *
get_edit (const ClxRewriter *self, const ClxToken *token)
{
  static const Edit none;
  const Edit *edit = self->edits != NULL ? g_hash_table_lookup (self->edits, token) : NULL;

  return edit != NULL ? edit : &none;
}

void
clx_rewriter_replace (const ClxRewriter *self, const ClxToken *first, const ClxToken *last,
                      const char *text)
{
  Edit *edit = ensure_edit (self, first);

  g_free (edit->text);
  edit->text = g_strdup (text);
  edit->last = last;
}

void
clx_rewriter_insert_before (const ClxRewriter *self, const ClxToken *token, const char *text)
{
  Edit *edit = ensure_edit (self, token);
  g_autofree char *inner = edit->before;

  edit->before = g_strconcat (text, " ", inner, NULL);
}

void
clx_rewriter_insert_after (const ClxRewriter *self, const ClxToken *token, const char *text)
{
  Edit *edit = ensure_edit (self, token);
  g_autofree char *inner = edit->after;

  edit->after = g_strconcat (inner != NULL ? inner : "", " ", text, NULL);
}

/* Marks stand only between statements, as a built-in function may be a macro. */
static void
move_to (GString *out, Position *position, const ClxToken *token)
{
  if (g_strcmp0 (position->file, token->file) == 0 && token->line >= position->line &&
      token->line <= position->line + MAX_EMPTY_LINES)
    for (; position->line < token->line; position->line++)
      g_string_append_c (out, '\n');
  else if (position->file == NULL || clx_token_is_in (token - 1, " ; { } "))
    {
      start_line (out);
      clx_append_line_mark (out, token->line, token->file);
      *position = (Position){ token->file, token->line };
    }
}

/* Without a @position, all goes on one line. */
static void
append_tokens (const ClxRewriter *self, Position *position, const ClxToken *first,
               const ClxToken *last)
{
  for (const ClxToken *token = first; token <= last; token++)
    {
      const Edit *edit = get_edit (self, token);

      if (edit->before != NULL && (position != NULL || token > first))
        g_string_append (self->out, edit->before);
      if (position != NULL || token > first)
        append_pragmas (self, token);
      if (position != NULL &&
          (token->pragmas != NULL || (edit->before != NULL && strchr (edit->before, '\n') != NULL)))
        position->file = NULL;
      if (position != NULL)
        move_to (self->out, position, token);

      if (edit->text != NULL)
        g_string_append (self->out, edit->text);
      token = edit->text != NULL ? edit->last : append_token (self, token);

      if (get_edit (self, token)->after != NULL)
        g_string_append (self->out, get_edit (self, token)->after);
      g_string_append_c (self->out, ' ');
    }
}

void
clx_rewriter_append_inline (const ClxRewriter *self, GString *out, const ClxToken *first,
                            const ClxToken *last)
{
  ClxRewriter inner = *self;

  inner.out = out;
  append_tokens (&inner, NULL, first, last);
}

void
clx_rewriter_append_parameter (const ClxRewriter *self, const ClxSymbol *parameter,
                               const char *name)
{
  append_tokens (self, NULL, parameter->first, parameter->name - 1);
  g_string_append (self->out, name);
  g_string_append (self->out, parameter->last > parameter->name ? " " : "");
  append_tokens (self, NULL, parameter->name + 1, parameter->last);
}

void
clx_rewriter_append_pointee (const ClxRewriter *self, const ClxSymbol *parameter)
{
  ClxRewriter plain = *self;

  plain.edits = NULL;
  for (const ClxToken *token = parameter->first;
       token < parameter->name && !clx_token_is (token, "*"); token++)
    if (!clx_token_is_in (token, POINTER_QUALIFIERS))
      append_tokens (&plain, NULL, token, token);
}

ClxFunctionCopy *
clx_function_copy_new (const ClxKernelModel *model, const ClxSymbol *function)
{
  ClxFunctionCopy *copy = g_new0 (ClxFunctionCopy, 1);

  copy->model = model;
  copy->function = function;
  copy->edits = g_hash_table_new_full (NULL, NULL, NULL, edit_free);
  return copy;
}

void
clx_function_copy_free (ClxFunctionCopy *copy)
{
  g_hash_table_unref (copy->edits);
  g_free (copy->name);
  g_free (copy->extras);
  g_free (copy);
}

/* Left to itself, PoCL calls a long stage, and passes its registers through memory. */
static void
append_copy (const ClxRewriter *self, Position *position, const ClxFunctionCopy *copy,
             gboolean with_body)
{
  const ClxSymbol *function = copy->function;
  const ClxToken *first = function->definition->first, *head = first;
  ClxRewriter editor = *self;

  while (self->unit->roles[head - clx_tokens_get (self->unit->tokens)] != CLX_ROLE_FUNCTION_HEAD)
    head++;

  editor.edits = copy->edits;
  position->file = NULL;
  move_to (self->out, position, head);
  g_string_append (self->out, "__attribute__ ((always_inline)) ");
  if (function->is_kernel || copy->result != NULL)
    g_string_append_printf (self->out, "%s ", function->is_kernel ? "void" : copy->result);
  else
    append_tokens (self, NULL, first, head - 1);

  g_string_append_printf (self->out, "%s (clx_item clx_it%s", copy->name,
                          copy->extras != NULL ? copy->extras : "");
  for (guint i = 0; i < function->parameters->len; i++)
    {
      const ClxSymbol *parameter = function->parameters->pdata[i];

      g_string_append (self->out, ", ");
      append_tokens (&editor, NULL, parameter->first, parameter->last);
    }

  g_string_append (self->out, with_body ? ") " : ");");
  if (with_body)
    append_tokens (&editor, position, function->body->first, function->body->last);
}

static void
switch_extensions (const ClxRewriter *self, const char *behaviour)
{
  start_line (self->out);
  for (guint i = 0; i < self->unit->extensions->len; i++)
    g_string_append_printf (self->out, "#pragma OPENCL EXTENSION %s : %s\n",
                            (const char *) self->unit->extensions->pdata[i], behaviour);
}

static gboolean *
find_needed (const ClxTranslationUnit *unit, const GPtrArray *copies)
{
  gboolean *is_needed = g_new0 (gboolean, unit->declarations->len);

  for (guint i = 0; i < copies->len; i++)
    {
      const ClxFunctionCopy *copy = copies->pdata[i];
      const ClxKernelModel *model = copy->model;

      for (guint j = 0; copy->function == model->function && j < model->declarations->len; j++)
        {
          const ClxSourceDeclaration *declaration = model->declarations->pdata[j];

          is_needed[declaration->index] |= declaration->function != model->function;
        }
    }

  return is_needed;
}

static void
resume_generated_lines (GString *out)
{
  guint line = 2;

  start_line (out);
  for (const char *at = out->str; (at = strchr (at, '\n')) != NULL; at++)
    line++;
  clx_append_line_mark (out, line, "generated.cl");
}

void
clx_rewriter_append_program (const ClxRewriter *self, const GPtrArray *copies)
{
  const GPtrArray *declarations = self->unit->declarations;
  g_autofree gboolean *is_needed = find_needed (self->unit, copies);
  Position position = { 0 };

  for (guint i = 0; i < declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = declarations->pdata[i];

      position.file = NULL;
      if (is_needed[i])
        append_tokens (self, &position, declaration->first, declaration->last);
      else
        append_pragmas (self, declaration->first);

      for (guint j = 0; j < copies->len; j++)
        {
          const ClxFunctionCopy *copy = copies->pdata[j];

          if (copy->function == declaration->function ||
              (copy->function != copy->model->function &&
               copy->function->declarations->pdata[0] == declaration))
            append_copy (self, &position, copy, copy->function == declaration->function);
        }
    }

  resume_generated_lines (self->out);
  switch_extensions (self, "disable");
  if (self->unit->sets_contraction)
    g_string_append (self->out, "#pragma OPENCL FP_CONTRACT DEFAULT\n");
}

void
clx_rewriter_append_extensions (const ClxRewriter *self)
{
  switch_extensions (self, "enable");
}
