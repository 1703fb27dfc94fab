#pragma once

#include "clexec/base/clx-number-private.h"

#define CLX_MAX_EXPRESSION_BYTES 1024
#define CLX_MAX_EXPRESSION_DEPTH 32

/* An expression over names, with + - * / % << >>, min (), max () and parentheses, as in C:
 * "(n + 255) / 256". Integers are worked out in 64 bits, and reals as doubles. It never changes,
 * and threads may share it. */
typedef struct _ClxExpression ClxExpression;

/* Gives the value of a name, or sets an error. */
typedef gboolean (*ClxLookupFunc) (const char *name, gint64 *value, gconstpointer data,
                                   GError **error);
typedef gboolean (*ClxNumberLookupFunc) (const char *name, ClxNumber *value, gconstpointer data,
                                         GError **error);

/* Letters, digits and underscores, not starting with a digit. Accented letters count. */
gboolean clx_is_name (const char *text);

/* Empty, or white space alone. */
gboolean clx_is_blank (const char *text);

/* Only the second takes decimals. */
ClxExpression *clx_expression_parse (const char *text, GError **error);
ClxExpression *clx_expression_parse_argument (const char *text, GError **error);

/* @name may be any text. */
ClxExpression *clx_expression_new_name (const char *name);
ClxExpression *clx_expression_new_number (ClxNumber number);

/* Before it is shared: makes it convert its result, and fail if that does not fit. */
void clx_expression_convert (ClxExpression *self, ClxScalar scalar);

/* A copy, in which each name is replaced by the expression that @table has for it. */
ClxExpression *clx_expression_substitute (const ClxExpression *self, GHashTable *table,
                                          GError **error);
GPtrArray *clx_expression_substitute_list (const GPtrArray *list, GHashTable *table,
                                           GError **error);

/* Expressions between commas, as an array that owns them. Blank text gives an empty one. */
GPtrArray *clx_expression_parse_list (const char *text, GError **error);
void clx_expression_free (ClxExpression *self);

const char *clx_expression_get_text (const ClxExpression *self);

/* The name, if that is all there is to the expression; else NULL. */
const char *clx_expression_get_lone_name (const ClxExpression *self);

/* Every use of a name, ending in NULL. */
const char *const *clx_expression_get_names (const ClxExpression *self);

typedef struct
{
  gboolean is_real;
  gboolean divides_integers;
} ClxExpressionType;

/* Looks only at the kinds of number that @lookup gives. Fails if % or a shift gets a real. */
gboolean clx_expression_get_type (const ClxExpression *self, ClxNumberLookupFunc lookup,
                                  gconstpointer data, ClxExpressionType *type, GError **error);

/* Integers fail on overflow and on division by zero. @lookup may be NULL if no name is used. */
gboolean clx_expression_evaluate_number (const ClxExpression *self, ClxNumberLookupFunc lookup,
                                         gconstpointer data, ClxNumber *value, GError **error);

/* For one of integers. */
gboolean clx_expression_evaluate (const ClxExpression *self, ClxLookupFunc lookup,
                                  gconstpointer data, gint64 *value, GError **error);

/* Also fails on a negative result. */
gboolean clx_expression_evaluate_size (const ClxExpression *self, ClxLookupFunc lookup,
                                       gconstpointer data, gsize *size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxExpression, clx_expression_free)
