#pragma once

#include "clexec/source/vectorise/clx-widen-private.h"

/* A value is uniform if it is the same in all lanes, and then keeps the user's text. A varying one
 * is held in one vector, lane after lane: four lanes of float4 are a float16. A varying pointer has
 * no such form, so it may only lead to accesses whose addresses are given.
 *
 * A kernel that keeps a loop takes all the items asked for, in several parts of one vector each.
 * Its varying expressions are repeated for each clx_part, and all parts share the uniform work.
 *
 * The copy is written again and again. Each pass may find that more variables vary, that more of
 * those are read, or that fewer lanes fit. The first pass that finds nothing new is right. */

#define CLX_MAX_WIDTH 16

/* The kernel, or a helper at one of its calls. */
typedef struct
{
  guint number;
  const ClxSymbol *function;
  const ClxExpansion *expansion; /* NULL if it takes no pointer, and the analysis passed it by */
  GHashTable *varying;           /* ClxSymbol */
  GHashTable *read;              /* those of them that are needed; the rest are never worked out */
  GHashTable *callees;           /* ClxNode → ClxWideFrame */
  gboolean result_varies;
  gboolean stays_scalar; /* it is called lane by lane */
} ClxWideFrame;

typedef struct
{
  const ClxWideningRequest *request;
  guint n_lanes;
  guint n_frames;
  gboolean may_have_parts;
  gboolean has_learnt;

  /* Of this pass. */
  gboolean is_refused;
  gboolean goes_backwards; /* through blocks, to follow a chain of reads in one pass */
  gboolean keeps_loop;
  gboolean needs_one_part; /* something uniform would happen once for each */
  guint n_wide_types;      /* that have been named */
  GPtrArray *copies;
  GPtrArray *texts; /* owns every string that the functions below return */

  /* Of the function that is being written. */
  ClxWideFrame *frame;
  guint depth; /* the heights of the helpers' bodies together; 0 in the kernel */
  ClxRewriter rewriter;
  GString *declarations;
  const char *part;        /* the subscript of its wide variables, or "" */
  gboolean is_repeated;    /* for each part */
  const char *mask;        /* the lanes that take the present branch; NULL for all */
  gboolean is_speculative; /* some lanes would not have come here, so nothing may fault */
  gboolean is_call_masked; /* that was so at its call, whose mask it does not have */
} ClxWidener;

/* clx-lanes.c: the text of wide values. Each @type is that of one lane. */

const char *clx_wide_format (ClxWidener *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *clx_wide_refuse (ClxWidener *self);
const char *clx_wide_name_type (ClxWidener *self, const ClxType *type);
const char *clx_wide_add_temporary (ClxWidener *self, const ClxType *type);

/* The object at @address, for all lanes. @effects come first, each followed by a comma. */
const char *clx_wide_reach (ClxWidener *self, const ClxLanesAddress *address, const char *effects,
                            const ClxType *type);

/* One lane of a variable. */
const char *clx_wide_get_lane (ClxWidener *self, const char *name, const ClxType *type, guint lane);

/* The components @picks of each lane, as many as @to has. */
const char *clx_wide_pick (ClxWidener *self, const char *value, const ClxType *from,
                           const guint *picks, const ClxType *to);

/* Assigns @value to the components @picks of each lane of @target, which it repeats. */
const char *clx_wide_put (ClxWidener *self, const char *target, const ClxType *whole,
                          const guint *picks, const char *value, const ClxType *part);

/* As C converts; the first from a uniform value. */
const char *clx_wide_broadcast (ClxWidener *self, const char *value, const ClxType *from,
                                const ClxType *to);
const char *clx_wide_convert (ClxWidener *self, const char *value, const ClxType *from,
                              const ClxType *to);

/* A mask has an int for each lane, 0 or −1. */
const char *clx_wide_test (ClxWidener *self, const char *value, const ClxType *type);
const char *clx_wide_select (ClxWidener *self, const char *mask, const char *yes, const char *no,
                             const ClxType *type);

/* clx-widen.c: statements and functions. */

const ClxNote *clx_wide_get_note (const ClxWidener *self, const ClxNode *node);
void clx_wide_learn (ClxWidener *self, GHashTable *set, const ClxSymbol *symbol);

/* 0 or 1 if guards decide the truth of @node, else −1. */
int clx_wide_decide (const ClxWidener *self, const ClxNode *node);
gboolean clx_wide_varies (const ClxWidener *self, const ClxNode *node);
gboolean clx_wide_has_effects (const ClxNode *node);
const char *clx_wide_print_uniform (ClxWidener *self, const ClxNode *node);

/* NULL if the helper has to be called lane by lane. */
const char *clx_wide_print_helper_call (ClxWidener *self, const ClxNode *call);

/* clx-widen-expression.c */

const char *clx_wide_print_as (ClxWidener *self, const ClxNode *node, const ClxType *type);
const char *clx_wide_print_binary (ClxWidener *self, const ClxNode *node);
const char *clx_wide_print_mask (ClxWidener *self, const ClxNode *node);

/* Whether it divides integers by what may be 0 or −1. */
gboolean clx_wide_may_trap (const ClxNode *node);

/* What is left of @node if its value is not used; each part is followed by a comma. */
const char *clx_wide_print_effects (ClxWidener *self, const ClxNode *node);

#define CLX_WIDE_INT clx_type_get_number (CLX_SCALAR_INT, 1)
