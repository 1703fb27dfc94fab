#pragma once

#include "clexec/source/analyse/clx-term-private.h"

/* The table of accesses of one kernel, which is all that the optimiser knows of it. */

typedef struct _ClxLoop ClxLoop;

struct _ClxLoop
{
  guint number;
  guint depth; /* 0 for one that is in no other, in its function or a caller */
  const ClxLoop *outer;
  const ClxTerm *condition; /* no round starts without it */
  const ClxNode *node;
};

typedef enum
{
  CLX_SITE_NONE,   /* it is made where the kernel's text does not show it */
  CLX_SITE_OBJECT, /* p[i], *p, or the left of p->m */
  CLX_SITE_CALL,   /* of a built-in function, such as vload4() or sincos(), with the pointer last */
  CLX_SITE_IMAGE,  /* a call of read_image*() or write_image*() */
} ClxSiteKind;

#define CLX_ALL_COMPONENTS G_MAXUINT

/* One place where a kernel reaches a buffer or an image, by one chain of calls. */
typedef struct
{
  guint parameter;
  gboolean reads;
  gboolean writes;
  const ClxTerm *index[3];  /* in bytes, on one axis; or a pixel's coordinates */
  guint64 size_bytes;       /* 1 for a pixel; 0 if it is not known */
  guint components;         /* of a vector, as bits; 0 for an unknown part of the object */
  const ClxTerm *sampler;   /* a ClxSampling */
  const ClxTerm *condition; /* it is made just when this holds */
  const ClxLoop *loop;      /* the innermost around it, or NULL */

  /* With the earlier writes to this same index, the condition under which it has been written. */
  const ClxTerm *written_if;
  gboolean reads_own_write;

  ClxSiteKind site;
  const ClxNode *node;
  const ClxType *type; /* of the object, or what a call's pointer points to */
  guint number;        /* in the table */
} ClxAccessEntry;

/* Those on which its index depends, also through the lengths of loops. */
guint64 clx_access_get_parameters (const ClxAccessEntry *access);

/* The size of its type. */
static inline guint64
clx_access_get_type_size (const ClxAccessEntry *access)
{
  return access->site == CLX_SITE_CALL && access->type->kind == CLX_KIND_NUMBER
             ? clx_element_type_get_size (access->type->element)
             : access->size_bytes;
}

/* The kernel, or a helper at one of its calls. */
typedef struct
{
  guint number;
  const ClxSymbol *function;
  GHashTable *notes;    /* ClxNode → ClxNote */
  GHashTable *pointers; /* ClxSymbol → ClxPointerVariable */
} ClxExpansion;

/* What a rewriter has to know of a node. */
typedef struct
{
  guint64 targets; /* the parameters that its value points into */
  const ClxAccessEntry *access;
  const ClxExpansion *callee;
  const ClxLoop *loop;
  const ClxTerm *guard;      /* it compares integers, to this effect, and does nothing else */
  const ClxLoop *guard_loop; /* around that */
} ClxNote;

typedef struct
{
  guint64 targets;    /* the parameters that it ever points into */
  gboolean is_mixed;  /* it may also be null, or point elsewhere */
  gboolean is_needed; /* the above were taken as complete */
} ClxPointerVariable;

typedef struct
{
  const ClxSymbol *symbol;
  GPtrArray *accesses;  /* ClxAccessEntry, in the order of the table */
  gboolean is_tested;   /* for null */
  gboolean is_lost;     /* its address went where the table cannot follow */
  const ClxToken *held; /* the first use that needs its true address, or NULL */
} ClxPointerModel;

struct _ClxKernelModel
{
  const ClxTranslationUnit *unit;
  ClxParameter *const *parameters;
  guint n_parameters;
  const ClxSymbol *function;
  GPtrArray *declarations; /* that it needs; NULL if it is not understood */
  char *obstacle;          /* why its body cannot be moved into another kernel, or NULL */

  /* The table. Its parts are NULL if the kernel is not understood. */
  ClxTerms terms;
  const ClxTerm *always;
  GPtrArray *accesses;       /* ClxAccessEntry, in the order in which an item makes them */
  GPtrArray *loops;          /* ClxLoop */
  GPtrArray *expansions;     /* ClxExpansion, callers first */
  ClxPointerModel *pointers; /* one for each parameter */

  /* “for (i = id; i < bound; i += size)” holds all that it does, and its rounds share nothing. So
   * one item for each round gives the same. NULL for other kernels. */
  const ClxLoop *grid_loop;
  const ClxTerm *grid_bound;

  guint n_dims; /* up to the highest whose id it asks for */
  gboolean asks_size;
  guint64 measured_images;         /* the parameters whose sizes it asks for */
  gboolean helpers_ask;            /* for ids or sizes */
  const ClxToken *asks_dimensions; /* a call of get_work_dim(), or NULL */
  const ClxToken *asks_groups;     /* where the local size can change the result, or NULL */
};

/* Helpers are expanded until this many nodes have been visited. Pointers that go to any further
 * call are lost. */
#define CLX_MAX_VISITED_NODES 100000

/* Fills in the table, and which parameters are read and written. */
void clx_list_accesses (ClxKernelFacts *facts);
void clx_model_clear_table (ClxKernelModel *model);

ClxPrivateSize clx_find_private_size (const ClxTranslationUnit *unit, const char *kernel_name);

/* Fills in the facts on own elements and layout, and why the kernel is not element-wise. */
void clx_classify_kernel (ClxKernelFacts *facts);

/* Why the kernel's body cannot run within another kernel, or NULL. */
char *clx_model_explain_obstacle (const ClxKernelModel *model, gboolean has_local_size);
char *clx_model_explain_held (const ClxKernelModel *model, guint parameter);

#define CLX_GROUP_QUERIES " get_local_id get_local_size get_group_id get_num_groups "

/* Which size a query of an image asks for: an axis, this, or -1 for none. */
#define CLX_ALL_AXES 3
int clx_image_query_get_axis (const ClxNode *call);

/* Whether the parameter points to @type, which is a struct, a union or an enum. */
static inline gboolean
clx_model_points_to (const ClxKernelModel *model, guint parameter, const ClxType *type)
{
  const ClxType *target = model->pointers[parameter].symbol->type->target;

  return target != NULL && (type->kind == CLX_KIND_RECORD ? target->record == type->record
                                                          : type->is_enum && target->is_enum);
}

/* A const pointer can be cast to a plain one; everything else that forbids writing holds. */
static inline gboolean
clx_parameter_can_be_written (const ClxParameter *parameter)
{
  if (parameter->kind == CLX_PARAMETER_KIND_BUFFER)
    return !parameter->is_constant;

  return parameter->kind == CLX_PARAMETER_KIND_LOCAL || parameter->access != CLX_ACCESS_READ;
}

static inline const ClxNote *
clx_expansion_find_note (const ClxExpansion *self, const ClxNode *node)
{
  return g_hash_table_lookup (self->notes, node);
}

/* "text (file:line)" */
char *clx_format_reason (const ClxToken *where, const char *format, ...) G_GNUC_PRINTF (2, 3);
