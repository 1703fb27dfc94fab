/* Puts a check around every access of a function.
 *
 * Each pointer variable has a shadow with the bounds of the object that it was derived from, so an
 * overrun into a neighbour is seen. A check lets the access through, or sends it to a sink. It
 * never jumps, so every item still meets every barrier. */

#include "clexec/source/instrument/clx-instrumenter-private.h"

#define MAX_SINK_BYTES 16384
#define MAX_NAME_LENGTH 80

#define format(...) clx_instrumenter_format (self, __VA_ARGS__)
#define visit(node) clx_instrumenter_visit (self, node)
#define refuse(token, why) clx_instrumenter_refuse (self, token, why)

/* What the way to an object calls for, if that is then accessed. */
typedef struct
{
  ClxSiteFlags flags;
  const char *indices_fit; /* a flag that the checks of subscripts clear; NULL without any */
  gboolean needs_bounds;
  gboolean is_temporary; /* it has no address, so a wrong subscript only becomes 0 */
} Access;

static const char *
spell (ClxInstrumenter *self, const ClxNode *node)
{
  return clx_instrumenter_spell (self, node->first, node->last);
}

static void
replace (ClxInstrumenter *self, const ClxNode *node, const char *text)
{
  clx_instrumenter_replace (self, node->first, node->last, text);
}

static const char *
add_temporary (ClxInstrumenter *self, const char *type)
{
  return clx_instrumenter_add_temporary (self, type, "");
}

static const char *
get_void_pointer (ClxInstrumenter *self, ClxAddressSpace space)
{
  return format ("%s void *", clx_address_space_get_name (space));
}

/* Where there are generic pointers, one without an address space is such, and so is a temporary.
 * It does not convert to an array parameter or a “private” pointer, but those convert to it. */
static const char *
narrow (ClxInstrumenter *self, ClxAddressSpace space, const char *type, const char *pointer)
{
  return format ("(%s%s) (%s)", space == CLX_SPACE_PRIVATE ? "private " : "", type, pointer);
}

/* An assignment of @address to a new temporary, which is put in @name. */
static const char *
hold (ClxInstrumenter *self, ClxAddressSpace space, const char *address, const char **name)
{
  const char *type = get_void_pointer (self, space);

  *name = add_temporary (self, type);
  return format ("%s = (%s) (%s)", *name, type, address);
}

static guint
add_site (ClxInstrumenter *self, const ClxToken *token, ClxSiteFlags flags)
{
  ClxAccessSite site = { token, flags };

  g_array_append_val (self->log->sites, site);
  return (self->log->sites->len - 1) << 2 | (flags & (CLX_SITE_READS | CLX_SITE_WRITES));
}

/* What messages call @node, which is part of the variable @symbol if that is not NULL. */
static guint
add_name (ClxInstrumenter *self, const ClxNode *node, const ClxSymbol *symbol)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const char *key;
  gpointer index;

  for (const ClxToken *token = node->first; token <= node->last; token++)
    {
      gboolean is_long = name->len > MAX_NAME_LENGTH;

      g_string_append (name, token > node->first && token->follows_gap ? " " : "");
      g_string_append (name, is_long ? "…" : token->text);
      if (is_long)
        break;
    }

  key = format ("%p %s", (gconstpointer) symbol, name->str);
  if (!g_hash_table_lookup_extended (self->objects, key, NULL, &index))
    {
      index = GUINT_TO_POINTER (self->log->names->len);
      g_hash_table_insert (self->objects, (gpointer) key, index);
      g_ptr_array_add (self->log->names, g_utf8_make_valid (name->str, -1));
    }

  return GPOINTER_TO_UINT (index);
}

/* The variable that @node is, or is a member of. */
static const ClxSymbol *
get_variable (const ClxNode *node)
{
  while (node->kind == CLX_NODE_MEMBER)
    node = node->child;

  return node->kind == CLX_NODE_NAME ? node->symbol : NULL;
}

static const char *
get_variable_bounds (ClxInstrumenter *self, const ClxNode *node)
{
  const char *text = spell (self, node), *element = text;
  const ClxType *type = node->type;

  for (; type->kind == CLX_KIND_ARRAY; type = type->target)
    element = format ("*%s", element);

  /* Its address as a temporary would hold it, since a generic one may be another number. */
  return format ("clxc_object ((size_t) %4$s&%1$s, sizeof (%1$s), sizeof (%2$s), %3$u)", text,
                 element, add_name (self, node, get_variable (node)),
                 type->space == CLX_SPACE_PRIVATE ? "(void *) " : "");
}

