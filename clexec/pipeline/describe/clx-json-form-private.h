#pragma once

/* Checks that JSON has the keys and kinds of value that a format asks for. */

#include "clexec/pipeline/describe/clx-json-private.h"

/* A key that an object may have, and the forms of its value. Lists of these end in a NULL name. */
typedef struct
{
  const char *name;
  ClxForm forms;
} ClxFormKey;

/* A function that returns FALSE has set the error and its line here. */
typedef struct
{
  GError **error;
  guint line;
} ClxFormCheck;

/* Puts an error that is already set down to @node. Returns FALSE. */
gboolean clx_form_blame (ClxFormCheck *self, ClxJson *node);

#define clx_form_refuse(self, node, ...)                                                           \
  (g_set_error ((self)->error, CLX_ERROR, CLX_ERROR_PARSE, __VA_ARGS__),                           \
   clx_form_blame (self, node))

/* @role and @name start the message: "Each item of “outputs”". */
gboolean clx_form_check (ClxFormCheck *self, ClxJson *node, ClxForm forms, const char *role,
                         const char *name);
gboolean clx_form_check_items (ClxFormCheck *self, ClxJson *list, ClxForm forms, const char *key);
gboolean clx_form_check_keys (ClxFormCheck *self, ClxJson *object, const ClxFormKey *keys,
                              const char *what);

/* The place of the value of @key among @words; the first is the default. */
gboolean clx_form_read_choice (ClxFormCheck *self, ClxJson *object, const char *key,
                               const char *const *words, guint *choice);
