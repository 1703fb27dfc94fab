#pragma once

#include "clexec/source/clx-lexer-private.h"

G_BEGIN_DECLS

/* Evaluates the condition of an #if, in which only numbers and operators are left. FALSE if it is
 * malformed or its value is not certain. */
gboolean clx_condition_evaluate (const ClxToken *tokens, gboolean *holds);

/* From 1 for || to 10 for *; 0 if @token is not such an operator. */
guint clx_token_get_precedence (const ClxToken *token);

G_END_DECLS