/* Whether @node is a variable whose bounds are kept beside it. Other pointers are in memory. */
static gboolean
has_shadow (const ClxNode *node)
{
  const ClxSymbol *symbol = node->symbol;

  return (node->kind == CLX_NODE_NAME || node->kind == CLX_NODE_DECLARE) && symbol != NULL &&
         symbol->declarations == NULL && !symbol->is_address_taken &&
         (symbol->type->kind == CLX_KIND_POINTER
              ? symbol->type->space == CLX_SPACE_PRIVATE
              : symbol->kind == CLX_SYMBOL_PARAMETER && clx_type_has_bounds (symbol->type));
}

static const char *
get_shadow (ClxInstrumenter *self, const ClxNode *node)
{
  return format ("clxc_b%u", node->symbol->index);
}

static gboolean
is_null (const ClxNode *node)
{
  if (node->kind == CLX_NODE_CAST && node->type->kind == CLX_KIND_POINTER)
    return is_null (node->child);
  if (node->kind == CLX_NODE_NAME && node->symbol == NULL)
    return clx_token_is (node->token, "NULL");

  return clx_type_is_integer (node->type) && clx_node_evaluate (node).certainty == CLX_EXACT &&
         clx_node_evaluate (node).value == 0;
}

/* Each mention of a string may be another object. printf() and initialisers need it as it is. */
static const char *
visit_string (ClxInstrumenter *self, const ClxNode *node)
{
  const char *text = spell (self, node), *address;

  replace (self, node,
           format ("((constant char *) (%s))", hold (self, CLX_SPACE_CONSTANT, text, &address)));
  return format ("clxc_object ((size_t) %s, sizeof (%s), 1, %u)", address, text,
                 add_name (self, node, NULL));
}

/* The bounds of a value that becomes a pointer into @space. */
static const char *
visit_pointer (ClxInstrumenter *self, const ClxNode *node, ClxAddressSpace space)
{
  if (is_null (node))
    return "clxc_null";
  if (node->type->target == NULL || node->type->target->space != space)
    return refuse (node->token, "becomes a pointer in a way that clexec cannot follow");

  return visit (node);
}

/* Makes the pointer @node put its bounds in @shadow once it has been evaluated, or note them for a
 * pointer in memory if that is NULL. It becomes a pointer to void. */
static const char *
note_bounds (ClxInstrumenter *self, const ClxNode *node, ClxAddressSpace space, const char *shadow)
{
  gboolean is_string = node->kind == CLX_NODE_LITERAL && node->type->target != NULL;
  const char *bounds = is_string ? visit_string (self, node) : visit_pointer (self, node, space),
             *value;
  const char *held = hold (self, space, is_null (node) ? "0" : spell (self, node), &value);

  self->log->stores_pointers |= shadow == NULL;
  replace (self, node,
           shadow != NULL ? format ("(%s, %s = %s, %s)", held, shadow, bounds, value)
                          : format ("(%1$s, clxc_store (clxc_s, %2$u, %3$s, (size_t) %4$s), %4$s)",
                                    held, space, bounds, value));
  return shadow != NULL ? shadow : bounds;
}

/* The same for a value that is then converted to a pointer. */
static const char *
pass_bounds (ClxInstrumenter *self, const ClxNode *node, ClxAddressSpace space, const char *shadow)
{
  const char *bounds = note_bounds (self, node, space, shadow);

  replace (
      self, node,
      format ("(%s)", narrow (self, space, get_void_pointer (self, space), spell (self, node))));
  return bounds;
}

/* For a pointer that comes out of memory, or of an integer. */
static const char *
find_bounds (ClxInstrumenter *self, const ClxNode *node)
{
  ClxAddressSpace space = node->type->target->space;
  const char *value, *held = hold (self, space, spell (self, node), &value);

  self->log->stores_pointers = TRUE;
  replace (self, node,
           format ("((%s) (%s))",
                   clx_instrumenter_spell_type (self, node->type->target, "*", node->token), held));
  return format ("clxc_find (clxc_s, %u, (size_t) %s)", space, value);
}

