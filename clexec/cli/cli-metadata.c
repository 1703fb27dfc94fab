#include "cli-metadata.h"

#define PNG_FIRST_CHUNK 8
#define PNG_CHUNK_FRAME_BYTES 12
#define PNG_DEPTH_OFFSET 24
#define PNM_HEADER_BYTES 1024
#define JPEG_START "\xff\xd8"
#define JPEG_SCAN "\xff\xda"
#define JPEG_END "\xff\xd9"
#define EXIF_ENTRY_BYTES 12
#define EXIF_ORIENTATION 0x0112

static gboolean
has_text (GBytes *contents, gsize offset, const char *text)
{
  const char *found = g_bytes_get_region (contents, 1, offset, strlen (text));

  return found != NULL && memcmp (found, text, strlen (text)) == 0;
}

/* 0 past the end. */
static gsize
read_number (GBytes *contents, gsize offset, guint size_bytes, gboolean big_endian)
{
  const guint8 *data = g_bytes_get_region (contents, 1, offset, size_bytes);
  gsize number = 0;

  for (guint i = 0; data != NULL && i < size_bytes; i++)
    number = number << 8 | data[big_endian ? i : size_bytes - 1 - i];
  return number;
}

static gboolean
is_deep_pnm (GBytes *contents)
{
  g_autofree char *header = g_strndup (g_bytes_get_data (contents, NULL),
                                       MIN (g_bytes_get_size (contents), PNM_HEADER_BYTES));
  g_autoptr (GRegex) regex =
      g_regex_new ("^P[2356](?:(?:\\s|#.*\\n)+(\\d+)){3}", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *largest = NULL;

  if (!g_regex_match (regex, header, 0, &match))
    return FALSE;

  largest = g_match_info_fetch (match, 1);
  return g_ascii_strtoull (largest, NULL, 10) > G_MAXUINT8;
}

gboolean
cli_metadata_is_deep (GBytes *contents, GdkPixbuf *pixbuf)
{
  const char *tiff_bits = gdk_pixbuf_get_option (pixbuf, "bits-per-sample");

  if (has_text (contents, 1, "PNG"))
    return read_number (contents, PNG_DEPTH_OFFSET, 1, TRUE) > 8;
  return tiff_bits != NULL ? g_ascii_strtoull (tiff_bits, NULL, 10) > 8 : is_deep_pnm (contents);
}

gboolean
cli_metadata_is_premultiplied (GBytes *contents)
{
  return has_text (contents, 0, "II") || has_text (contents, 0, "MM");
}

/* 0 if the Exif data at @start does not say. */
static gsize
read_orientation (GBytes *contents, gsize start)
{
  gboolean big_endian = has_text (contents, start, "MM");
  gsize directory = start + read_number (contents, start + 4, 4, big_endian);
  gsize n_entries = read_number (contents, directory, 2, big_endian);

  for (gsize entry = directory + 2; n_entries-- > 0; entry += EXIF_ENTRY_BYTES)
    if (read_number (contents, entry, 2, big_endian) == EXIF_ORIENTATION)
      return read_number (contents, entry + 8, 2, big_endian);
  return 0;
}

/* Where the data of the first chunk of that name starts, or 0. */
static gsize
find_png_chunk (GBytes *contents, const char *name)
{
  for (gsize chunk = PNG_FIRST_CHUNK; chunk < g_bytes_get_size (contents);
       chunk += PNG_CHUNK_FRAME_BYTES + read_number (contents, chunk, 4, TRUE))
    if (has_text (contents, chunk + 4, name))
      return chunk + 8;
  return 0;
}

void
cli_metadata_add_orientation (GBytes *contents, GdkPixbuf *pixbuf)
{
  gsize exif = has_text (contents, 1, "PNG") ? find_png_chunk (contents, "eXIf") : 0;

  if (exif > 0)
    {
      g_autofree char *text = g_strdup_printf ("%zu", read_orientation (contents, exif));

      gdk_pixbuf_set_option (pixbuf, "orientation", text);
    }
}

/* The segments before the first scan are skipped: a thumbnail among them has an end of its own. */
static gboolean
has_jpeg_end (GBytes *contents)
{
  gsize size_bytes, offset = 2;
  const char *data = g_bytes_get_data (contents, &size_bytes);

  while (has_text (contents, offset, "\xff") && !has_text (contents, offset, JPEG_SCAN))
    offset += has_text (contents, offset, "\xff\xff")
                  ? 1
                  : 2 + read_number (contents, offset + 2, 2, TRUE);

  return offset < size_bytes && memmem (data + offset, size_bytes - offset, JPEG_END, 2) != NULL;
}

gboolean
cli_metadata_lacks_end (GBytes *contents)
{
  if (has_text (contents, 1, "PNG"))
    return find_png_chunk (contents, "IEND") == 0;
  return has_text (contents, 0, JPEG_START) && !has_jpeg_end (contents);
}
