#pragma once

#include "clexec/base/clx-error.h"
#include <CL/cl.h>

/* The plain, reference-counted state behind the public objects. Other threads hold these and
 * never the objects, whose last reference must go in the thread that the application chose. */
typedef struct _ClxRuntime ClxRuntime;       /* behind a ClxContext */
typedef struct _ClxFence ClxFence;           /* behind a ClxEvent */
typedef struct _ClxAllocation ClxAllocation; /* behind a ClxBuffer or ClxImage */
typedef struct _ClxQueue ClxQueue;
typedef struct _ClxScope ClxScope;
typedef struct _ClxWork ClxWork;