/* A pointer to void: @address if @condition holds, and else the sink. */
static const char *
divert (ClxInstrumenter *self, const ClxAccessSite *site, ClxAddressSpace space, guint64 size_bytes,
        const char *condition, const char *address)
{
  static const char *const sinks[] = {
    [CLX_SPACE_PRIVATE] = "clxc_s->private_sink",
    [CLX_SPACE_GLOBAL] = "(global void *) (clxc_s->log + CLXC_SINK)",
    [CLX_SPACE_CONSTANT] = "(constant void *) clxc_zeros",
    [CLX_SPACE_LOCAL] = "clxc_s->local_sink",
  };

  if (size_bytes > MAX_SINK_BYTES)
    return refuse (site->token, "moves too much at once");

  self->log->sink_bytes[space] = MAX (self->log->sink_bytes[space], size_bytes);
  return format ("(%s) ? %s : %s", condition, address,
                 space == CLX_SPACE_GLOBAL && site->flags == CLX_SITE_READS
                     ? "(global void *) (clxc_s->log + CLXC_ZEROS)"
                     : sinks[space]);
}

static const char *
test_bounds (ClxInstrumenter *self, const ClxAccessSite *site, const char *bounds,
             const char *address, const char *size)
{
  return format ("clxc_holds (clxc_s, %u, %s, (size_t) %s, %s)",
                 add_site (self, site->token, site->flags), bounds, address, size);
}

static void
check_subscript (ClxInstrumenter *self, const ClxNode *node, const ClxNode *base,
                 const ClxNode *index, guint64 length, Access *access)
{
  ClxConstant constant = clx_node_evaluate (index);

  if (constant.certainty == CLX_EXACT && (guint64) constant.value < length)
    return;

  if (access->indices_fit == NULL)
    access->indices_fit = add_temporary (self, "bool");
  replace (self, index,
           format ("clxc_index (clxc_s, %u, %u, &%s, %" G_GUINT64_FORMAT "UL, (long) (%s))",
                   add_site (self, node->token, access->flags), add_name (self, base, NULL),
                   access->indices_fit, length, spell (self, index)));
}

/* A struct in a buffer may end in “data[1]” and go on beyond it. */
static gboolean
has_true_length (const ClxNode *array)
{
  return array->type->length != CLX_UNKNOWN_BYTES &&
         (array->type->length > 1 || array->kind != CLX_NODE_MEMBER ||
          get_variable (array) != NULL);
}

/* Visits the way to the object @node, and returns the bounds of what holds it. @access is NULL if
 * only its address is taken. */
static const char *
visit_place (ClxInstrumenter *self, const ClxNode *node, Access *access)
{
  const ClxNode *base = node->child, *index = node->last_child;
  const char *bounds;

  if (get_variable (node) != NULL &&
      (node->kind == CLX_NODE_NAME || node->type->kind == CLX_KIND_ARRAY))
    return get_variable_bounds (self, node);
  if (node->kind == CLX_NODE_MEMBER)
    return visit_place (self, base, access);
  if (node->kind == CLX_NODE_LITERAL && access != NULL)
    return visit_string (self, node);
  if (node->kind != CLX_NODE_INDEX && node->kind != CLX_NODE_DEREFERENCE)
    {
      if (access != NULL)
        access->is_temporary = TRUE;
      for (const ClxNode *child = base; child != NULL && node->type->target != NULL;
           child = child->next)
        visit (child);
      if (node->type->target == NULL)
        visit (node);
      return "clxc_anywhere";
    }

  if (node->kind == CLX_NODE_INDEX && index->type->target != NULL)
    base = node->last_child, index = node->child;
  if (node->kind == CLX_NODE_INDEX)
    visit (index);
  if (base->type->target == NULL)
    return refuse (node->token, "is applied to what clexec cannot follow");

  bounds = base->type->kind == CLX_KIND_ARRAY ? visit_place (self, base, access) : visit (base);
  if (access != NULL && node->kind == CLX_NODE_INDEX && base->type->kind == CLX_KIND_ARRAY &&
      has_true_length (base))
    check_subscript (self, node, base, index, base->type->length, access);
  else if (access != NULL)
    access->needs_bounds = TRUE;

  return bounds;
}

