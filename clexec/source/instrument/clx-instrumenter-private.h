#pragma once

#include "clexec/source/instrument/clx-instrument-private.h"

/* The state of clx_instrument(). Every string here lives as long as it does.
 *
 * OpenCL C has no typeof, no overloading and no statements within expressions. So a check is a
 * comma expression over temporaries of its own, which are declared at the top of the function. */
typedef struct
{
  const ClxTranslationUnit *unit;
  ClxFaultLog *log;
  GStringChunk *strings;
  gsize string_bytes;
  GHashTable *edits;      /* token → the text that stands for it and some after it */
  GHashTable *objects;    /* a key for each of the log's variables → its index */
  const char *attributes; /* for the types through which checked accesses are made */
  gboolean has_barrier;
  GError *obstacle;

  /* Of the function under way. */
  const ClxSymbol *function;
  gboolean is_kernel;
  GString *temporaries;
  guint n_temporaries;
} ClxInstrumenter;

const char *clx_instrumenter_format (ClxInstrumenter *self, const char *format, ...)
    G_GNUC_PRINTF (2, 3);

/* Notes the first obstacle. Returns a text that may stand in for whatever was wanted. */
const char *clx_instrumenter_refuse (ClxInstrumenter *self, const ClxToken *token, const char *why);

/* An edit hides those within it, so make it from their spelling. */
void clx_instrumenter_replace (ClxInstrumenter *self, const ClxToken *first, const ClxToken *last,
                               const char *text);

/* The tokens with their edits, but without the pragmas and the #line that come before @first. */
const char *clx_instrumenter_spell (ClxInstrumenter *self, const ClxToken *first,
                                    const ClxToken *last);

/* Declares @declarator, which may be empty, as a @type. */
const char *clx_instrumenter_spell_type (ClxInstrumenter *self, const ClxType *type,
                                         const char *declarator, const ClxToken *where);

/* Declares a variable, and returns its name. @suffix follows that. */
const char *clx_instrumenter_add_temporary (ClxInstrumenter *self, const char *type,
                                            const char *suffix);

/* Checks every access under @node. If its value has bounds, returns an expression for them, which
 * has no effects and holds once the node has been evaluated. */
const char *clx_instrumenter_visit (ClxInstrumenter *self, const ClxNode *node);

/* Whether values of the type have bounds. An image's only name it, and a sampler's size is its
 * ClxSamplerFlags. */
static inline gboolean
clx_type_has_bounds (const ClxType *type)
{
  return clx_type_is_reference (type) || type->kind == CLX_KIND_SAMPLER;
}

static inline const char *
clx_address_space_get_name (ClxAddressSpace space)
{
  return (const char *[]){ "", "global", "constant", "local" }[space];
}

static inline ClxRole
clx_instrumenter_get_role (const ClxInstrumenter *self, const ClxToken *token)
{
  return self->unit->roles[token - clx_tokens_get (self->unit->tokens)];
}

static inline gboolean
clx_token_is_barrier (const ClxToken *token)
{
  return token->kind == CLX_TOKEN_NAME && clx_token_is (token + 1, "(") &&
         clx_builtin_classify (token->text) == CLX_BUILTIN_BARRIER;
}
