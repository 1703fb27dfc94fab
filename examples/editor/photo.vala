/* Picture files. Decoding, scaling and encoding run in a thread, so the window stays live. */
public class Editor.Photo : Object {
    private const int PREVIEW_SIZE = 1280;

    public Clx.Array full { get; private set; }
    public Clx.Array preview { get; private set; }

    /* The preview's size over the photo's. */
    public double scale { get; private set; }

    private delegate void Job () throws Error;

    private static async void in_thread (owned Job job) throws Error {
        Error? failure = null;
        var thread = new Thread<void> ("photo", () => {
            try {
                job ();
            } catch (Error error) {
                failure = error;
            }
            Idle.add (in_thread.callback);
        });

        yield;
        thread.join ();
        if (failure != null)
            throw failure;
    }

    private static Clx.Array to_array (Gdk.Pixbuf pixbuf) throws Error {
        return new Clx.Array ("uchar4", { pixbuf.height, pixbuf.width }, pixbuf.read_pixel_bytes ());
    }

    private void decode (File file) throws Error {
        var stored = new Gdk.Pixbuf.from_stream (file.read ());
        var rgba = stored.apply_embedded_orientation ().add_alpha (false, 0, 0, 0);

        scale = double.min (1, (double) PREVIEW_SIZE / int.max (rgba.width, rgba.height));
        full = to_array (rgba);
        preview = to_array (rgba.scale_simple (int.max (1, (int) (rgba.width * scale)),
                                               int.max (1, (int) (rgba.height * scale)), BILINEAR));
    }

    public static async Photo load (File file) throws Error {
        var photo = new Photo ();

        yield in_thread (() => photo.decode (file));
        return photo;
    }

    /* Writes JPEG if the name asks for it, else PNG. */
    public static async void save (Clx.Array pixels, File file) throws Error {
        var name = file.get_basename ().down ();
        var format = name.has_suffix (".jpg") || name.has_suffix (".jpeg") ? "jpeg" : "png";
        var width = (int) pixels.get_shape ()[1];
        var pixbuf = new Gdk.Pixbuf.from_bytes (pixels.get_bytes (), RGB, true, 8, width,
                                                (int) pixels.get_shape ()[0], 4 * width);

        yield in_thread (() => {
            uint8[] contents;

            pixbuf.save_to_buffer (out contents, format);
            file.replace_contents (contents, null, false, NONE, null);
        });
    }
}
