#pragma once

#include "clexec/base/clx-declaration-private.h"
#include "clexec/base/clx-refuse-private.h"
#include "clexec/plan/clx-dependencies-private.h"
#include "clexec/plan/launch/clx-argument-private.h"
#include "clexec/plan/report/clx-stage-record.h"
#include "clexec/source/generate/clx-fusion-group-private.h"

/* A graph is a description that has been checked, with its names resolved, its kernels built for
 * one device and its stages in order. Only sizes are still open. It never changes.
 *
 * Members of incomplete type belong to the layers above. The planner never follows them. */

#define CLX_REPEAT_TYPE ((ClxElementType){ CLX_SCALAR_ULONG, 1 })
#define CLX_REPEAT_RULE "“repeat” is a number of rounds, but "

/* An input, a size that an input's shape binds, the index of a loop, or a buffer. */
typedef struct
{
  const char *name;
  guint line;
  const ClxDeclaration *declaration; /* NULL for a size or an index */
  ClxElementType type;
  gboolean is_memory;
  gboolean is_output;
  gboolean is_index;
  const char *file_name; /* if it is not the graph's */

  /* Of memory. */
  ClxStorage storage;
  ClxImageUse image_use;
  gboolean is_written;
  gboolean is_swapped;
  gboolean is_constant;  /* a kernel takes it as constant memory */
  gboolean escapes;      /* a kernel may count on any alignment at all */
  gsize alignment_bytes; /* what the kernels need otherwise */

  /* Of scalars and sizes. */
  gboolean shapes_plan;   /* a shape, a work size or a stride depends on it */
  gboolean gives_size;    /* a shape or a work size does */
  const GValue *fallback; /* the default, or NULL */
  gsize offset_bytes;     /* among the values of a run */
} ClxVariable;

/* Whether a run leaves its memory as it was, and keeps none of it. */
static inline gboolean
clx_variable_keeps_contents (const ClxVariable *self)
{
  return !self->is_written && !self->is_swapped && !self->is_output;
}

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
  ClxUseFlags declared; /* READ: it needs the contents; WRITE: it may change them, or do both */
  ClxUseFlags actual;
  gboolean is_write_only; /* by a stated access */
  gboolean is_walked;     /* a map gives each item one element of it */
  ClxSampling sampling;
  ClxExpressionType type; /* of an expression */
  gboolean uses_index;
} ClxOperand;

/* A kernel or a map has an operand for each parameter, and a call for each name. The other kinds
 * have these. */
enum
{
  CLX_SOURCE = 0, /* the value of a fill, or what is copied or reduced */
  CLX_DESTINATION = 1,
  CLX_LOOP_REPEAT = 0,
  CLX_LOOP_FLAG = 1,
  CLX_LOOP_FIRST = 2, /* this and all that follow are rotated; two are swapped */
  CLX_LOOP_SECOND = 3,
};

typedef struct
{
  char *name;
  ClxStageKind kind;
  guint line;
  guint loop;    /* the loop that it is directly in, or CLX_NONE */
  guint end;     /* one past its last stage if it is a loop, else one past itself */
  GArray *after; /* of guint */
  ClxOperand *operands;
  guint n_operands;

  /* Of a kernel or a map. */
  const ClxSignature *signature;
  const ClxKernelFacts *facts;
  const char *flags;           /* of its compiler */
  const GPtrArray *size;       /* of ClxExpression */
  const GPtrArray *local_size; /* likewise, or NULL */

  const char *text; /* of a map's kernel */

  /* Of a reduction. */
  ClxReduceOperation operation;
  gboolean has_axis;
  int axis;             /* from 0, once the stage is checked */
  gboolean keeps_error; /* see ClxFusionReduction */

  /* Of a loop. */
  guint check_every; /* if it has a flag */
  gboolean checks_first;
  const char *index; /* or NULL */

  /* By the indices of the loops around it. */
  gboolean uses_index;
  gboolean has_changing_range;

  /* Of a stage from an included pipeline. */
  const struct _ClxStatement *inclusion; /* in the graph's own description */
  const char *file_name;
  guint distance; /* until sorting: back to the stage that it followed there, or 0 */

  const struct _ClxStatement *statement;
  struct _ClxKernel *kernel;
} ClxStage;

/* Whether it is a reduction of all elements into one value, which partial results can make up. */
static inline gboolean
clx_stage_is_total (const ClxStage *stage)
{
  return stage->kind == CLX_STAGE_KIND_REDUCE && !stage->has_axis &&
         !clx_reduce_gives_index (stage->operation);
}

/* How many names a loop rotates or swaps. */
static inline guint
clx_stage_count_rotated (const ClxStage *loop)
{
  return loop->operands[CLX_LOOP_FIRST].kind == CLX_OPERAND_MEMORY
             ? loop->n_operands - CLX_LOOP_FIRST
             : 0;
}

