#include "clexec/base/clx-library-version.h"

#include "clexec/clx-version.h"

/**
 * clx_get_major_version:
 *
 * Gets the first number of the version of the running library. [const@MAJOR_VERSION] is that of
 * the headers.
 *
 * Returns: the number
 *
 * Since: 1.1
 */
guint
clx_get_major_version (void)
{
  return CLX_MAJOR_VERSION;
}

/**
 * clx_get_minor_version:
 *
 * Gets the second number of the version of the running library. [const@MINOR_VERSION] is that of
 * the headers.
 *
 * Returns: the number
 *
 * Since: 1.1
 */
guint
clx_get_minor_version (void)
{
  return CLX_MINOR_VERSION;
}

/**
 * clx_get_micro_version:
 *
 * Gets the third number of the version of the running library. [const@MICRO_VERSION] is that of
 * the headers.
 *
 * Returns: the number
 *
 * Since: 1.1
 */
guint
clx_get_micro_version (void)
{
  return CLX_MICRO_VERSION;
}

/**
 * clx_check_version:
 * @required_major: the first number of a version
 * @required_minor: its second number
 * @required_micro: its third number
 *
 * Checks that the running library can stand in for a version: it has the same first number, and is
 * no older.
 *
 * Returns: (nullable): %NULL if it can, or else a sentence that says why not
 *
 * Since: 1.1
 */
const char *
clx_check_version (guint required_major, guint required_minor, guint required_micro)
{
  if (required_major < CLX_MAJOR_VERSION)
    return "This clexec is too new: its major version differs";
  if (required_major > CLX_MAJOR_VERSION || required_minor > CLX_MINOR_VERSION ||
      (required_minor == CLX_MINOR_VERSION && required_micro > CLX_MICRO_VERSION))
    return "This clexec is too old";

  return NULL;
}
