#pragma once

/* What the declarations of two pictures say about their caps. */

#include "gst-clexec-picture.h"

/* The caps that @to can have while @from has @caps: empty if @from cannot have those. Sizes may
 * depend on the scalar inputs in @scalars. One that cannot be worked out is left open. */
GstCaps *gst_clexec_caps_transform (const GstCaps *caps, const GstClexecPicture *from,
                                    const GstClexecPicture *to, GHashTable *scalars);

/* The same for a filter that has no pipeline yet. */
GstCaps *gst_clexec_caps_widen (const GstCaps *caps);