/* A member of a packed struct or of a union needs more care than its type says. */
static const char *
spell_accessed_type (ClxInstrumenter *self, const ClxNode *node)
{
  const ClxType *type = node->type;
  const char *name;

  if (self->attributes == NULL || type->kind != CLX_KIND_NUMBER)
    return clx_instrumenter_spell_type (self, type, "*", node->token);

  name = clx_instrumenter_add_temporary (
      self, format ("typedef %s", clx_instrumenter_spell_type (self, type, "", node->token)),
      format (" __attribute__ ((%s))", self->attributes));
  return format ("%s *", name);
}

/* Checks the access to @node, which may or may not be in memory. */
static void
visit_access (ClxInstrumenter *self, const ClxNode *node, ClxSiteFlags flags)
{
  gboolean is_arrow = clx_node_is (node, CLX_NODE_DEREFERENCE, "->");
  ClxAccessSite site = { node->token, flags };
  Access access = { flags };
  const char *bounds, *address, *condition, *pointer_type, *pointer, *text;

  /* A component has no address, so its whole vector is checked. */
  if ((node->kind == CLX_NODE_MEMBER || node->kind == CLX_NODE_INDEX) &&
      node->child->type->kind == CLX_KIND_NUMBER && node->last_child->type->target == NULL)
    {
      visit_access (self, node->child, flags);
      if (node->kind == CLX_NODE_INDEX)
        {
          visit (node->last_child);
          check_subscript (self, node, node->child, node->last_child,
                           node->child->type->element.width, &access);
        }
      return;
    }

  if (get_variable (node) != NULL)
    return;

  bounds = visit_place (self, node, &access);
  if (!access.needs_bounds && (access.indices_fit == NULL || access.is_temporary))
    return;

  text = spell (self, is_arrow ? node->child : node);
  pointer_type = spell_accessed_type (self, node);
  condition = hold (self, node->type->space, is_arrow ? text : format ("&(%s)", text), &address);
  if (access.indices_fit != NULL)
    condition = format ("%1$s = true, %2$s, %1$s", access.indices_fit, condition);
  if (access.needs_bounds)
    condition = format (
        "%s%s %s", condition, access.indices_fit != NULL ? " &&" : ",",
        test_bounds (self, &site, bounds, address, format ("sizeof (*(%s) 0)", pointer_type)));

  pointer = format ("((%s) (%s))", pointer_type,
                    divert (self, &site, node->type->space,
                            clx_type_get_extent (node->type).size_bytes, condition, address));
  if (is_arrow)
    replace (self, node->child, pointer);
  else if (node->type->is_enum && flags == CLX_SITE_READS)
    replace (self, node, format ("(true ? *%s : %s)", pointer, text)); /* keeps its sign */
  else
    replace (self, node, format ("(*%s)", pointer));
}

static const char *
visit_sampler (ClxInstrumenter *self, const ClxNode *node)
{
  while (node->type->kind == CLX_KIND_SAMPLER && !has_shadow (node))
    if (node->kind == CLX_NODE_CAST)
      node = node->child;
    else if (node->kind == CLX_NODE_NAME && node->symbol->value != NULL &&
             node->symbol->value->last < node->first)
      node = node->symbol->value;
    else
      return refuse (node->token, "is a sampler that clexec cannot follow");

  return node->type->kind == CLX_KIND_SAMPLER
             ? get_shadow (self, node)
             : format ("clxc_object (0, clxc_sampler (%s), 0, 0)", spell (self, node));
}

static const char *
visit_image (ClxInstrumenter *self, const ClxNode *node)
{
  return has_shadow (node) && node->type->image_dims != 0 && !node->type->is_depth_image
             ? get_shadow (self, node)
             : refuse (node->token, "is an image that clexec cannot follow");
}

