#pragma once

#define CLX_INSIDE

#include <clexec/base/clx-array.h>
#include <clexec/base/clx-bytes.h>
#include <clexec/base/clx-error.h>
#include <clexec/base/clx-library-version.h>
#include <clexec/base/clx-values.h>
#include <clexec/base/clx-vector.h>
#include <clexec/clx-enum-types.h>
#include <clexec/clx-features.h>
#include <clexec/clx-version.h>
#include <clexec/engine/clx-execution-engine.h>
#include <clexec/pipeline/describe/clx-pipeline-builder.h>
#include <clexec/pipeline/stream/clx-stream.h>
#include <clexec/runtime/memory/clx-buffer.h>
#include <clexec/runtime/memory/clx-image.h>
#include <clexec/runtime/memory/clx-pinned-array.h>
#include <clexec/runtime/memory/clx-sampler.h>
#include <clexec/runtime/program/clx-program.h>

#if CLX_HAS_PREVIEW
#include <clexec/pipeline/preview/clx-preview.h>
#endif

#undef CLX_INSIDE
