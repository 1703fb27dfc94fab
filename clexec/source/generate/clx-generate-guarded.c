#include "clexec/source/generate/clx-generate-guarded-private.h"

#include "clexec/source/generate/clx-rewrite-private.h"

static void
append_call (GString *out, const ClxKernelFacts *facts)
{
  g_string_append (out, "    clx_kernel (clx_it");
  for (guint i = 0; i < facts->n_parameters; i++)
    g_string_append_printf (out, ", clx_a%u", i);
  g_string_append (out, ");\n");
}

static void
append_cpu_body (GString *out, const ClxKernelFacts *facts)
{
  /* A CPU vectorises a whole work-group only if its items have no check of their own. */
  g_string_append (out, "  if ((get_group_id (0) + 1) * get_local_size (0) <= clx_size0 &&\n"
                        "      (get_group_id (1) + 1) * get_local_size (1) <= clx_size1 &&\n"
                        "      (get_group_id (2) + 1) * get_local_size (2) <= clx_size2)\n");
  append_call (out, facts);
  g_string_append (out, "  else if (clx_it.id0 - get_global_offset (0) < clx_size0 &&\n"
                        "           clx_it.id1 - get_global_offset (1) < clx_size1 &&\n"
                        "           clx_it.id2 - get_global_offset (2) < clx_size2)\n");
  append_call (out, facts);
}

/* A light kernel on a GPU pays 5% for each axis that is checked, and more for 64 bits. */
static void
append_gpu_body (GString *out, const ClxKernelFacts *facts, guint n_dims)
{
  for (guint i = 0; i < n_dims; i++)
    g_string_append_printf (out,
                            "%1$s((uint) get_group_id (%2$u) * (uint) get_local_size (%2$u) + "
                            "(uint) get_local_id (%2$u) < (uint) clx_size%2$u)",
                            i == 0 ? "  if (" : " &\n      ", i);
  g_string_append (out, ")\n");
  append_call (out, facts);
}

char *
clx_generate_guarded (const ClxKernelFacts *facts, guint n_dims, gboolean for_cpu,
                      gboolean may_pass_samplers)
{
  const ClxKernelModel *model = facts->model;
  ClxRewriter rewriter = { .unit = model->unit };
  g_autoptr (GPtrArray) copies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) clx_function_copy_free);
  ClxFunctionCopy *copy;
  GString *out;

  if (model->obstacle != NULL || model->asks_groups != NULL)
    return NULL;

  for (guint i = 0; i < model->n_parameters && !may_pass_samplers; i++)
    if (model->parameters[i]->kind == CLX_PARAMETER_KIND_SAMPLER)
      return NULL;

  g_ptr_array_add (copies, copy = clx_function_copy_new (model, model->function));
  copy->name = g_strdup ("clx_kernel");
  out = rewriter.out = g_string_new (NULL);
  clx_rewrite_append_prelude (out, "size_t", FALSE);
  clx_rewriter_append_program (&rewriter, copies);
  clx_rewriter_append_extensions (&rewriter);

  g_string_append (out, "kernel void " CLX_GUARDED_KERNEL_NAME " (");
  for (guint i = 0; i < facts->n_parameters; i++)
    {
      g_autofree char *name = g_strdup_printf ("clx_a%u", i);

      clx_rewriter_append_parameter (&rewriter, model->pointers[i].symbol, name);
      g_string_append (out, ", ");
    }

  g_string_append (out, "ulong clx_size0, ulong clx_size1, ulong clx_size2)\n"
                        "{\n"
                        "  clx_item clx_it = { get_global_id (0), get_global_id (1), "
                        "get_global_id (2), clx_size0, clx_size1, clx_size2, 1, 1, 1 };\n");

  if (for_cpu)
    append_cpu_body (out, facts);
  else
    append_gpu_body (out, facts, n_dims);
  g_string_append (out, "}\n");
  return g_string_free (out, FALSE);
}