static const char *
visit_helper_call (ClxInstrumenter *self, const ClxNode *node)
{
  const GPtrArray *parameters = node->symbol->parameters;
  const ClxNode *argument = node->child;
  const char *slots, *before = "";
  guint n_slots = 1;

  if (parameters == NULL || parameters->len != clx_node_count_children (node))
    return refuse (node->token, "has no definition that clexec can find");

  for (guint i = 0; i < parameters->len; i++)
    n_slots += clx_type_has_bounds (((ClxSymbol *) parameters->pdata[i])->type);
  slots = n_slots == 1 && node->type->target == NULL
              ? "0"
              : clx_instrumenter_add_temporary (self, "clxc_bounds", format ("[%u]", n_slots));

  for (guint i = 0, slot = 1; argument != NULL; i++, argument = argument->next)
    {
      const ClxType *type = ((ClxSymbol *) parameters->pdata[i])->type;

      if (type->kind == CLX_KIND_POINTER)
        pass_bounds (self, argument, type->target->space, format ("%s[%u]", slots, slot++));
      else if (clx_type_has_bounds (type))
        before = format ("%s%s[%u] = %s, ", before, slots, slot++,
                         type->kind == CLX_KIND_IMAGE ? visit_image (self, argument)
                                                      : visit_sampler (self, argument));
      else
        visit (argument);
    }

  clx_instrumenter_replace (self, node->token + 1, node->token + 1,
                            format ("(clxc_s, %s%s", slots, node->child != NULL ? "," : ""));
  replace (self, node, format ("(%s%s)", before, spell (self, node)));
  return format ("%s[0]", slots);
}

/* Checks a pointer through which a built-in function moves @size_bytes, or else one element. */
static void
check_argument (ClxInstrumenter *self, const ClxAccessSite *site, const ClxNode *node,
                const char *offset_bytes, guint64 size_bytes)
{
  const ClxType *target = node->type->target;
  const char *bounds, *address, *condition;

  if (target == NULL)
    {
      refuse (site->token, "is given what clexec cannot follow");
      return;
    }

  bounds = visit (node);
  condition = hold (self, target->space,
                    format ("(%s uchar *) (%s) + %s", clx_address_space_get_name (target->space),
                            spell (self, node), offset_bytes),
                    &address);
  condition =
      format ("%s, %s", condition,
              test_bounds (self, site, bounds, address, format ("%" G_GUINT64_FORMAT, size_bytes)));
  replace (self, node,
           narrow (self, target->space,
                   clx_instrumenter_spell_type (self, target, "*", site->token),
                   divert (self, site, target->space, size_bytes, condition, address)));
}

static guint64
get_target_bytes (const ClxNode *pointer)
{
  return pointer->type->target != NULL ? clx_type_get_extent (pointer->type->target).size_bytes : 0;
}

/* vloadN, vstoreN and their forms for halves. */
static void
visit_vector_move (ClxInstrumenter *self, const ClxNode *node, const ClxNode *offset,
                   ClxSiteFlags flags)
{
  const char *name = node->token->text, *digits = strpbrk (name, "12348");
  guint64 width = digits != NULL ? g_ascii_strtoull (digits, NULL, 10) : 1;
  guint64 stride = width == 3 && strstr (name, "a_half") != NULL ? 4 : width;
  guint64 unit = get_target_bytes (node->last_child);

  visit (offset);
  check_argument (
      self, &(ClxAccessSite){ node->token, flags }, node->last_child,
      format ("(size_t) (%s) * %" G_GUINT64_FORMAT, spell (self, offset), stride * unit),
      width * unit);
  replace (self, offset, "(size_t) 0");
}

/* All items of a group give the same arguments, so all agree to copy nothing. */
static void
visit_async_copy (ClxInstrumenter *self, const ClxNode *node, gboolean is_strided)
{
  const ClxNode *pointer = node->child, *count = pointer->next->next;
  const char *n = add_temporary (self, "size_t"), *stride = add_temporary (self, "size_t");
  const char *before = "", *arguments = "", *condition = "true";

  visit (count);
  if (is_strided)
    visit (count->next);
  visit (node->last_child);

  for (; pointer != count && pointer->type->target != NULL; pointer = pointer->next)
    {
      const ClxType *target = pointer->type->target;
      ClxAccessSite site = { node->token,
                             pointer == node->child ? CLX_SITE_WRITES : CLX_SITE_READS };
      const char *bounds = visit (pointer), *address;

      before =
          format ("%s%s, ", before, hold (self, target->space, spell (self, pointer), &address));
      arguments = format ("%s(%s) %s, ", arguments,
                          clx_instrumenter_spell_type (self, target, "*", node->token), address);
      condition = format ("%s && %s", condition,
                          test_bounds (self, &site, bounds, address,
                                       format ("clxc_span (%s, %s, %" G_GUINT64_FORMAT ")", n,
                                               target->space == CLX_SPACE_LOCAL ? "1" : stride,
                                               get_target_bytes (pointer))));
    }

  if (pointer != count)
    refuse (node->token, "is given what clexec cannot follow");
  replace (self, node,
           format ("(%s%s = (%s), %s = (%s), %s (%s%s ? %s : 0, %s%s%s))", before, n,
                   spell (self, count), stride, is_strided ? spell (self, count->next) : "1",
                   node->token->text, arguments, condition, n, is_strided ? stride : "",
                   is_strided ? ", " : "", spell (self, node->last_child)));
}

