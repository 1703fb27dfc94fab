#pragma once

#include "clexec/source/analyse/clx-model-private.h"

/* Pastes parts of a program into a generated one. File-scope names get a prefix, so that programs
 * cannot clash. Every function gets a first parameter of type clx_item, from which get_global_id()
 * and get_global_size() take their answers. */
typedef struct
{
  GString *out;
  const ClxTranslationUnit *unit;
  guint number;      /* of the program, for the prefix */
  gboolean is_cpu;   /* as given to clx_rewrite_append_prelude() */
  GHashTable *edits; /* or NULL */
} ClxRewriter;

/* Defines clx_item, with the fields id0 to id2 and size0 to size2 of type @index_type. */
void clx_rewrite_append_prelude (GString *out, const char *index_type, gboolean is_cpu);

/* A kernel as the function @name. The pointers marked in @in_register, which may be NULL, become
 * private pointers to the item's own element, under new names so that a missed use does not
 * compile. */
typedef struct
{
  const ClxKernelFacts *facts;
  char name[32];
  const gboolean *in_register;
  gboolean drop_guards;
} ClxKernelCopy;

/* Appends the @copies and all that they need. Each stands where its kernel did among the program's
 * pragmas, whose reach ends with the program. */
void clx_rewriter_append_program (const ClxRewriter *self, const ClxKernelCopy *copies,
                                  guint n_copies);

/* Enables the program's extensions again, for generated code that names its types. */
void clx_rewriter_append_extensions (const ClxRewriter *self);

/* Appends the declaration of @parameter under another name. */
void clx_rewriter_append_parameter (const ClxRewriter *self, const ClxSymbol *parameter,
                                    const char *name);

/* Appends the type that @parameter points to, which must be a plain "T *name". */
void clx_rewriter_append_pointee (const ClxRewriter *self, const ClxSymbol *parameter);

/* The type of what one item reaches through a pointer; none for a struct. */
ClxElementType clx_model_get_element_type (const ClxKernelModel *model, guint position);
