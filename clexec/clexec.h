#pragma once

#include <clexec/base/clx-array.h>
#include <clexec/base/clx-bytes.h>
#include <clexec/base/clx-error.h>
#include <clexec/base/clx-vector.h>
#include <clexec/clx-enum-types.h>