/* Evaluates the coordinates into a temporary, which is put in @name. Returns an expression for
 * whether they may be used. */
static const char *
test_pixel (ClxInstrumenter *self, const ClxNode *call, const ClxNode *point, const char *sampler,
            const char **name)
{
  const ClxNode *image = call->child;
  gboolean is_flat = image->type->image_dims == 2;
  gboolean is_known = point->type->kind == CLX_KIND_NUMBER;
  gboolean is_float = sampler != NULL && (!is_known || clx_type_is_float (point->type));
  const char *scalar = is_float ? "float" : "int", *type = format ("%s%u", scalar, is_flat ? 2 : 4);
  guint site =
      add_site (self, call->token,
                (call->builtin == CLX_BUILTIN_READ_IMAGE ? CLX_SITE_READS : CLX_SITE_WRITES) |
                    (is_flat ? CLX_SITE_IMAGE_2D : CLX_SITE_IMAGE_3D));

  visit (point);
  *name = add_temporary (self, type);
  return format ("(%s = %s (%s), clxc_%s (clxc_s, %u, %s.name, %s, "
                 "(int3) (get_image_dim (%s)%s), (%s3) (%s%s)))",
                 *name, is_float && !is_known ? format ("convert_%s", type) : "",
                 spell (self, point), is_float ? "point" : "pixel", site, visit_image (self, image),
                 sampler != NULL ? format ("%s.size", sampler) : "1", spell (self, image),
                 is_flat ? ", 1" : ".xyz", scalar, *name,
                 !is_flat   ? ".xyz"
                 : is_float ? ", 0.0f"
                            : ", 0");
}

/* A read outside takes the first pixel instead. */
static void
visit_image_read (ClxInstrumenter *self, const ClxNode *node, gboolean has_sampler)
{
  const char *point,
      *condition =
          test_pixel (self, node, node->last_child,
                      has_sampler ? visit_sampler (self, node->child->next) : NULL, &point);

  replace (self, node->last_child, format ("%s ? %s : 0", condition, point));
}

static void
visit_image_write (ClxInstrumenter *self, const ClxNode *node)
{
  const char *suffix = node->token->text + strlen ("write_image");
  const char *colour = add_temporary (self, *suffix == 'f'   ? "float4"
                                            : *suffix == 'h' ? "half4"
                                            : *suffix == 'i' ? "int4"
                                                             : "uint4");
  const char *point, *condition = test_pixel (self, node, node->child->next, NULL, &point);

  visit (node->last_child);
  replace (self, node,
           format ("(%s = (%s), %s ? %s (%s, %s, %s) : (void) 0)", colour,
                   spell (self, node->last_child), condition, node->token->text,
                   spell (self, node->child), point, colour));
}

static void
visit_builtin_call (ClxInstrumenter *self, const ClxNode *node)
{
  guint n_arguments = clx_node_count_children (node);
  ClxAccessSite site = { node->token, node->builtin == CLX_BUILTIN_PURE
                                          ? CLX_SITE_WRITES
                                          : CLX_SITE_READS | CLX_SITE_WRITES };
  gboolean is_copy = g_str_has_prefix (node->token->text, "async_");
  gboolean is_strided = is_copy && strstr (node->token->text, "strided") != NULL;
  gboolean moves_element =
      node->builtin == CLX_BUILTIN_PURE || g_str_has_prefix (node->token->text, "atom");

  if (node->builtin == CLX_BUILTIN_LOAD && n_arguments == 2)
    visit_vector_move (self, node, node->child, CLX_SITE_READS);
  else if (node->builtin == CLX_BUILTIN_STORE && n_arguments == 3)
    {
      visit (node->child);
      visit_vector_move (self, node, node->child->next, CLX_SITE_WRITES);
    }
  else if (node->builtin == CLX_BUILTIN_READ_IMAGE && (n_arguments == 2 || n_arguments == 3))
    visit_image_read (self, node, n_arguments == 3);
  else if (node->builtin == CLX_BUILTIN_WRITE_IMAGE && n_arguments == 3)
    visit_image_write (self, node);
  else if (is_copy && n_arguments == 4U + is_strided)
    visit_async_copy (self, node, is_strided);
  else if (is_copy || node->builtin == CLX_BUILTIN_READ_IMAGE ||
           node->builtin == CLX_BUILTIN_WRITE_IMAGE)
    refuse (node->token, "has a form that clexec does not know");
  else
    for (const ClxNode *argument = node->child; argument != NULL; argument = argument->next)
      if (moves_element && argument->type->target != NULL)
        check_argument (self, &site, argument, "0", get_target_bytes (argument));
      else
        visit (argument);
}

