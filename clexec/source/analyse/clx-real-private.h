#pragma once

#include "clexec/source/analyse/clx-term-private.h"

/* A floating-point value that is the same for all items, such as a radius. It is followed only so
 * far as to bound the integers that are made from it or compared with it. */

typedef enum
{
  CLX_REAL_CONSTANT,
  CLX_REAL_ARGUMENT,
  CLX_REAL_INTEGER,
  CLX_REAL_ADD,
  CLX_REAL_SUBTRACT,
  CLX_REAL_MULTIPLY,
  CLX_REAL_DIVIDE,
  CLX_REAL_MIN,
  CLX_REAL_MAX,
  CLX_REAL_FLOOR,
  CLX_REAL_CEIL,
  CLX_REAL_TRUNC,
  CLX_REAL_ROUND,
  CLX_REAL_RINT,
} ClxRealKind;

typedef struct _ClxReal ClxReal;

struct _ClxReal
{
  ClxRealKind kind;
  const ClxReal *a, *b;
  double constant;
  const ClxTerm *term; /* the integer, or an ARGUMENT that holds the bits of a double */
  guint64 parameters;
  guint size;
};

/* NULL if an operand that it needs is, or if it grows too large. */
const ClxReal *clx_real_new (ClxTerms *terms, ClxReal real);

/* The integer that @real is rounded to by FLOOR, CEIL or TRUNC. */
const ClxTerm *clx_real_to_term (ClxTerms *terms, const ClxReal *real, ClxRealKind rounding);

typedef ClxInterval (*ClxTermFunc) (gpointer data, const ClxTerm *term);

/* Holds the value however a device rounds or contracts. @real must be whole. */
ClxInterval clx_real_evaluate (const ClxReal *real, const ClxAmount *amounts, ClxTermFunc evaluate,
                               gpointer data);

static inline gboolean
clx_type_is_real (const ClxType *type)
{
  return clx_type_is_float (type) && type->element.width == 1 &&
         type->element.scalar != CLX_SCALAR_HALF;
}
