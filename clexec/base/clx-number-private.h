#pragma once

#include "clexec/base/clx-element-type-private.h"

/* A number as the caller gave it, before it meets a type of OpenCL C. */
typedef struct
{
  enum
  {
    CLX_NUMBER_SIGNED,
    CLX_NUMBER_UNSIGNED,
    CLX_NUMBER_REAL,
  } kind;
  union
  {
    gint64 i;
    guint64 u;
    double d;
  };
} ClxNumber;

/* FALSE if @value holds no number. Booleans and enums count as integers. */
gboolean clx_number_from_value (const GValue *value, ClxNumber *number);
char *clx_number_to_string (ClxNumber number);

/* Writes @number as a @scalar, unless that would lose more than a float's rounding. */
gboolean clx_number_store (ClxNumber number, ClxScalar scalar, gpointer bytes, GError **error);

/* The inverse of clx_number_store(). */
ClxNumber clx_number_load (ClxScalar scalar, gconstpointer bytes);

/* Writes one element of @type, padding included, from a number (for every component) or a
 * ClxVector. Error messages are clauses to follow "but": "2.5 is not a whole number". */
gboolean clx_value_store (const GValue *value, ClxElementType type, gpointer bytes, GError **error);

/* Whether @value is a NULL object, box or pointer, or is unset. */
gboolean clx_value_is_null (const GValue *value);

/* "the number 2.5", "a ClxArray": what @value is, for a message. */
char *clx_value_describe (const GValue *value);

static inline guint64
clx_divide_up (guint64 count, guint64 divisor)
{
  return count / divisor + (count % divisor != 0);
}