/* Visits the value that is given to the pointer @target, a variable or its declaration. */
static const char *
assign_pointer (ClxInstrumenter *self, const ClxNode *target, const ClxType *type,
                const ClxNode *value)
{
  while (value->kind == CLX_NODE_BRACES && value->child != NULL)
    value = value->child;

  return pass_bounds (self, value, type->target->space,
                      has_shadow (target) ? get_shadow (self, target) : NULL);
}

/* Also ++ and --. */
static const char *
visit_assignment (ClxInstrumenter *self, const ClxNode *node)
{
  const ClxNode *target = node->child;
  gboolean is_plain = clx_token_is (node->token, "=");

  visit_access (self, target, is_plain ? CLX_SITE_WRITES : CLX_SITE_READS | CLX_SITE_WRITES);
  if (target->type->kind == CLX_KIND_POINTER && is_plain)
    return assign_pointer (self, target, target->type, node->last_child);

  if (node->kind == CLX_NODE_ASSIGN)
    visit (node->last_child);
  if (target->type->kind != CLX_KIND_POINTER)
    return "";

  return has_shadow (target) ? get_shadow (self, target) : find_bounds (self, node);
}

static void
visit_declaration (ClxInstrumenter *self, const ClxNode *node)
{
  const ClxType *type = node->symbol->type;

  if (has_shadow (node))
    g_string_append_printf (self->temporaries, "clxc_bounds %s = clxc_null;\n",
                            get_shadow (self, node));

  /* The value of a constant must stay a constant expression. */
  if (node->child == NULL || type->space == CLX_SPACE_CONSTANT || type->kind == CLX_KIND_SAMPLER)
    return;

  if (type->kind == CLX_KIND_POINTER)
    assign_pointer (self, node, type, node->child);
  else
    visit (node->child);
}

static const char *
visit_cast (ClxInstrumenter *self, const ClxNode *node)
{
  const ClxType *from = node->child->type->target, *to = node->type->target;

  if (to != NULL && (from != NULL || is_null (node)) && node->child->kind != CLX_NODE_BRACES)
    return visit_pointer (self, node->child, to->space);

  if (from != NULL && !is_null (node->child) && node->child->kind != CLX_NODE_BRACES &&
      node->type->kind == CLX_KIND_NUMBER)
    note_bounds (self, node->child, from->space, NULL);
  else
    visit (node->child);

  return to != NULL ? find_bounds (self, node) : "";
}

static const char *
visit_choice (ClxInstrumenter *self, const ClxNode *node)
{
  ClxAddressSpace space = node->type->target->space;
  const char *choice = add_temporary (self, "bool");
  const char *yes = visit_pointer (self, node->child->next, space);
  const char *no = visit_pointer (self, node->last_child, space);

  visit (node->child);
  replace (self, node->child, format ("(%s = !!(%s))", choice, spell (self, node->child)));
  return format ("(%s ? %s : %s)", choice, yes, no);
}

static gboolean
may_meet_barrier (const ClxInstrumenter *self, const ClxNode *node)
{
  for (const ClxToken *token = node->first; self->has_barrier && token <= node->last; token++)
    if (clx_token_is_barrier (token) ||
        clx_instrumenter_get_role (self, token) == CLX_ROLE_FUNCTION_CALL)
      return TRUE;

  return FALSE;
}

/* Whether the loop steps a variable towards a limit, as in “i < n; i++”. */
static gboolean
only_counts (const ClxNode *condition, const ClxNode *step)
{
  return condition->kind == CLX_NODE_BINARY && clx_token_is_in (condition->token, " < <= > >= ") &&
         condition->child->kind == CLX_NODE_NAME &&
         (step->kind == CLX_NODE_STEP || step->kind == CLX_NODE_ASSIGN) &&
         step->child->symbol == condition->child->symbol;
}

