/* Analyses a kernel without a driver: its parameters are taken from the syntax tree. */

#pragma once

#include "clexec/source/generate/clx-generate-fused-private.h"
#include "clexec/source/parse/clx-assemble-private.h"
#include "clexec/source/parse/clx-syntax-private.h"

#define UFO_FOLDER "/usr/share/ufo"

/* Kernels of ufo-filters that are element-wise with one index. Those of the first two files run in
 * one dimension. */
static const char *const ufo_elementwise[][2] = {
  { "arithmetics.cl", "subtract" },
  { "binarize.cl", "binarize" },
  { "bin-voxels.cl", "min_red_k max_red_k range_red_k ave_red_k var_red_k" },
  { "clip.cl", "clip" },
  { "conebeam.cl", "weight_projection" },
  { "denoise.cl", "remove_background" },
  { "destrip-sinogram.cl", "correct_sino" },
  { "dfi.cl", "clear_kernel" },
  { "filter.cl", "stripe_filter" },
  { "interpolator.cl", "interpolate" },
  { "mask.cl", "circular" },
  { "median.cl", "fill" },
  { "morphology.cl", "set_above_threshold" },
  { "nlm.cl", "divide_inplace" },
  { "opencl-reduce.cl", "minimum maximum sum divide" },
  { "opencl.cl", "fix_nan_and_inf absorptivity diff" },
  { "phase-retrieval.cl", "tie_method ctf_method qp_method qp2_method" },
};

typedef struct
{
  ClxTranslationUnit *unit;
  GPtrArray *parameters;
  ClxKernelFacts *facts;
} Analysed;

static inline ClxParameter *
describe_parameter (const ClxSymbol *symbol)
{
  ClxParameter *parameter = clx_parameter_new ();
  const ClxType *element = symbol->type->target != NULL ? symbol->type->target : symbol->type;

  parameter->kind =
      clx_type_is_reference (symbol->type) ? CLX_PARAMETER_KIND_BUFFER : CLX_PARAMETER_KIND_VALUE;
  parameter->type = element->is_enum ? (ClxElementType){ 0 } : element->element;
  parameter->is_constant = element->space == CLX_SPACE_CONSTANT;

  /* The structs that the tests run hold two floats. */
  parameter->size_bytes = parameter->type.width ? clx_element_type_get_size (parameter->type) : 8;
  for (const ClxToken *token = symbol->first; token < symbol->name; token++)
    if (clx_token_is_in (token, " image2d_t image3d_t "))
      parameter->kind = CLX_PARAMETER_KIND_IMAGE;
    else if (clx_token_is (token, "sampler_t"))
      parameter->kind = CLX_PARAMETER_KIND_SAMPLER;
    else if (clx_token_is_in (token, " write_only __write_only "))
      parameter->access = CLX_ACCESS_WRITE;
    else if (clx_token_is_in (token, " local __local "))
      parameter->kind = CLX_PARAMETER_KIND_LOCAL;

  return parameter;
}

static inline Analysed *
analyse (const char *text, const char *name)
{
  Analysed *self = g_new0 (Analysed, 1);
  const ClxSymbol *function;

  self->unit = clx_translation_unit_new (text, NULL);
  self->parameters = g_ptr_array_new_with_free_func ((GDestroyNotify) clx_parameter_unref);
  function = g_hash_table_lookup (self->unit->file_scope, name);
  for (guint i = 0; function && function->parameters && i < function->parameters->len; i++)
    g_ptr_array_add (self->parameters, describe_parameter (function->parameters->pdata[i]));

  self->facts = clx_kernel_facts_new (self->unit, name, (ClxParameter **) self->parameters->pdata,
                                      self->parameters->len);
  return self;
}

static inline void
analysed_free (Analysed *self)
{
  clx_kernel_facts_free (self->facts);
  g_ptr_array_unref (self->parameters);
  clx_translation_unit_free (self->unit);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Analysed, analysed_free)

static inline char *
assemble_packaged (const char *folder_path, const char *name)
{
  const char *const defines[] = { "EDGE", "2", "MEDIAN_BOX_SIZE", "3", "BOXSIZE", "3", NULL };
  g_autoptr (GFile) folder = g_file_new_for_path (folder_path);
  g_autoptr (GFile) file = g_file_get_child (folder, name);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, &error);
  ClxSourceInput input = { bytes, name, folder, defines };
  char *text = bytes != NULL ? clx_source_assemble (&input, NULL, &error) : NULL;

  g_assert_no_error (error);
  return text;
}
