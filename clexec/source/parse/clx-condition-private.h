#pragma once

#include "clexec/source/parse/clx-lexer-private.h"

/* Evaluates an expression of integers and operators. FALSE if it is malformed or its value is not
 * certain. Compilers compute an #if in 64 bits or in 128, so nothing is certain that wraps. */
gboolean clx_integer_evaluate (const ClxToken *tokens, gint64 *result);

/* Applies a binary operator to signed numbers. FALSE if the result is undefined or does not fit. */
gboolean clx_integer_apply (const char *op, gint64 a, gint64 b, gint64 *result);

/* From 1 for || to 10 for *; 0 if @token is not such an operator. */
guint clx_token_get_precedence (const ClxToken *token);
