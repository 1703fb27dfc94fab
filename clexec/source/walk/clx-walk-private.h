#pragma once

#include "clexec/source/analyse/clx-model-private.h"
#include "clexec/source/analyse/clx-real-private.h"

/* The one pass over a kernel, which makes its table of accesses. It goes through the text once, as
 * an item would, with terms for values. Branches are merged, each loop is walked once for all of
 * its rounds, and helpers are expanded at each call. */

#define CLX_MAX_COMPONENTS 4

/* All zero stands for a value of which nothing is known, and that points into no parameter. */
typedef struct
{
  /* An integer's components; a pointer's offset in bytes; a ClxSampling. */
  const ClxTerm *terms[CLX_MAX_COMPONENTS];
  guint64 targets;   /* the parameters that a pointer or an image may stand for */
  gboolean is_mixed; /* it may also be something else */
  gboolean is_unset;
  const ClxReal *real;
} ClxValue;

/* An object that an expression names. */
typedef struct
{
  const ClxSymbol *variable;
  ClxValue value;          /* without either, the object's own; with a site, its address */
  const ClxNode *site;     /* that leads through a pointer to it, or to what it is a part of */
  const ClxNode *selector; /* the member that picks components of a vector, or NULL */
  gboolean is_part;        /* some other part */
} ClxPlace;

typedef struct
{
  ClxExpansion *expansion;
  guint64 path; /* a hash of the calls that lead here */
  ClxValue result;
  guint n_repeating; /* loops and switches around this place */

  /* After a goto or a label, nothing is known of how control got here but this. Else NULL. */
  const ClxTerm *before_jumps;
} ClxFrame;

typedef struct
{
  ClxKernelFacts *facts;
  ClxKernelModel *model;
  ClxTerms *terms;
  ClxFrame *frame;
  const ClxTerm *condition; /* an item gets here just when this holds */
  ClxLoop *loop;
  GPtrArray *exits; /* the conditions of the jumps that have left the blocks around this place */
  GHashTable *variables;
  GArray *trail;               /* their earlier values, for undoing a branch */
  GHashTable *written;         /* ClxAccessEntry, by index and written_if */
  GHashTable *pointers_before; /* what the last walk found pointer variables to hold */
  gboolean is_outdated;        /* one of those was taken as complete, and was not */
  ClxDependence leaked;        /* what has gone into values that are not followed */
  const ClxNode *outer_step;   /* of the loop that may stride over the grid */
  guint n_effects;
  guint n_visited;
  guint depth;
} ClxWalk;

typedef struct
{
  const ClxTerm *before, *truth, *after_first;
  guint trail_length, n_exits;
  GArray *first_changes;
} ClxBranch;

/* clx-walk-table.c */
GHashTable *clx_walk_new_write_set (void);
ClxAccessEntry *clx_walk_append_access (ClxWalk *self, ClxAccessEntry access);
ClxNote *clx_walk_note (ClxWalk *self, const ClxNode *node);
const ClxTerm *clx_walk_get_condition (ClxWalk *self);
void clx_walk_add_access (ClxWalk *self, const ClxValue *pointer, ClxAccessEntry access);
void clx_walk_hold (ClxWalk *self, guint64 targets, const ClxToken *where);
guint64 clx_walk_get_size (const ClxWalk *self, const ClxType *type);

/* @value goes where the walk does not follow it. Returns the unknown value. */
ClxValue clx_walk_lose (ClxWalk *self, ClxValue value);

/* The parameter, if @pointer can stand for only one and for nothing else; or -1. */
int clx_value_get_target (const ClxValue *pointer);

/* clx-walk-variables.c */
void clx_walk_init_variables (ClxWalk *self);
ClxValue clx_walk_get_variable (ClxWalk *self, const ClxSymbol *symbol);
void clx_walk_set_variable (ClxWalk *self, const ClxSymbol *symbol, ClxValue value);

/* Any value that the variable may ever have. */
ClxValue clx_walk_guess_variable (ClxWalk *self, const ClxSymbol *symbol);
guint clx_walk_count_components (const ClxType *type);
ClxValue clx_walk_fill_in (ClxWalk *self, ClxValue value, const ClxType *type);
ClxValue clx_walk_merge (ClxWalk *self, const ClxTerm *truth, ClxValue a, ClxValue b);
void clx_branch_open (ClxBranch *self, ClxWalk *walk, const ClxTerm *truth);
void clx_branch_switch (ClxBranch *self, ClxWalk *walk);
void clx_branch_close (ClxBranch *self, ClxWalk *walk);

/* clx-walk-expression.c. A caller must follow the value that it gets, or lose it. */
ClxValue clx_walk_value (ClxWalk *self, const ClxNode *node);
ClxValue clx_walk_value_as (ClxWalk *self, const ClxNode *node, const ClxType *type);
const ClxTerm *clx_walk_truth (ClxWalk *self, const ClxNode *node);

/* clx-walk-operator.c */
ClxValue clx_walk_convert (ClxWalk *self, ClxValue value, const ClxType *from, const ClxType *to);
ClxValue clx_walk_advance (ClxWalk *self, ClxValue pointer, const ClxTerm *count,
                           guint64 size_bytes);
ClxValue clx_walk_apply (ClxWalk *self, char op, ClxValue a, const ClxType *a_type, ClxValue b,
                         const ClxType *b_type, const ClxType *type);
const ClxType *clx_type_find_common_integer (const ClxType *a, const ClxType *b);
const ClxTerm *clx_walk_compare (ClxWalk *self, const char *op, const ClxTerm *a, const ClxTerm *b,
                                 const ClxIntegerType *type);
const ClxTerm *clx_walk_compare_pointers (ClxWalk *self, const ClxToken *op, ClxValue a,
                                          ClxValue b);
const ClxTerm *clx_walk_test_pointer (ClxWalk *self, ClxValue pointer, const ClxToken *where);

/* clx-walk-real.c. These give NULL where an operand is not followed. */
const ClxReal *clx_walk_get_real (ClxWalk *self, const ClxValue *value, const ClxType *type);
const ClxReal *clx_walk_read_real (ClxWalk *self, const ClxToken *literal);
const ClxReal *clx_walk_combine_reals (ClxWalk *self, const char *operation, const ClxReal *a,
                                       const ClxReal *b);

/* @integer @op @real, for one of <, <=, > and >=; or @real @op @integer if it @is_swapped. */
const ClxTerm *clx_walk_compare_with_real (ClxWalk *self, const char *op, const ClxTerm *integer,
                                           const ClxReal *real, gboolean is_swapped);

/* clx-walk-builtin.c */
ClxValue clx_walk_builtin (ClxWalk *self, const ClxNode *call, const ClxValue *arguments,
                           guint n_arguments);

/* clx-walk-statement.c */
void clx_walk_statement (ClxWalk *self, const ClxNode *node);
ClxValue clx_walk_function (ClxWalk *self, const ClxSymbol *function, const ClxValue *arguments,
                            guint64 path);
ClxValue clx_walk_expand (ClxWalk *self, const ClxNode *call);
