#pragma once

#include "clexec/base/clx-error.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/runtime/program/clx-kernel.h"

/* A description is what was said to a builder or written in a file, unchecked and in that order. */

#define CLX_MAX_STAGES 100000
#define CLX_MAX_LOOP_DEPTH 16
#define CLX_MAX_INCLUDE_DEPTH 16
#define CLX_MAX_ROTATED 16

/* The comments name the subject and the two words. A subject that names a stage may be NULL. */
typedef enum
{
  CLX_STATEMENT_INPUT,      /* input, declaration */
  CLX_STATEMENT_BUFFER,     /* buffer, declaration */
  CLX_STATEMENT_DEFAULT,    /* input; one value */
  CLX_STATEMENT_OUTPUT,     /* buffer */
  CLX_STATEMENT_KERNEL,     /* stage, size, the kernel as a file names it; the arguments */
  CLX_STATEMENT_FILL,       /* stage, buffer; one value */
  CLX_STATEMENT_COPY,       /* stage, source, destination */
  CLX_STATEMENT_MAP,        /* stage, statements */
  CLX_STATEMENT_CALL,       /* stage; the names, of which the first number are read */
  CLX_STATEMENT_REDUCE,     /* stage, source, destination; number is a ClxReduction */
  CLX_STATEMENT_INCLUDE,    /* stage, the path in a file; a name and a value for each binding */
  CLX_STATEMENT_BEGIN_LOOP, /* stage; one value */
  CLX_STATEMENT_END_LOOP,   /* nothing */
  CLX_STATEMENT_ROTATE,     /* nothing; the names, which are two for a swap */
  CLX_STATEMENT_INDEX,      /* nothing, name */
  CLX_STATEMENT_TEST_FIRST, /* nothing; number is a boolean */
  CLX_STATEMENT_WHILE,      /* nothing, flag; number is check_every */
  CLX_STATEMENT_LOCAL_SIZE, /* stage, size */
  CLX_STATEMENT_ARGUMENT,   /* stage, parameter; one value */
  CLX_STATEMENT_ACCESS,     /* stage, parameter or NULL to go by position; number is a ClxAccess */
  CLX_STATEMENT_AXIS,       /* stage; number is an int */
  CLX_STATEMENT_AFTER,      /* stage, the stage that comes first */
} ClxStatementKind;

/* It does not change once a build has seen it. */
typedef struct _ClxStatement
{
  ClxStatementKind kind;
  guint line; /* in the file, or 0 */
  char *subject;
  char *words[2];
  guint number;
  guint position;
  ClxKernel *kernel;
  struct _ClxDescription *included;
  struct _ClxCallback *callback;
  GArray *values; /* of GValue, or NULL */
} ClxStatement;

typedef struct _ClxDescription
{
  char *name;
  char *file_name; /* NULL for a builder's */
  GPtrArray *statements;
  guint depth; /* of the pipelines that it includes */
} ClxDescription;

/* What a ClxSampler is kept as, a boxed ClxSamplerMode, since a description suits any context. */
#define CLX_TYPE_SAMPLER_MODE (clx_sampler_mode_get_type ())
GType clx_sampler_mode_get_type (void);

ClxDescription *clx_description_new (const char *name, const char *file_name);
ClxDescription *clx_description_copy (const ClxDescription *self);
void clx_description_unref (ClxDescription *self);

ClxStatement *clx_description_add (ClxDescription *self, ClxStatementKind kind, const char *subject,
                                   const char *first, const char *second);

/* Keeps a copy that shares nothing with the application. NULL stands for null. */
void clx_statement_add_value (ClxStatement *self, const GValue *value);

void clx_statement_add_text (ClxStatement *self, const char *text);

/* Gives @statement a reference to @included, which must not change any more. */
void clx_description_include (ClxDescription *self, ClxStatement *statement,
                              ClxDescription *included);

static inline guint
clx_statement_count_values (const ClxStatement *self)
{
  return self->values != NULL ? self->values->len : 0;
}

static inline const GValue *
clx_statement_get_value (const ClxStatement *self, guint index)
{
  return &g_array_index (self->values, GValue, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxDescription, clx_description_unref)
