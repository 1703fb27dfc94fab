#pragma once

/* Values for a pipeline's scalar inputs. Each function initialises @value. */

#include <clexec/clexec.h>

/* "0.8", or "1,2,3,4" for a vector. */
gboolean cli_value_parse (const char *text, const char *element_type, GValue *value,
                          GError **error);
gboolean cli_value_from_array (ClxArray *array, GValue *value, GError **error);
