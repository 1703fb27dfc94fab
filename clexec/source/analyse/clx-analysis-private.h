#pragma once

#include "clexec/base/clx-parameter-private.h"
#include "clexec/source/parse/clx-extent-private.h"

#define CLX_MAX_ANALYSED_PARAMETERS 64

/* The preprocessed and scanned form of one program. It never changes, and threads may share it. */
typedef struct _ClxTranslationUnit ClxTranslationUnit;

typedef enum
{
  CLX_IMAGE_USE_FLOAT = 1 << 0,    /* read_imagef, write_imagef, and the half forms */
  CLX_IMAGE_USE_SIGNED = 1 << 1,   /* read_imagei, write_imagei */
  CLX_IMAGE_USE_UNSIGNED = 1 << 2, /* read_imageui, write_imageui */
  CLX_IMAGE_USE_UNKNOWN = 1 << 3,
} ClxImageUse;

/* What a kernel may do with one parameter. Where the analysis cannot tell, it says TRUE. */
typedef struct
{
  gboolean read;
  gboolean written;
  gboolean escapes; /* cast to another type, or lost from sight */
  ClxImageUse image_use;
  gboolean own_element;    /* each item touches only the element that its ids select */
  gboolean overwritten;    /* each item within the guard assigns that element before reading it */
  gboolean decides_layout; /* an integer that is a stride or the bound of a guard */
  gboolean is_stride;      /* a stride or a radius, without whose value no elements can be told */
} ClxParameterFacts;

/* The private arrays and structs of one item, with those of its helpers. */
typedef struct
{
  guint64 least_bytes; /* without what a compiler may share or leave out */
  guint64 most_bytes;  /* CLX_UNKNOWN_BYTES unless all was read and every size can be told */
} ClxPrivateSize;

/* The rest of the analysis, for the generators. */
typedef struct _ClxKernelModel ClxKernelModel;

/* What is known of a kernel. Where the analysis cannot tell, it says the careful thing. */
typedef struct
{
  gboolean depends_on_groups; /* the result may change with the local size */
  gboolean has_barrier;
  gboolean may_print;
  gboolean has_aggregates; /* variables that are arrays or structs, and so may be large */
  gboolean elementwise;    /* it can be fused on both sides */
  gboolean may_read_neighbours;
  ClxPrivateSize private_size;
  guint n_parameters;
  ClxParameterFacts *parameters;
  char *reason; /* why it is not element-wise, with the file and line; else NULL */
  ClxKernelModel *model;
} ClxKernelFacts;

/* @text is assembled text that the driver has compiled. @driver_macros maps each name of
 * clx_source_list_driver_macros() that the driver defines to its integer value, as text, or
 * to "" if it has none. It may be NULL. */
ClxTranslationUnit *clx_translation_unit_new (const char *text, GHashTable *driver_macros);
void clx_translation_unit_free (ClxTranslationUnit *unit);

/* Refuses a kernel that is sure to reach a cycle of calls, unless all of those are tail calls and
 * that is allowed. */
gboolean clx_translation_unit_check_recursion (const ClxTranslationUnit *unit,
                                               const char *kernel_name, gboolean allows_tail_calls,
                                               GError **error);

/* Never fails. The facts keep pointers into @unit and @parameters, which must outlive them. */
ClxKernelFacts *clx_kernel_facts_new (const ClxTranslationUnit *unit, const char *kernel_name,
                                      ClxParameter *const *parameters, guint n_parameters);
void clx_kernel_facts_free (ClxKernelFacts *facts);

/* Whether the program of @first sets extensions, and that of @second is another with pragmas. */
gboolean clx_kernel_facts_pragmas_clash (const ClxKernelFacts *first, const ClxKernelFacts *second);

/* What a sampler gives for whole coordinates. All but the first give that very pixel, if it is
 * inside the image. */
typedef enum
{
  CLX_SAMPLING_OTHER,
  CLX_SAMPLING_INSIDE, /* outside, nothing is defined */
  CLX_SAMPLING_EDGE,
  CLX_SAMPLING_BORDER,
} ClxSampling;

/* What is known of an argument: an integer's components, a real's bits as a double, a buffer's size
 * in bytes (0 for null), an image's width, height and depth, or a ClxSampling. Equal amounts have
 * equal bytes. */
typedef struct
{
  gint64 is_known;
  gint64 values[4];
} ClxAmount;

/* Of the @bytes that a kernel is given for a value. */
ClxAmount clx_amount_from_value (const ClxParameter *parameter, gconstpointer bytes);

typedef struct
{
  guint64 global[3];
  guint64 offset[3];
  guint64 local[3];         /* all 0 if it is not known */
  const ClxAmount *amounts; /* one for each parameter */
} ClxLaunchShape;

/* Bytes on the first axis, or pixels; both ends included. It may reach beyond the memory. */
typedef struct
{
  gboolean is_empty;
  gint64 first[3];
  gint64 last[3];
} ClxBox;

/* What one launch may do to the memory of one parameter. */
typedef struct
{
  gboolean is_understood; /* if not, the rest says that anything may happen */
  gboolean reads_old;     /* an item may read what it has not written itself */
  ClxBox read;
  ClxBox written;
  guint64 most_written;    /* bytes or pixels */
  gboolean writes_by_data; /* all its writes are under one condition on data */
} ClxFootprint;

ClxFootprint clx_find_footprint (const ClxKernelFacts *facts, const ClxLaunchShape *shape,
                                 guint parameter);

/* Whether an item may read through @source what another writes through @destination, if those are
 * the same memory. Unless they @start_together, only their overlap is known. */
gboolean clx_items_may_collide (const ClxKernelFacts *facts, const ClxLaunchShape *shape,
                                guint source, guint destination, gboolean start_together);

/* Refuses a launch in which an item is sure to pass the end of a buffer at its own element, and
 * sets @culprit to that parameter. The message is a clause to follow "but". */
gboolean clx_check_overrun (const ClxKernelFacts *facts, const ClxLaunchShape *shape,
                            guint *culprit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxTranslationUnit, clx_translation_unit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ClxKernelFacts, clx_kernel_facts_free)
