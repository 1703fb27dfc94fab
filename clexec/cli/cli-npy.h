#pragma once

/* NumPy's .npy format, versions 1 to 3. */

#include "clexec/base/clx-array.h"

gboolean cli_npy_has_magic (GBytes *contents);

/* An array of scalars in C order and the host's byte order. A complex number becomes an axis of
 * two. Shares @contents where it can. */
ClxArray *cli_npy_decode (GBytes *contents, GError **error);

/* What comes before the bytes of @array in its file. It must hold scalars, not vectors. */
GBytes *cli_npy_encode_header (ClxArray *array);
