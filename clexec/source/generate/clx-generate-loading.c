#include "clexec/source/generate/clx-generate-loading-private.h"

#include "clexec/base/clx-refuse-private.h"
#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/parse/clx-source-file-private.h"

/* The copy is merged and padded like any kernel, so it cannot use the prefix of generated code. */
#define POINTER "%s_in_buffer_"

static void
append_pragmas (GString *out, const ClxToken *token)
{
  if (token->pragmas != NULL)
    g_string_append_printf (out, "\n%s" CLX_NO_WARNINGS, token->pragmas);
}

/* Leaves out the pragmas ahead of @first. Marks stand only between statements, as a built-in
 * function may be a macro. */
static void
append_tokens (GString *out, const ClxToken *first, const ClxToken *last)
{
  for (const ClxToken *token = first; token <= last; token++)
    {
      if (token == first || token->pragmas != NULL || clx_token_is_in (token - 1, " ; { } "))
        {
          g_string_append_printf (out, "\n%s",
                                  token > first && token->pragmas != NULL ? token->pragmas : "");
          clx_append_line_mark (out, token->line, token->file);
        }

      g_string_append_printf (out, "%s ", token->text);
    }
}

static const ClxSymbol *
get_parameter (const ClxSymbol *kernel, const ClxValueLoad *load)
{
  return kernel->parameters->pdata[load->parameter];
}

static void
append_head (GString *out, const ClxSymbol *kernel, const GArray *loads)
{
  const ClxToken *next = kernel->definition->first;

  for (guint i = 0; i < loads->len; i++)
    {
      const ClxValueLoad *load = &g_array_index (loads, ClxValueLoad, i);
      const ClxSymbol *parameter = get_parameter (kernel, load);

      append_tokens (out, next, parameter->first - 1);
      g_string_append_printf (out, "global const %s *" POINTER,
                              clx_element_type_get_name (load->type), parameter->name->text);
      next = parameter->last + 1;
    }

  append_tokens (out, next, kernel->body->first);
}

/* Some pragmas must open a block, and others must come just before a loop. */
static void
append_kernel (GString *out, const ClxSymbol *kernel, const GArray *loads)
{
  const ClxToken *first = kernel->body->first + 1;
  gboolean starts_with_loop = clx_token_is_in (first, " for while do ");
  const char *pragmas = first->pragmas != NULL ? first->pragmas : "";

  append_head (out, kernel, loads);
  g_string_append_printf (out, "\n%s", starts_with_loop ? "" : pragmas);
  for (guint i = 0; i < loads->len; i++)
    {
      const ClxValueLoad *load = &g_array_index (loads, ClxValueLoad, i);
      const ClxSymbol *parameter = get_parameter (kernel, load);
      gboolean is_half = load->type.scalar == CLX_SCALAR_HALF && load->type.width == 1;

      append_tokens (out, parameter->first, parameter->last);
      g_string_append_printf (out, is_half ? "= vload_half (0, " POINTER ");" : "= " POINTER "[0];",
                              parameter->name->text);
    }

  g_string_append_printf (out, "\n%s", starts_with_loop ? pragmas : "");
  append_tokens (out, first, kernel->definition->last);
}

char *
clx_generate_loading (const ClxKernelFacts *facts, const char *name, const GArray *loads,
                      GError **error)
{
  const ClxTranslationUnit *unit = facts->model->unit;
  const ClxSymbol *kernel =
      unit->failure == NULL ? g_hash_table_lookup (unit->file_scope, name) : NULL;
  g_autoptr (GPtrArray) needed = NULL;
  GString *out;

  if (kernel == NULL || kernel->body == NULL || kernel->parameters->len != facts->n_parameters)
    {
      g_set_error (error, CLX_ERROR, CLX_ERROR_NOT_SUPPORTED,
                   "%s() cannot take a value from a buffer, as %s is beyond what clexec "
                   "understands; give it a pointer for that",
                   name, unit->failure != NULL ? unit->failure : "its definition");
      return NULL;
    }

  /* The program's own build has given its warnings. */
  out = g_string_new (CLX_NO_WARNINGS);
  needed = clx_translation_unit_collect (unit, kernel);
  for (guint i = 0; i < unit->declarations->len; i++)
    {
      const ClxSourceDeclaration *declaration = unit->declarations->pdata[i];

      append_pragmas (out, declaration->first);
      if (declaration == kernel->definition)
        append_kernel (out, kernel, loads);
      else if (g_ptr_array_find (needed, declaration, NULL) &&
               !g_ptr_array_find (kernel->declarations, declaration, NULL))
        append_tokens (out, declaration->first, declaration->last);
    }

  return g_string_free (g_string_append_c (out, '\n'), FALSE);
}
