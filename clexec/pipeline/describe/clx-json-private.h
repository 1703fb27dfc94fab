#pragma once

#include "clexec/base/clx-error.h"

#define CLX_MAX_JSON_DEPTH 64
#define CLX_MAX_JSON_VALUES 1000000

typedef enum
{
  CLX_FORM_TEXT = 1 << 0,
  CLX_FORM_INTEGER = 1 << 1,
  CLX_FORM_REAL = 1 << 2,
  CLX_FORM_BOOLEAN = 1 << 3,
  CLX_FORM_LIST = 1 << 4,
  CLX_FORM_OBJECT = 1 << 5,
  CLX_FORM_NOTHING = 1 << 6,
  CLX_FORM_REQUIRED = 1 << 7,

  CLX_FORM_NUMBER = CLX_FORM_INTEGER | CLX_FORM_REAL,
} ClxForm;

/* A JSON value, with all that it holds. */
typedef struct
{
  ClxForm form;
  guint line;
  char *key;     /* of a member of an object, which has no key twice */
  GValue value;  /* of a string, a number or a boolean */
  GArray *items; /* of a list or an object, in the order of the text */
} ClxJson;

/* How many objects the lists under one key may hold, all of them together. */
typedef struct
{
  const char *key;
  guint max_objects;
} ClxJsonQuota;

/* On failure @line says where. The message names neither file nor line. */
ClxJson *clx_json_parse (GBytes *bytes, ClxJsonQuota quota, guint *line, GError **error);
void clx_json_free (ClxJson *self);

/* The items of a list, or the members of an object. NULL counts as empty. */
guint clx_json_count (ClxJson *self);
ClxJson *clx_json_item (ClxJson *self, guint index);

/* NULL for a key that @object lacks. They search, so a loop over all members goes by index. */
ClxJson *clx_json_get (ClxJson *object, const char *key);
const char *clx_json_get_text (ClxJson *object, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxJson, clx_json_free)
