#pragma once

#include "clexec/base/clx-error.h"

#define CLX_MAX_EXPRESSION_BYTES 1024
#define CLX_MAX_EXPRESSION_DEPTH 32

/* An integer expression over names, with + - * / % and parentheses: "(n + 255) / 256". It is
 * worked out in 64 bits and divides as C does. It never changes, and threads may share it. */
typedef struct _ClxExpression ClxExpression;

/* Gives the value of a name, or sets an error. */
typedef gboolean (*ClxLookupFunc) (const char *name, gint64 *value, gconstpointer data,
                                   GError **error);

/* Letters, digits and underscores, not starting with a digit. Accented letters count. */
gboolean clx_is_name (const char *text);

/* Empty, or white space alone. */
gboolean clx_is_blank (const char *text);

ClxExpression *clx_expression_parse (const char *text, GError **error);

/* Expressions between commas, as an array that owns them. Blank text gives an empty one. */
GPtrArray *clx_expression_parse_list (const char *text, GError **error);
void clx_expression_free (ClxExpression *self);

const char *clx_expression_get_text (const ClxExpression *self);

/* The name, if that is all there is to the expression; else NULL. */
const char *clx_expression_get_lone_name (const ClxExpression *self);

/* Every use of a name, ending in NULL. */
const char *const *clx_expression_get_names (const ClxExpression *self);

/* Fails on overflow and on division by zero. @lookup may be NULL if no name is used. */
gboolean clx_expression_evaluate (const ClxExpression *self, ClxLookupFunc lookup,
                                  gconstpointer data, gint64 *value, GError **error);

/* Also fails on a negative result. */
gboolean clx_expression_evaluate_size (const ClxExpression *self, ClxLookupFunc lookup,
                                       gconstpointer data, gsize *size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxExpression, clx_expression_free)