/* A search that has left its array reads zeros for ever, so it is ended after many faults. */
static void
visit_loop (ClxInstrumenter *self, const ClxNode *node)
{
  const ClxNode *condition = node->child->next;
  const ClxToken *semicolon = node->token;

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    visit (child);
  if (only_counts (condition, condition->next) || may_meet_barrier (self, node))
    return;

  while (semicolon < node->last && !clx_token_is (semicolon, ";"))
    semicolon++;
  if (condition->kind == CLX_NODE_EMPTY)
    clx_instrumenter_replace (self, semicolon, semicolon, "; clxc_goes_on (clxc_s)");
  else
    replace (self, condition, format ("clxc_goes_on (clxc_s) && (%s)", spell (self, condition)));
}

/* The same holds for a search that is written with a jump. */
static void
visit_goto (ClxInstrumenter *self, const ClxNode *node)
{
  if (!may_meet_barrier (self, self->function->body))
    replace (self, node, format ("{ if (clxc_goes_on (clxc_s)) %s }", spell (self, node)));
}

static void
visit_return (ClxInstrumenter *self, const ClxNode *node)
{
  const ClxType *result = self->function->type;

  if (node->child != NULL && result->kind == CLX_KIND_POINTER)
    pass_bounds (self, node->child, result->target->space, "clxc_a[0]");
  else if (node->child != NULL)
    visit (node->child);

  if (self->is_kernel)
    replace (
        self, node,
        format ("{ %s; goto clxc_end; }", node->child != NULL ? spell (self, node->child) : ""));
}

static const char *
visit_children (ClxInstrumenter *self, const ClxNode *node)
{
  const char *bounds = "";

  for (const ClxNode *child = node->child; child != NULL; child = child->next)
    if (child->type->target == NULL || is_null (child))
      visit (child);
    else if (node->kind == CLX_NODE_BRACES && child->kind != CLX_NODE_LITERAL &&
             child->kind != CLX_NODE_BRACES)
      pass_bounds (self, child, child->type->target->space, NULL);
    else
      bounds = visit (child);

  return node->type->target != NULL && *bounds == '\0' ? "clxc_null" : bounds;
}

const char *
clx_instrumenter_visit (ClxInstrumenter *self, const ClxNode *node)
{
  gboolean is_pointer = node->type->kind == CLX_KIND_POINTER;

  if (node->type->kind == CLX_KIND_ARRAY && node->kind != CLX_NODE_BRACES)
    return visit_place (self, node, NULL);

  switch (node->kind)
    {
    case CLX_NODE_NAME:
    case CLX_NODE_INDEX:
    case CLX_NODE_DEREFERENCE:
    case CLX_NODE_MEMBER:
      if (has_shadow (node))
        return get_shadow (self, node);
      if (node->kind == CLX_NODE_NAME && node->symbol == NULL)
        return "clxc_null";
      visit_access (self, node, CLX_SITE_READS);
      return is_pointer ? find_bounds (self, node) : "";
    case CLX_NODE_ADDRESS:
      return visit_place (self, node->child, NULL);
    case CLX_NODE_SIZEOF:
      return "";
    case CLX_NODE_STEP:
    case CLX_NODE_ASSIGN:
      return visit_assignment (self, node);
    case CLX_NODE_CHOICE:
      return is_pointer ? visit_choice (self, node) : visit_children (self, node);
    case CLX_NODE_CAST:
      return visit_cast (self, node);
    case CLX_NODE_CALL:
      if (node->symbol != NULL)
        return visit_helper_call (self, node);
      visit_builtin_call (self, node);
      return "";
    case CLX_NODE_DECLARE:
      visit_declaration (self, node);
      return "";
    case CLX_NODE_LOOP:
      visit_loop (self, node);
      return "";
    case CLX_NODE_GOTO:
      visit_goto (self, node);
      return "";
    case CLX_NODE_RETURN:
      visit_return (self, node);
      return "";
    case CLX_NODE_BLOCK:
      return is_pointer ? refuse (node->token, "gives a pointer that clexec cannot follow")
                        : visit_children (self, node);
    default:
      return visit_children (self, node);
    }
}
