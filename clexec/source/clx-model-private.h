#pragma once

#include "clexec/source/clx-polynomial-private.h"

G_BEGIN_DECLS

/* How a kernel reaches memory through one pointer. */
typedef struct
{
  const ClxSymbol *symbol;
  GPtrArray *sites;    /* the p[i], *(p + i), vloadN() and vstoreN() nodes in the kernel's body */
  ClxPolynomial index; /* which they share, if it is the item's own element */
  guint vector_width;  /* the N of vloadN() and vstoreN(); 0 for subscripts */
  char *reason;        /* why it is not the item's own element, or NULL */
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
  const ClxUnit *unit;
  ClxParameter *const *parameters;
  const ClxSymbol *function;
  GPtrArray *declarations;   /* that it needs; NULL if it is not understood */
  char *obstacle;            /* why its body cannot be moved into another kernel, or NULL */
  ClxPointerModel *pointers; /* one for each parameter */
  GArray *guards;            /* ClxGuard */
  GArray *narrow;            /* ClxPolynomial: what must fit in 23 bits */
  gboolean asks_id[3];
  gboolean asks_size;
  const ClxToken *asks_dimensions; /* a call of get_work_dim(), or NULL */
};

/* The passes, in order. The first returns FALSE if it gives up. */
gboolean clx_find_effects (ClxKernelFacts *facts);
void clx_find_own_elements (ClxKernelFacts *facts);
void clx_find_guards (ClxKernelFacts *facts);

/* "text (file:line)" */
char *clx_format_reason (const ClxToken *where, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_END_DECLS
