#pragma once

#include <clexec/clexec.h>

/* Initialises @value for a scalar input from "0.8", or from "1,2,3,4" for a vector. */
gboolean cli_value_parse (const char *text, const char *element_type, GValue *value,
                          GError **error);
