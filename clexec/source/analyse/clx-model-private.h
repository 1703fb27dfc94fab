#pragma once

#include "clexec/source/analyse/clx-polynomial-private.h"

/* How a kernel reaches memory through one pointer. */
typedef struct
{
  const ClxSymbol *symbol;
  GPtrArray *sites;    /* the p[i], *(p + i), vloadN() and vstoreN() nodes in the kernel's body */
  GPtrArray *tests;    /* the nodes that ask only whether it is null */
  ClxPolynomial index; /* which the sites share, if it is the item's own element */
  GArray *narrow;      /* ClxPolynomial: what must fit in 23 bits for that */
  guint vector_width;  /* the N of vloadN() and vstoreN(); 0 for subscripts */
  gboolean is_always_reached; /* by every item within the guards, at that index */
  char *reason;               /* why it is not the item's own element, or NULL */
} ClxPointerModel;

/* A comparison that keeps items whose id is @bound or more from doing anything. */
typedef struct
{
  const ClxNode *comparison;
  gboolean holds_inside;
  guint dimension;
  ClxPolynomial bound;
} ClxGuard;

struct _ClxKernelModel
{
  const ClxTranslationUnit *unit;
  ClxParameter *const *parameters;
  const ClxSymbol *function;
  GPtrArray *declarations;   /* that it needs; NULL if it is not understood */
  char *obstacle;            /* why its body cannot be moved into another kernel, or NULL */
  ClxPointerModel *pointers; /* one for each parameter */
  GArray *guards;            /* ClxGuard */
  GArray *narrow;            /* ClxPolynomial: what must fit in 23 bits */
  gboolean reaches_any;      /* some pointer is always reached */
  gboolean asks_id[3];
  gboolean asks_size;
  const ClxToken *asks_dimensions; /* a call of get_work_dim(), or NULL */
};

ClxPrivateSize clx_find_private_size (const ClxTranslationUnit *unit, const char *kernel_name);

/* The passes, in order. The first returns FALSE if it gives up. */
gboolean clx_find_effects (ClxKernelFacts *facts);
void clx_find_own_elements (ClxKernelFacts *facts);
void clx_find_guards (ClxKernelFacts *facts);

/* Whether the operands of mad24() and mul24() fit, so that its polynomials hold for @factors. */
gboolean clx_model_is_exact (const ClxKernelModel *model, const guint32 factors[CLX_N_FACTORS]);

/* Lowers each of @ends, the ids after the last, to what the guards let through. Returns whether all
 * of them are known. */
gboolean clx_model_apply_guards (const ClxKernelModel *model, const guint32 factors[CLX_N_FACTORS],
                                 guint64 ends[3]);

/* "text (file:line)" */
char *clx_format_reason (const ClxToken *where, const char *format, ...) G_GNUC_PRINTF (2, 3);
