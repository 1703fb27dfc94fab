#pragma once

#include "clexec/source/clx-model-private.h"

G_BEGIN_DECLS

/* Pastes parts of a program into a generated one. File-scope names get a prefix, so that programs
 * cannot clash. Every function gets a first parameter of type clx_item, from which get_global_id()
 * and get_global_size() take their answers. */
typedef struct
{
  GString *out;
  const ClxUnit *unit;
  guint number;      /* of the program, for the prefix */
  gboolean is_cpu;   /* as given to clx_rewrite_append_prelude() */
  GHashTable *edits; /* or NULL */
} ClxRewriter;

/* Defines clx_item, with the fields id0 to id2 and size0 to size2 of type @index_type. */
void clx_rewrite_append_prelude (GString *out, const char *index_type, gboolean is_cpu);

/* Appends all that the kernels of @models need, but for their own definitions. */
void clx_rewriter_append_support (const ClxRewriter *self, const ClxKernelModel *const *models,
                                  guint n_models);

/* Appends the declaration of @parameter under another name. */
void clx_rewriter_append_parameter (const ClxRewriter *self, const ClxSymbol *parameter,
                                    const char *name);

/* Appends the type that @parameter points to, which must be a plain "T *name". */
void clx_rewriter_append_pointee (const ClxRewriter *self, const ClxSymbol *parameter);

/* Appends the kernel as the function @name. The pointers marked in @in_register become private
 * pointers to the item's own element, under new names so that a missed use does not compile. Guards
 * are taken out if @drop_guards. */
void clx_rewriter_append_kernel (const ClxRewriter *self, const ClxKernelFacts *facts,
                                 const char *name, const gboolean *in_register,
                                 gboolean drop_guards);

/* Ends the reach of the program's floating-point pragmas. */
void clx_rewriter_finish (const ClxRewriter *self);

/* The type of what one item reaches through a pointer; none for a struct. */
ClxElementType clx_model_get_element_type (const ClxKernelModel *model, guint position);

G_END_DECLS
