/* Picture files. Decoding, scaling and encoding run in a thread, so the window stays live. */
public class Editor.Photo : Object {
    private const int SMALL_SIZE = 1280;

    public Clx.Array full { get; private set; }
    public Clx.Array small { get; private set; }
    public int width { get; private set; }
    public int height { get; private set; }

    /* The small copy's size over the photo's. */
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

    private void decode (File file) throws Error {
        var stored = new Gdk.Pixbuf.from_stream (file.read ());
        var rgba = stored.apply_embedded_orientation ().add_alpha (false, 0, 0, 0);

        width = rgba.width;
        height = rgba.height;
        scale = double.min (1, (double) SMALL_SIZE / int.max (width, height));
        full = ClxGtk.array_from_pixbuf (rgba);
        small = ClxGtk.array_from_pixbuf (rgba.scale_simple (int.max (1, (int) (width * scale)),
                                                             int.max (1, (int) (height * scale)), BILINEAR));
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