static inline guint
clx_stage_get_rotated (const ClxStage *loop, guint position)
{
  return loop->operands[CLX_LOOP_FIRST + position % (loop->n_operands - CLX_LOOP_FIRST)].variable;
}

static inline const char *
clx_stage_get_rotation_rule (const ClxStage *loop)
{
  return clx_stage_count_rotated (loop) == 2 ? "a swap takes two of one type and shape"
                                             : "a rotation takes names of one type and shape";
}

/* Whether a loop may make no round, without that being known when the run starts. */
static inline gboolean
clx_stage_may_skip_rounds (const ClxStage *loop)
{
  return loop->checks_first || loop->uses_index;
}

/* The shape that an included pipeline expects of the memory that is bound to its @port. */
typedef struct
{
  const char *file_name;
  guint line;
  const char *stage;
  const char *port;
  guint variable;
  const ClxDeclaration *declaration;
} ClxShapeBinding;

/* The values of a run are one string of bytes. It starts with the key of the plan: a guint32 for
 * the ClxPlanMode, one for each input that says where its data is, and the scalars and sizes that
 * shape the plan. The other scalars follow. */
typedef struct _ClxGraph
{
  const char *name;
  const char *file_name; /* or NULL */
  ClxTarget target;
  gsize max_local_size[3];

  GArray *variables; /* the inputs, then the sizes and indices, then the buffers */
  guint n_inputs;
  guint n_sizes;                /* with the indices */
  GHashTable *variable_indices; /* by name, plus one */
  GHashTable *declarations;     /* by text; owns them, as many variables are alike */
  GHashTable *size_lists;       /* likewise for the sizes of stages */
  GArray *outputs;              /* of guint */
  gsize key_bytes;
  gsize values_bytes;

  GArray *stages;      /* in the order in which they run, each loop ahead of its body */
  GPtrArray *warnings; /* those that hold for any sizes */
  GArray *bindings;    /* of ClxShapeBinding */
  GArray *kept;        /* what it frees last */

  struct _ClxDescription *description;
  struct _ClxRuntime *runtime;
  struct _ClxGraph *base; /* if set, it owns the kernels, expressions and declarations */
} ClxGraph;

/* In the key of a plan, an input is this or else the first input that its memory overlaps. */
#define CLX_SOURCE_HOST G_MAXUINT32

typedef enum
{
  CLX_PLAN_UNFUSED,
  CLX_PLAN_FUSED,
  CLX_PLAN_CHECKED, /* and unfused */
} ClxPlanMode;

static inline ClxPlanMode
clx_values_get_mode (const guint8 *values)
{
  return ((const guint32 *) values)[0];
}

static inline guint32
clx_values_get_source (const guint8 *values, guint input)
{
  return ((const guint32 *) values)[1 + input];
}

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

/* Gives the graph its empty lists, and frees them. */
void clx_graph_init (ClxGraph *self);
void clx_graph_clear (ClxGraph *self);
void clx_graph_add_variable (ClxGraph *self, ClxVariable variable);

/* An empty list for its member “kept”. */
GArray *clx_kept_new (void);

/* Returns @data, which then lasts as long as the graph. */
gpointer clx_graph_keep (ClxGraph *self, gpointer data, GDestroyNotify destroy);

/* Fills in where each scalar and size lies among the values of a run. */
void clx_graph_lay_out_values (ClxGraph *self);

/* Puts the stage's file and line in front of the message. Returns FALSE. */
gboolean clx_graph_locate (const ClxGraph *self, const ClxStage *stage, GError **error);

/* Puts the stage's place and name in front of the message. Returns FALSE. */
gboolean clx_graph_blame (const ClxGraph *self, const ClxStage *stage, GError **error);

/* Likewise for the declaration of @variable. */
gboolean clx_graph_blame_variable (const ClxGraph *self, const ClxVariable *variable,
                                   GError **error);

/* Adds a sentence about @stage to @warnings, which are the graph's or those of a plan's report,
 * unless it is there or they are many. It follows the stage's place and name, as an error does. It
 * should give no sizes, so that runs on other data repeat it word for word. */
void clx_graph_warn (const ClxGraph *self, GPtrArray *warnings, const ClxStage *stage,
                     const char *format, ...) G_GNUC_PRINTF (4, 5);

/* What the check of the order takes a stage to do with the memory of one operand. */
ClxUseFlags clx_stage_get_declared_use (const ClxStage *stage, const ClxOperand *operand);

/* CLX_NONE for an unknown name, with an error that suggests another. */
guint clx_graph_find_variable (const ClxGraph *self, const char *name, GError **error);

/* Likewise, for its position among the outputs. */
guint clx_graph_find_output (const ClxGraph *self, const char *name, GError **error);

/* Puts the stages, which come as they were added, in the order in which they run. Fails on a cycle,
 * and if contents that nothing can have written are read or are an output. */
gboolean clx_graph_sort_stages (ClxGraph *self, GError **error);
