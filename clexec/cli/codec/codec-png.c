/* The chunks of a PNG file that libvips 8.14 does not tell of, overlooks or writes twice. */

#include "codec-private.h"

#define SIGNATURE_BYTES 8
#define FRAME_BYTES 12 /* a chunk's length and type before its data, and its checksum after */
#define UNIT_METRE 1

typedef struct
{
  const guint8 *data; /* NULL if there is no such chunk */
  gsize size_bytes;
  gsize start, end; /* in the file, with the frame */
} Chunk;

static guint32
load_number (const guint8 *bytes)
{
  guint32 number;

  memcpy (&number, bytes, sizeof number);
  return GUINT32_FROM_BE (number);
}

static Chunk
find_chunk (GBytes *contents, gsize start, const char *type)
{
  const guint8 *frame;

  while ((frame = g_bytes_get_region (contents, FRAME_BYTES, start, 1)) != NULL &&
         load_number (frame) <= g_bytes_get_size (contents) - start - FRAME_BYTES &&
         memcmp (frame + 4, "IEND", 4) != 0)
    {
      Chunk chunk = { frame + 8, load_number (frame), start };

      start = chunk.end = start + FRAME_BYTES + chunk.size_bytes;
      if (memcmp (frame + 4, type, 4) == 0)
        return chunk;
    }

  return (Chunk){ NULL };
}

/* ImageMagick puts the Exif data behind the pixels. Exif data always has a resolution, which is
 * often made up, so the file's own comes first. */
void
codec_inspect_png (GBytes *contents, CodecPicture *picture, VipsImage *metadata)
{
  Chunk animation = find_chunk (contents, SIGNATURE_BYTES, "acTL");
  Chunk exif = find_chunk (contents, SIGNATURE_BYTES, "eXIf");
  Chunk resolution = find_chunk (contents, SIGNATURE_BYTES, "pHYs");

  picture->is_animated_png = animation.size_bytes >= 4 && load_number (animation.data) > 1;
  if (exif.size_bytes > 0 && vips_image_get_typeof (metadata, VIPS_META_EXIF_NAME) == 0)
    {
      vips_image_set_blob_copy (metadata, VIPS_META_EXIF_NAME, exif.data, exif.size_bytes);
      vips_error_clear ();
    }
  if (resolution.size_bytes == 9 && resolution.data[8] == UNIT_METRE)
    {
      metadata->Xres = load_number (resolution.data) / 1000.0;
      metadata->Yres = load_number (resolution.data + 4) / 1000.0;
    }
}

gsize
codec_drop_second_exif (guint8 *png, gsize size_bytes)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (png, size_bytes);
  Chunk first = find_chunk (contents, SIGNATURE_BYTES, "eXIf");
  Chunk second = first.data != NULL ? find_chunk (contents, first.end, "eXIf") : first;

  if (second.data != NULL)
    memmove (png + second.start, png + second.end, size_bytes - second.end);
  return size_bytes - (second.end - second.start);
}
