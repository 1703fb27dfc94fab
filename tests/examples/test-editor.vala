// Drives the editor's window. Leaves editor.png in the build folder.

Editor.Window window;
File folder;

void settle () {
    while (!window.settled)
        MainContext.default ().iteration (true);
}

Clx.Array develop (Clx.Array pixels, double scale) throws Error {
    AsyncResult? task = null;

    window.darkroom.develop.begin (pixels, window.read_sliders (), scale, (source, result) => task = result);
    while (task == null)
        MainContext.default ().iteration (true);
    return window.darkroom.develop.end (task);
}

Bytes shown () {
    var texture = (Gdk.Texture) window.picture.paintable;
    var pixels = Gdk.pixbuf_get_from_texture (texture);

    return pixels.read_pixel_bytes ();
}

void open_twelve_megapixels () throws Error {
    var path = Environment.get_variable ("CLX_EDITOR_PICTURE") ??
               "/usr/lib/python3/dist-packages/sklearn/datasets/images/flower.jpg";
    var file = folder.get_child ("photo.jpg");

    new Gdk.Pixbuf.from_file (path).scale_simple (4240, 2832, BILINEAR).save (file.get_path (), "jpeg");
    window = new Editor.Window (null);
    window.present ();
    window.open.begin (file);
    settle ();
    file.delete ();
    assert_true (shown ().compare (window.photo.preview.get_bytes ()) == 0);
}

void drag_a_slider () throws Error {
    int n_moves = 0, n_previews = 0;
    int64 last = get_monotonic_time (), longest = 0;

    window.darkroom.previewed.connect (() => n_previews++);
    Timeout.add (1, () => {
        longest = int64.max (longest, get_monotonic_time () - last);
        last = get_monotonic_time ();
        window.blur.value = ++n_moves / 10.0;
        return n_moves < 300;
    });
    while (n_moves < 300)
        MainContext.default ().iteration (true);
    settle ();

    Test.message ("%d moves, %d previews, at most %.1f ms between moves", n_moves, n_previews, longest / 1e3);
    assert_true (shown ().compare (window.photo.preview.get_bytes ()) != 0);
    assert_true (shown ().compare (develop (window.photo.preview, window.photo.scale).get_bytes ()) == 0);
}

void save_in_full () throws Error {
    var file = folder.get_child ("edited.png");
    var saved = false;

    window.blur.value = 0;
    window.sharpen.value = 1.5;
    window.exposure.value = 0.4;
    window.colour.value = 1.3;
    settle ();
    take_screenshot ();

    window.save.begin (file, () => saved = true);
    while (!saved)
        MainContext.default ().iteration (true);

    var pixels = new Gdk.Pixbuf.from_file (file.get_path ()).read_pixel_bytes ();

    file.delete ();
    assert_true (pixels.compare (develop (window.photo.full, 1).get_bytes ()) == 0);
}

void take_screenshot () {
    var paintable = new Gtk.WidgetPaintable (window);
    var painted = false;
    Gsk.RenderNode? node = null;

    // The paintable is empty, or out of date, until some time after the window's next frame.
    paintable.invalidate_contents.connect (() => painted = true);
    window.queue_draw ();
    while (node == null) {
        var snapshot = new Gtk.Snapshot ();

        MainContext.default ().iteration (true);
        if (painted)
            paintable.snapshot (snapshot, window.get_width (), window.get_height ());
        node = snapshot.to_node ();
    }
    assert_true (window.get_renderer ().render_texture (node, null)
                       .save_to_png (Test.build_filename (BUILT, "editor.png")));
}

delegate void Step () throws Error;

void add (string name, owned Step step) {
    Test.add_data_func ("/editor/" + name, () => {
        try {
            step ();
        } catch (Error error) {
            assert_no_error (error);
        }
    });
}

int main (string[] args) {
    Test.init (ref args);
    // GTK warns about what a bare X server lacks, such as a session bus.
    Log.set_always_fatal (LEVEL_CRITICAL);
    Adw.init ();
    folder = File.new_for_path (Test.get_dir (BUILT));

    add ("opens-a-picture-unchanged", open_twelve_megapixels);
    add ("dragging-ends-on-the-right-picture", drag_a_slider);
    add ("saves-at-full-size", save_in_full);
    return Test.run ();
}
