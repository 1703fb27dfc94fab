#pragma once

#include <gio/gio.h>

#define CLX_AVAILABLE_IN_1_0 __attribute__ ((visibility ("default"))) extern
