#pragma once

#include "clexec/base/clx-declaration-private.h"
#include "clexec/pipeline/describe/clx-description-private.h"
#include "clexec/plan/clx-dependencies-private.h"
#include "clexec/plan/launch/clx-argument-private.h"
#include "clexec/plan/report/clx-stage-record.h"

G_BEGIN_DECLS

/* A graph is a description that has been checked, with its names resolved, its kernels built for
 * one device and its stages in order. Only sizes are still open. It never changes. */

#define CLX_REPEAT_TYPE ((ClxElementType){ CLX_SCALAR_ULONG, 1 })
#define CLX_REPEAT_RULE "“repeat” is a number of rounds, but "

/* An input, a size that an input's shape binds, or a buffer. */
typedef struct
{
  const char *name;
  guint line;
  const ClxDeclaration *declaration; /* NULL for a size */
  ClxElementType type;
  gboolean is_memory;
  gboolean is_output;

  /* Of memory. */
  ClxStorage storage;
  ClxImageUse image_use;
  gboolean is_written;
  gboolean is_swapped;
  gboolean is_constant;  /* a kernel takes it as constant memory */
  gboolean escapes;      /* a kernel may count on any alignment at all */
  gsize alignment_bytes; /* what the kernels need otherwise */

  /* Of scalars and sizes. */
  gboolean shapes_plan;   /* a shape or a work size depends on it */
  const GValue *fallback; /* the default, or NULL */
  gsize offset_bytes;     /* among the values of a run */
} ClxVariable;

typedef enum
{
  CLX_OPERAND_MISSING,
  CLX_OPERAND_CONSTANT,   /* value: a number, vector or struct */
  CLX_OPERAND_SCALAR,     /* variable */
  CLX_OPERAND_EXPRESSION, /* expression */
  CLX_OPERAND_MEMORY,     /* variable */
  CLX_OPERAND_NULL,
  CLX_OPERAND_LOCAL,   /* value: a ClxLocalMemory */
  CLX_OPERAND_SAMPLER, /* value: a ClxSamplerMode */
} ClxOperandKind;

typedef struct
{
  ClxOperandKind kind;
  const GValue *value;
  guint variable;
  ClxExpression *expression;
  ClxUseFlags declared; /* as for ClxOutline */
  ClxUseFlags actual;
  gboolean is_walked; /* a map gives each item one element of it */
} ClxOperand;

/* A kernel or a map has an operand for each parameter. The other kinds have these. */
enum
{
  CLX_SOURCE = 0, /* the value of a fill, or what is copied or reduced */
  CLX_DESTINATION = 1,
  CLX_LOOP_REPEAT = 0,
  CLX_LOOP_FLAG = 1,
  CLX_LOOP_FIRST = 2,
  CLX_LOOP_SECOND = 3,
};

typedef struct
{
  char *name;
  ClxStageKind kind;
  const ClxStatement *statement;
  guint loop;    /* the loop that it is directly in, or CLX_NONE */
  guint end;     /* one past its last stage if it is a loop, else one past itself */
  GArray *after; /* of guint */
  ClxOperand *operands;
  guint n_operands;

  ClxKernel *kernel;
  const GPtrArray *size;       /* of ClxExpression */
  const GPtrArray *local_size; /* likewise, or NULL */
  guint check_every;
} ClxStage;

/* The values of a run are one string of bytes. It starts with the key of the plan: a guint32 that
 * says whether to fuse, one for each input that says where its data is, and the scalars and sizes
 * that shape the plan. The other scalars follow. */
typedef struct
{
  ClxDescription *description;
  ClxRuntime *runtime;

  GArray *variables; /* the inputs, then the sizes, then the buffers */
  guint n_inputs;
  guint n_sizes;
  GHashTable *variable_indices; /* by name, plus one */
  GHashTable *declarations;     /* by text; owns them, as many variables are alike */
  GHashTable *size_lists;       /* likewise for the sizes of stages */
  GArray *outputs;              /* of guint */
  gsize key_bytes;
  gsize values_bytes;

  GArray *stages; /* as they were added */
  GArray *order;  /* of guint */
} ClxGraph;

/* Copies @description. May compile: maps, and kernels that were built for another context. */
ClxGraph *clx_graph_new (const ClxDescription *description, ClxRuntime *runtime,
                         GCancellable *cancellable, GError **error);
void clx_graph_free (ClxGraph *self);

static inline ClxVariable *
clx_graph_get_variable (const ClxGraph *self, guint index)
{
  return &g_array_index (self->variables, ClxVariable, index);
}

static inline ClxStage *
clx_graph_get_stage (const ClxGraph *self, guint index)
{
  return &g_array_index (self->stages, ClxStage, index);
}

/* Puts the stage's place and name in front of the message. Returns FALSE. */
gboolean clx_graph_blame (const ClxGraph *self, const ClxStage *stage, GError **error);

/* Likewise for the declaration of @variable. */
gboolean clx_graph_blame_variable (const ClxGraph *self, const ClxVariable *variable,
                                   GError **error);

/* The passes of clx_graph_new(), in order. */
gboolean clx_graph_declare_variables (ClxGraph *self, GError **error);
gboolean clx_graph_declare_stages (ClxGraph *self, GError **error);
gboolean clx_graph_resolve_stages (ClxGraph *self, GCancellable *cancellable, GError **error);
gboolean clx_graph_settle_variables (ClxGraph *self, GError **error);

/* What the check of the order takes a stage to do with the memory of one operand. */
ClxUseFlags clx_stage_get_declared_use (const ClxStage *stage, const ClxOperand *operand);

/* The graph keeps the list, and @text must last as long. */
const GPtrArray *clx_graph_parse_sizes (ClxGraph *self, const char *text, GError **error);

/* CLX_NONE for an unknown name, with an error that suggests another. */
guint clx_graph_find_variable (const ClxGraph *self, const char *name, GError **error);
guint clx_graph_find_memory (const ClxGraph *self, const char *name, GError **error);

/* Checks that every name in @expression is an integer. With @shapes_plan, notes that they do. */
gboolean clx_graph_use_expression (ClxGraph *self, const ClxExpression *expression,
                                   gboolean shapes_plan, GError **error);
gboolean clx_graph_use_sizes (ClxGraph *self, const GPtrArray *expressions, GError **error);

/* The shape of memory as far as it is known without a run: an axis that has a name in it is 0. */
ClxShape clx_variable_guess_shape (const ClxVariable *variable);

/* "“soft” is a buffer of float4" */
char *clx_variable_describe (const ClxVariable *variable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxGraph, clx_graph_free)

G_END_DECLS
