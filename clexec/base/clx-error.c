#include "clexec/base/clx-error.h"

/**
 * clx_error_quark:
 *
 * Gets the domain of [error@Error].
 *
 * Returns: the domain
 */
/* clang-format off */
G_DEFINE_QUARK (clx-error-quark, clx_error)
/* clang-format on */
