#pragma once

#include "clexec/source/parse/clx-syntax-private.h"

/* An index as a sum of products. There is no subtraction, so no part of it exceeds the whole: if
 * the whole fits in 31 bits, it is the same in int, uint and size_t. */

#define CLX_MAX_TERMS 8
#define CLX_MAX_FACTORS 4

enum
{
  CLX_FACTOR_ID = 0,        /* get_global_id (0 to 2) */
  CLX_FACTOR_SIZE = 3,      /* get_global_size (0 to 2) */
  CLX_FACTOR_PARAMETER = 6, /* and on, by position */
  CLX_N_FACTORS = CLX_FACTOR_PARAMETER + CLX_MAX_ANALYSED_PARAMETERS,
};

typedef struct
{
  guint32 coefficient;
  guint32 n_factors;
  guint8 factors[CLX_MAX_FACTORS]; /* sorted */
} ClxTerm;

/* Terms are sorted and the rest is zero, so equal polynomials have equal bytes. */
typedef struct
{
  guint n_terms;
  ClxTerm terms[CLX_MAX_TERMS];
} ClxPolynomial;

/* Reads the expression @node in @kernel, through variables that are set once and helpers that only
 * return a value. Such an expression has no side effects. The operands of mad24() and mul24(),
 * which must fit in fewer bits, are appended to @narrow. */
gboolean clx_polynomial_from_node (const ClxNode *node, const ClxSymbol *kernel, GArray *narrow,
                                   ClxPolynomial *result);

gboolean clx_polynomial_equal (const ClxPolynomial *a, const ClxPolynomial *b);
gboolean clx_polynomial_has_factor (const ClxPolynomial *self, guint factor);

/* The dimension if it is just an id, else -1. */
int clx_polynomial_get_id (const ClxPolynomial *self);

/* Whether it is x + y × a + z × b, where a and b are the same for all items. */
gboolean clx_polynomial_is_own_index (const ClxPolynomial *self);

/* Saturates at G_MAXUINT32, which also stands for an unknown factor. */
guint32 clx_polynomial_evaluate (const ClxPolynomial *self, const guint32 factors[CLX_N_FACTORS]);
