#pragma once

/* Every public header comes through here. Which of them declares what is no part of the API. */
#if !defined(CLX_INSIDE) && !defined(CLX_COMPILATION)
#error "Only <clexec/clexec.h> and <clexec/clexec-cl.h> can be included directly."
#endif

#include <gio/gio.h>

#define CLX_AVAILABLE_IN_1_0 __attribute__ ((visibility ("default"))) extern
