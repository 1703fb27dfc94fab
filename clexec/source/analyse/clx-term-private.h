#pragma once

#include "clexec/source/parse/clx-syntax-private.h"

/* Integers in a kernel, as symbolic terms. Sums and products are those of mathematics, and a WRAP
 * stands wherever C would cut a value to its type. Equal terms are one object. */

/* An end of an interval that is at or beyond this is open. */
#define CLX_ENDLESS (G_GINT64_CONSTANT (1) << 61)

typedef struct
{
  gint64 low;
  gint64 high;
} ClxInterval;

#define CLX_EVERYTHING ((ClxInterval){ -CLX_ENDLESS, CLX_ENDLESS })

typedef struct
{
  guint least_bits; /* these differ where the device decides */
  guint most_bits;
  ClxInterval kept; /* the values that it holds on every device */
  ClxInterval possible;
} ClxIntegerType;

typedef enum
{
  CLX_TERM_CONSTANT,
  CLX_TERM_UNKNOWN,  /* data, or anything else that is not followed */
  CLX_TERM_ARGUMENT, /* number @value % 4 of the ClxAmount of parameter @value / 4 */

  CLX_TERM_ROUNDED, /* the whole number that ClxReal number @value is */

  /* Along axis @value. */
  CLX_TERM_ID,
  CLX_TERM_SIZE,
  CLX_TERM_OFFSET,
  CLX_TERM_LOCAL_ID,
  CLX_TERM_LOCAL_SIZE,
  CLX_TERM_GROUP_ID,
  CLX_TERM_N_GROUPS,

  CLX_TERM_ROUND,   /* of loop number @value, from 0 */
  CLX_TERM_CARRIED, /* a variable at the start of a round: @a, or unknown without that */

  CLX_TERM_WRAP,
  CLX_TERM_ADD,
  CLX_TERM_SUBTRACT,
  CLX_TERM_MULTIPLY,
  CLX_TERM_DIVIDE,
  CLX_TERM_REMAINDER,
  CLX_TERM_SHIFT_RIGHT,
  CLX_TERM_MASK,
  CLX_TERM_MIN,
  CLX_TERM_MAX,
  CLX_TERM_CHOICE, /* @a if the truth @c holds, else @b */

  /* Truths are 0 or 1. */
  CLX_TERM_LESS,
  CLX_TERM_EQUAL,
  CLX_TERM_NOT,
  CLX_TERM_AND,
} ClxTermKind;

typedef enum
{
  CLX_DEPENDS_ON_ID = 1 << 0,
  CLX_DEPENDS_ON_SIZE = 1 << 1,
  CLX_DEPENDS_ON_GROUPS = 1 << 2,
  CLX_DEPENDS_ON_ROUND = 1 << 3,
  CLX_DEPENDS_ON_DATA = 1 << 4,
  CLX_DEPENDS_ON_JUMPS = 1 << 5, /* some of that is only control that the walk does not follow */
} ClxDependence;

typedef struct _ClxTerm ClxTerm;

struct _ClxTerm
{
  ClxTermKind kind;
  const ClxTerm *a, *b, *c;
  const ClxIntegerType *type; /* of a WRAP, an UNKNOWN, an ARGUMENT or a CARRIED; or NULL */
  gint64 value;

  guint number;      /* in order of making */
  guint height;      /* bounded, so that walks may recurse */
  ClxInterval range; /* in any launch of fewer than 2³¹ items along each axis */

  /* Only after clx_terms_finish() do these see through a CARRIED. */
  ClxDependence dependence;
  guint64 parameters;
  gboolean is_linear; /* in the ids, with factors that are the same for all items */
};

typedef struct
{
  GPtrArray *all;
  GPtrArray *reals;
  GHashTable *interned;
} ClxTerms;

void clx_terms_init (ClxTerms *self);
void clx_terms_clear (ClxTerms *self);
void clx_terms_finish (ClxTerms *self);

/* Of one component of @type; NULL if that is no integer. */
const ClxIntegerType *clx_integer_type_get (const ClxType *type);

