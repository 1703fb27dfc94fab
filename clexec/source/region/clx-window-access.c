#include "clexec/source/region/clx-window-access-private.h"

/* A kernel that reads past the end of its buffer must not get further in a window. */
static const char functions[] =
    "typedef struct { global char *memory; ulong start, size, row, kept_row, slice, kept_slice; } "
    "clx_window;\n"
    "__attribute__ ((always_inline)) global char *clx_in_window (clx_window w, global const void "
    "*p)\n{\n"
    "  ulong rest = ((global const char *) p - (global const char *) clx_no_global ()) - w.start, "
    "at = 0;\n"
    "  if (w.slice != w.kept_slice)\n"
    "    { ulong z = rest / w.slice; rest -= z * w.slice; at = z * w.kept_slice; }\n"
    "  if (w.row != w.kept_row)\n"
    "    { ulong y = rest / w.row; rest -= y * w.row; at += y * w.kept_row; }\n"
    "  return w.memory + (at + rest < w.size ? at + rest : 0);\n}\n";

void
clx_window_append_functions (GString *out)
{
  g_string_append (out, functions);
}

guint64
clx_layout_find_windowed (const ClxLayout *layout, guint stage)
{
  const ClxFusionStage *described = &layout->group->stages[stage];
  guint64 parameters = 0;

  for (guint i = 0; i < described->facts->n_parameters; i++)
    if (described->arguments[i].buffer != CLX_NO_BUFFER &&
        layout->group->buffers[described->arguments[i].buffer].is_windowed)
      parameters |= (guint64) 1 << i;

  return parameters & ~layout->stages[stage].removed;
}

guint64
clx_layout_find_placed (const ClxLayout *layout, guint stage)
{
  const ClxFusionArgument *arguments = layout->group->stages[stage].arguments;
  guint64 parameters = 0;

  for (guint64 rest = clx_layout_find_windowed (layout, stage); rest != 0; rest &= rest - 1)
    if (layout->buffers[arguments[__builtin_ctzll (rest)].buffer].is_own_in_memory)
      parameters |= rest & -rest;

  return parameters;
}

gboolean
clx_window_can_serve (const ClxAccessEntry *access)
{
  return access->site == CLX_SITE_IMAGE ||
         (access->site != CLX_SITE_NONE && access->type->kind == CLX_KIND_NUMBER &&
          !access->type->is_enum && !access->type->is_pointer_sized &&
          !clx_token_is (access->node->token, "->"));
}

static void
append_node (const ClxRewriter *rewriter, GString *out, const ClxNode *node)
{
  g_string_append_c (out, '(');
  clx_rewriter_append_inline (rewriter, out, node->first, node->last);
  g_string_append_c (out, ')');
}

static void
edit_pixel (const ClxRewriter *rewriter, const ClxAccessEntry *access, guint buffer)
{
  const ClxNode *call = access->node;
  const ClxNode *position = access->writes ? call->child->next : call->last_child;
  g_autoptr (GString) text = g_string_new (NULL);

  append_node (rewriter, text, position);
  g_string_append_printf (text, " - clx_o%u%s", buffer,
                          call->child->type->image_dims == 2 ? ".xy" : "");
  clx_rewriter_replace (rewriter, position->first, position->last, text->str);
}

/* The offset of vloadN() and its kin becomes a part of the pointer. */
static void
append_call_address (const ClxRewriter *rewriter, GString *out, const ClxAccessEntry *access)
{
  const ClxNode *call = access->node, *offset = access->writes ? call->child->next : call->child;
  guint stride = access->size_bytes / clx_access_get_type_size (access);

  append_node (rewriter, out, call->last_child);
  if (call->builtin == CLX_BUILTIN_PURE)
    return;

  g_string_append (out, " + (size_t) ");
  append_node (rewriter, out, offset);
  g_string_append_printf (out, " * %u",
                          stride == 3 && strstr (call->token->text, "a_half") != NULL ? 4 : stride);
  clx_rewriter_replace (rewriter, offset->first, offset->last, "0");
}

void
clx_window_edit_access (const ClxRewriter *rewriter, const ClxAccessEntry *access, guint buffer)
{
  gboolean is_call = access->site == CLX_SITE_CALL;
  const ClxNode *edited = is_call ? access->node->last_child : access->node;
  g_autoptr (GString) text = g_string_new (NULL);

  if (access->site == CLX_SITE_IMAGE)
    {
      edit_pixel (rewriter, access, buffer);
      return;
    }

  g_string_printf (text, "(%s(global %s *) clx_in_window (clx_w%u, %s", is_call ? "" : "*",
                   clx_element_type_get_name (access->type->element), buffer, is_call ? "" : "&");
  if (is_call)
    append_call_address (rewriter, text, access);
  else
    append_node (rewriter, text, edited);

  clx_rewriter_replace (rewriter, edited->first, edited->last, g_string_append (text, "))")->str);
}
