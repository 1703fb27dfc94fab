#pragma once

#include "clexec/source/tile/clx-block-private.h"

/* Of a kernel without tiles. */
ClxFusionCost clx_layout_estimate (const ClxLayout *layout);

/* Of one with tiles, or with @block if that is not NULL. */
ClxFusionCost clx_tiling_estimate (const ClxTiling *tiling, const ClxBlock *block);
