#pragma once

#include "clexec/cli/codec/codec.h"

/* Loads the module for pictures on the first call, which takes a tenth of a second. */
const Codec *cli_codec_get (GError **error);
