#pragma once

/* Files hold arrays of scalars; pipelines declare scalars or vectors, perhaps of another type. */

#include "clexec/base/clx-number-private.h"
#include "clexec/base/clx-shape-private.h"

#include <clexec/clexec.h>

ClxElementType cli_port_get_element_type (ClxPort *port);
ClxShape cli_array_get_shape (ClxArray *array);

/* A zeroed array, and in @data the place to fill it. */
ClxArray *cli_array_allocate (const ClxShape *shape, guint8 **data, GError **error);

/* The same numbers as another scalar type; an error if one of them would change, other than by
 * rounding from one type of floats to another, which sets @rounded. */
ClxArray *cli_convert_scalars (ClxArray *array, ClxScalar scalar, gboolean *rounded,
                               GError **error);

/* From float[n, 3] to float3[n] with its padding, and back. Other arrays pass unchanged. */
ClxArray *cli_pack_vectors (ClxArray *array, guint width, GError **error);
ClxArray *cli_unpack_vectors (ClxArray *array, GError **error);
