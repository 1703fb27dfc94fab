#pragma once

#include "clexec/base/clx-error.h"
#include <json-glib/json-glib.h>

G_BEGIN_DECLS

#define CLX_MAX_JSON_DEPTH 64
#define CLX_MAX_JSON_VALUES 1000000

/* A parsed JSON text that knows the line of each node, and has no key twice in an object. */
typedef struct _ClxJson ClxJson;

/* How many objects the lists under one key may hold, all of them together. */
typedef struct
{
  const char *key;
  guint max_objects;
} ClxJsonQuota;

/* Refuses text that is not JSON or is past a limit, without building anything. @text ends in a
 * zero. */
gboolean clx_json_screen (const char *text, gsize length, ClxJsonQuota quota, guint *line,
                          GError **error);

/* On failure @line says where, or is 0. The message names neither file nor line. */
ClxJson *clx_json_parse (GBytes *bytes, ClxJsonQuota quota, guint *line, GError **error);
void clx_json_free (ClxJson *self);

JsonNode *clx_json_get_root (ClxJson *self);
guint clx_json_get_line (ClxJson *self, JsonNode *node);

/* NULL for a key that @object lacks. */
JsonNode *clx_json_get (JsonNode *object, const char *key);
const char *clx_json_get_text (JsonNode *object, const char *key);

/* NULL counts as an empty object or list. The keys are in the order of the text. */
GList *clx_json_list_keys (JsonNode *object);
guint clx_json_count (JsonNode *list);
JsonNode *clx_json_item (JsonNode *list, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxJson, clx_json_free)

G_END_DECLS
