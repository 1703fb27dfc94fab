#include "clexec/base/clx-error.h"

/**
 * clx_error_quark:
 *
 * Gets the domain of [error@Error].
 *
 * Returns: the domain
 */
G_DEFINE_QUARK (clx_error_quark, clx_error)
