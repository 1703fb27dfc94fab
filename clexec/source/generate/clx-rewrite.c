#include "clexec/source/generate/clx-rewrite-private.h"

#define POINTER_QUALIFIERS " const global __global constant __constant "

/* Text that takes the place of the tokens from its key up to @last. */
typedef struct
{
  const ClxToken *last;
  char text[];
} Edit;

/* PoCL's library converts a vector one component at a time. Conversions from floats to integers are
 * left to it, as a value out of range might come out differently. */
static const char vector_conversion[] =
    "#ifdef __clang__\n"
    "#define CLX_IS_FLOAT(vector) ((__typeof__ ((vector).s0)) 0.5f != 0)\n"
    "#define clx_convert(type, ...) ({ __auto_type clx_from = (__VA_ARGS__); \\\n"
    "  CLX_IS_FLOAT (clx_from) && !CLX_IS_FLOAT ((type) 0) ? convert_##type (clx_from) \\\n"
    "  : __builtin_convertvector (clx_from, type); })\n"
    "#else\n"
    "#define clx_convert(type, ...) convert_##type (__VA_ARGS__)\n"
    "#endif\n";

void
clx_rewrite_append_prelude (GString *out, const char *index_type, gboolean is_cpu)
{
  if (is_cpu)
    g_string_append (out, vector_conversion);

  g_string_append_printf (out,
                          "typedef %s clx_index;\n"
                          "typedef struct { clx_index id0, id1, id2, size0, size1, size2; } "
                          "clx_item;\n"
                          "size_t clx_get_global_id (clx_item it, uint d)\n"
                          "{ return d == 0 ? it.id0 : d == 1 ? it.id1 : d == 2 ? it.id2 : 0; }\n"
                          "size_t clx_get_global_size (clx_item it, uint d)\n"
                          "{ return d == 0 ? it.size0 : d == 1 ? it.size1 : d == 2 ? it.size2 : 1; "
                          "}\n",
                          index_type);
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
  else if (clx_token_is_in (token, " get_global_id get_global_size ") &&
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
append_tokens (const ClxRewriter *self, const ClxToken *first, const ClxToken *last)
{
  for (const ClxToken *token = first; token <= last; token++)
    {
      const Edit *edit = self->edits != NULL ? g_hash_table_lookup (self->edits, token) : NULL;

      append_pragmas (self, token);
      if (edit != NULL)
        g_string_append (self->out, edit->text);

      token = edit != NULL ? edit->last : append_token (self, token);
      g_string_append_c (self->out, clx_token_is_in (token, " ; { } ") ? '\n' : ' ');
    }
}

void
clx_rewriter_append_parameter (const ClxRewriter *self, const ClxSymbol *parameter,
                               const char *name)
{
  append_tokens (self, parameter->first, parameter->name - 1);
  g_string_append (self->out, name);
  g_string_append (self->out, parameter->last > parameter->name ? " " : "");
  append_tokens (self, parameter->name + 1, parameter->last);
}

void
clx_rewriter_append_pointee (const ClxRewriter *self, const ClxSymbol *parameter)
{
  for (const ClxToken *token = parameter->first;
       token < parameter->name && !clx_token_is (token, "*"); token++)
    if (!clx_token_is_in (token, POINTER_QUALIFIERS))
      append_tokens (self, token, token);
}

ClxElementType
clx_model_get_element_type (const ClxKernelModel *model, guint position)
{
  ClxElementType type = model->parameters[position]->type;

  if (model->parameters[position]->is_enum)
    return (ClxElementType){ 0 };
  if (model->pointers[position].vector_width != 0)
    type.width = model->pointers[position].vector_width;

  return type;
}

static void
add_edit (GHashTable *edits, const ClxToken *first, const ClxToken *last, const char *text)
{
  gsize size = strlen (text) + 1;
  Edit *edit = g_malloc (sizeof (Edit) + size);

  edit->last = last;
  memcpy (edit->text, text, size);
  g_hash_table_insert (edits, (gpointer) first, edit);
}

static void
edit_sites (GHashTable *edits, const ClxPointerModel *pointer)
{
  g_autofree char *element = g_strdup_printf ("(*clx_own_%s)", pointer->symbol->name->text);
  g_autofree char *assignment = g_strdup_printf ("(%s = (", element);

  for (guint i = 0; i < pointer->sites->len; i++)
    {
      const ClxNode *site = pointer->sites->pdata[i];

      if (site->kind == CLX_NODE_CALL && g_str_has_prefix (site->token->text, "vstore"))
        {
          add_edit (edits, site->first, site->child->first - 1, assignment);
          add_edit (edits, site->child->last + 1, site->last, "))");
        }
      else
        add_edit (edits, site->first, site->last, element);
    }

  for (guint i = 0; i < pointer->tests->len; i++)
    {
      const ClxNode *test = pointer->tests->pdata[i];

      add_edit (edits, test->first, test->last,
                clx_token_is (test->token, "==") ? "(false)" : "(true)");
    }
}

static void
append_own_parameter (const ClxRewriter *self, const ClxKernelModel *model, guint position)
{
  ClxElementType type = clx_model_get_element_type (model, position);
  const ClxSymbol *symbol = model->pointers[position].symbol;

  if (type.width != 0)
    g_string_append_printf (self->out, "%s ", clx_element_type_get_name (type));
  else
    clx_rewriter_append_pointee (self, symbol);

  g_string_append_printf (self->out, "*clx_own_%s", symbol->name->text);
}

static void
append_copy (const ClxRewriter *self, const ClxKernelCopy *copy)
{
  const ClxKernelFacts *facts = copy->facts;
  const ClxKernelModel *model = facts->model;
  g_autoptr (GHashTable) edits = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  ClxRewriter editor = { self->out, self->unit, self->number, self->is_cpu, edits };

  for (guint i = 0; copy->drop_guards && i < model->guards->len; i++)
    {
      const ClxGuard *guard = &g_array_index (model->guards, ClxGuard, i);

      add_edit (edits, guard->comparison->first, guard->comparison->last,
                guard->holds_inside ? "(true)" : "(false)");
    }

  /* Left to itself, PoCL calls a long stage, and passes its registers through memory. */
  start_line (self->out);
  g_string_append_printf (self->out, "__attribute__ ((always_inline)) void %s (clx_item clx_it",
                          copy->name);
  for (guint i = 0; i < facts->n_parameters; i++)
    {
      const ClxPointerModel *pointer = &model->pointers[i];

      g_string_append (self->out, ", ");
      if (copy->in_register != NULL && copy->in_register[i])
        {
          append_own_parameter (self, model, i);
          edit_sites (edits, pointer);
        }
      else
        append_tokens (self, pointer->symbol->first, pointer->symbol->last);
    }

  g_string_append (self->out, ")\n");
  append_tokens (&editor, model->function->body->first, model->function->body->last);
}

static void
switch_extensions (const ClxRewriter *self, const char *behaviour)
{
  start_line (self->out);
  for (guint i = 0; i < self->unit->extensions->len; i++)
    g_string_append_printf (self->out, "#pragma OPENCL EXTENSION %s : %s\n",
                            (const char *) self->unit->extensions->pdata[i], behaviour);
}

void
clx_rewriter_append_program (const ClxRewriter *self, const ClxKernelCopy *copies, guint n_copies)
{
  const GPtrArray *declarations = self->unit->declarations;
  g_autofree gboolean *is_needed = g_new0 (gboolean, declarations->len);

  for (guint i = 0; i < n_copies; i++)
    {
      const ClxKernelModel *model = copies[i].facts->model;

      for (guint j = 0; j < model->declarations->len; j++)
        {
          const ClxSourceDeclaration *declaration = model->declarations->pdata[j];

          is_needed[declaration->index] |= declaration->function != model->function;
        }
    }

  for (guint i = 0; i < declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = declarations->pdata[i];

      if (is_needed[i])
        append_tokens (self, declaration->first, declaration->last);
      else
        append_pragmas (self, declaration->first);

      for (guint j = 0; j < n_copies; j++)
        if (copies[j].facts->model->function == declaration->function)
          append_copy (self, &copies[j]);
    }

  switch_extensions (self, "disable");
  if (self->unit->sets_contraction)
    g_string_append (self->out, "#pragma OPENCL FP_CONTRACT DEFAULT\n");
}

void
clx_rewriter_append_extensions (const ClxRewriter *self)
{
  switch_extensions (self, "enable");
}
