#pragma once

#include "clexec/source/generate/clx-emitter-private.h"
#include "clexec/source/tile/clx-tiling-private.h"

ClxFused *clx_generate_tiled (const ClxTiling *tiling);
