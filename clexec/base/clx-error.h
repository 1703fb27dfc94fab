#pragma once

#include <clexec/base/clx-macros.h>

G_BEGIN_DECLS

/**
 * CLX_ERROR:
 *
 * The domain of [error@Error].
 */
#define CLX_ERROR (clx_error_quark ())

/**
 * ClxError:
 * @CLX_ERROR_FAILED: a failure that no other code describes
 * @CLX_ERROR_NO_DEVICE: no driver is installed, or no device matches
 * @CLX_ERROR_CLOSED: the object, or one that it depends on, was closed or released
 * @CLX_ERROR_INVALID_ARGUMENT: a value does not suit the parameter or input it was given for
 * @CLX_ERROR_INVALID_WORK_SIZE: a global size, local size or offset breaks a rule
 * @CLX_ERROR_OUT_OF_RANGE: an index, region or size lies outside what exists
 * @CLX_ERROR_OUT_OF_MEMORY: the device, the host or the memory pool has no room
 * @CLX_ERROR_NOT_FOUND: a name is unknown
 * @CLX_ERROR_PARSE: a type, size expression or file is malformed
 * @CLX_ERROR_BUILD: OpenCL C did not compile; the message holds the compiler's log
 * @CLX_ERROR_INVALID_PIPELINE: the description of a pipeline is inconsistent
 * @CLX_ERROR_CYCLE: stages wait for each other
 * @CLX_ERROR_DEPENDENCY_FAILED: an event of the wait list failed
 * @CLX_ERROR_NOT_AVAILABLE: a time was not measured, or not yet
 * @CLX_ERROR_NOT_SUPPORTED: the device or the process cannot do this
 * @CLX_ERROR_LIMIT_EXCEEDED: the input is past one of the documented limits
 * @CLX_ERROR_DRIVER: the OpenCL driver reported a failure
 *
 * What went wrong. Cancellation and trouble with files use [error@Gio.IOErrorEnum] instead.
 */
typedef enum
{
  CLX_ERROR_FAILED,
  CLX_ERROR_NO_DEVICE,
  CLX_ERROR_CLOSED,
  CLX_ERROR_INVALID_ARGUMENT,
  CLX_ERROR_INVALID_WORK_SIZE,
  CLX_ERROR_OUT_OF_RANGE,
  CLX_ERROR_OUT_OF_MEMORY,
  CLX_ERROR_NOT_FOUND,
  CLX_ERROR_PARSE,
  CLX_ERROR_BUILD,
  CLX_ERROR_INVALID_PIPELINE,
  CLX_ERROR_CYCLE,
  CLX_ERROR_DEPENDENCY_FAILED,
  CLX_ERROR_NOT_AVAILABLE,
  CLX_ERROR_NOT_SUPPORTED,
  CLX_ERROR_LIMIT_EXCEEDED,
  CLX_ERROR_DRIVER,
} ClxError;

CLX_AVAILABLE_IN_1_0
GQuark clx_error_quark (void);

G_END_DECLS