/* What mad24() and mul24() take their factors as. */
const ClxIntegerType *clx_integer_type_get_narrow (gboolean is_signed);

const ClxTerm *clx_term_constant (ClxTerms *self, gint64 value);
const ClxTerm *clx_term_leaf (ClxTerms *self, ClxTermKind kind, gint64 value,
                              const ClxIntegerType *type);

const ClxTerm *clx_term_rounded (ClxTerms *self, guint real, guint64 parameters, guint height);

/* Each of these is new. @type may be NULL. */
const ClxTerm *clx_term_unknown (ClxTerms *self, const ClxIntegerType *type);
const ClxTerm *clx_term_unknown_truth (ClxTerms *self);
const ClxTerm *clx_term_unknown_path (ClxTerms *self); /* a truth that stands for jumps */
ClxTerm *clx_term_carried (ClxTerms *self, const ClxIntegerType *type, const ClxTerm *start);

/* If a round adds the same to @carried each time, to give @end, makes it @start + step × @round and
 * returns the step. Terms from number @first_inside on were made in the loop. */
const ClxTerm *clx_term_resolve (ClxTerms *self, ClxTerm *carried, const ClxTerm *start,
                                 const ClxTerm *end, const ClxTerm *round, guint first_inside);

const ClxTerm *clx_term_convert (ClxTerms *self, const ClxTerm *term, const ClxIntegerType *type);

/* C's binary operation in @type, or that of mathematics if it is NULL. */
const ClxTerm *clx_term_combine (ClxTerms *self, ClxTermKind kind, const ClxTerm *a,
                                 const ClxTerm *b, const ClxIntegerType *type);

const ClxTerm *clx_term_choose (ClxTerms *self, const ClxTerm *truth, const ClxTerm *a,
                                const ClxTerm *b);
const ClxTerm *clx_term_truth (ClxTerms *self, const ClxTerm *term);
const ClxTerm *clx_term_not (ClxTerms *self, const ClxTerm *truth);
const ClxTerm *clx_term_and (ClxTerms *self, const ClxTerm *a, const ClxTerm *b);

static inline gboolean
clx_term_is (const ClxTerm *term, gint64 constant)
{
  return term->kind == CLX_TERM_CONSTANT && term->value == constant;
}

/* Whether it is the same for all items and rounds of a launch. */
static inline gboolean
clx_term_is_uniform (const ClxTerm *term)
{
  return (term->dependence & ~CLX_DEPENDS_ON_SIZE) == 0;
}

/* Without the conversions that keep every index. */
static inline const ClxTerm *
clx_term_unwrap (const ClxTerm *term)
{
  while (term->kind == CLX_TERM_WRAP && term->type->least_bits >= 32)
    term = term->a;

  return term;
}

/* @b is positive. */
static inline gint64
clx_divide_down (gint64 a, gint64 b)
{
  return a / b - (a % b < 0);
}

static inline gboolean
clx_interval_is_closed (ClxInterval self)
{
  return self.low > -CLX_ENDLESS && self.high < CLX_ENDLESS;
}

static inline gboolean
clx_interval_is_point (ClxInterval self)
{
  return self.low == self.high && clx_interval_is_closed (self);
}

static inline gboolean
clx_interval_holds (ClxInterval self, ClxInterval part)
{
  return clx_interval_is_closed (part) && part.low >= self.low && part.high <= self.high;
}

static inline ClxInterval
clx_interval_join (ClxInterval a, ClxInterval b)
{
  return (ClxInterval){ MIN (a.low, b.low), MAX (a.high, b.high) };
}

/* Empty if its low end is above its high end. */
static inline ClxInterval
clx_interval_meet (ClxInterval a, ClxInterval b)
{
  return (ClxInterval){ MAX (a.low, b.low), MIN (a.high, b.high) };
}

/* All that @kind, from ADD to AND but for CHOICE, can give for operands within @a and @b. */
ClxInterval clx_interval_apply (ClxTermKind kind, ClxInterval a, ClxInterval b);
