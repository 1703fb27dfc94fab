#pragma once

#include "clexec/source/analyse/clx-model-private.h"

/* Pastes parts of a program into a generated one. File-scope names get a prefix, so that programs
 * cannot clash. Every function gets a first parameter of type clx_item, from which get_global_id()
 * and its kin take their answers. #line marks keep the user's files and lines. */
typedef struct
{
  GString *out;
  const ClxTranslationUnit *unit;
  guint number;      /* of the program, for the prefix */
  gboolean is_cpu;   /* as given to clx_rewrite_append_prelude() */
  GHashTable *edits; /* or NULL */
} ClxRewriter;

/* Defines clx_item, with the fields id0 to id2, size0 to size2 and local0 to local2 of type
 * @index_type. */
void clx_rewrite_append_prelude (GString *out, const char *index_type, gboolean is_cpu);

/* A kernel, or one of its helpers, under another name and with edits. */
typedef struct
{
  const ClxKernelModel *model;
  const ClxSymbol *function;
  char *name;
  char *extras;       /* parameters after the item, each after a comma; or NULL */
  const char *result; /* a helper's type, if it is another; or NULL */
  GHashTable *edits;
} ClxFunctionCopy;

ClxFunctionCopy *clx_function_copy_new (const ClxKernelModel *model, const ClxSymbol *function);
void clx_function_copy_free (ClxFunctionCopy *copy);

/* Edits. A replacement takes the place of any earlier one that starts at the same token. Later
 * insertions lie further from their token. */
void clx_rewriter_replace (const ClxRewriter *self, const ClxToken *first, const ClxToken *last,
                           const char *text);
void clx_rewriter_insert_before (const ClxRewriter *self, const ClxToken *token, const char *text);
void clx_rewriter_insert_after (const ClxRewriter *self, const ClxToken *token, const char *text);

/* Appends some tokens, with their replacements, to @out in one line. */
void clx_rewriter_append_inline (const ClxRewriter *self, GString *out, const ClxToken *first,
                                 const ClxToken *last);

/* Appends the @copies and all that they need; each comes after those that it calls. Each stands
 * where its function did among the program's pragmas, whose reach ends with the program. */
void clx_rewriter_append_program (const ClxRewriter *self, const GPtrArray *copies);

/* Enables the program's extensions again, for generated code that names its types. */
void clx_rewriter_append_extensions (const ClxRewriter *self);

/* Appends the declaration of @parameter under another name. */
void clx_rewriter_append_parameter (const ClxRewriter *self, const ClxSymbol *parameter,
                                    const char *name);

/* Appends the type that @parameter points to, which must be a plain "T *name". */
void clx_rewriter_append_pointee (const ClxRewriter *self, const ClxSymbol *parameter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxFunctionCopy, clx_function_copy_free)
