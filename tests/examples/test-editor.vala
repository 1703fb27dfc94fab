// Drives the editor's window. Leaves editor.png in the build folder.

Editor.Window window;
File folder;

void settle () {
    while (window.darkroom?.overview == null || window.viewport.get_width () == 0 ||
           window.darkroom.overview.busy || (window.darkroom.detail?.busy ?? false))
        MainContext.default ().iteration (true);
}

Clx.Array develop (Clx.Array pixels, double scale = 1) throws Error {
    AsyncResult? task = null;

    window.darkroom.develop.begin (pixels, scale, (source, result) => task = result);
    while (task == null)
        MainContext.default ().iteration (true);
    return window.darkroom.develop.end (task);
}

Bytes get_overview () {
    return window.darkroom.overview.get_array ().get_bytes ();
}

/* Checks that the viewport, at 100%, draws exactly its part of `whole`. */
void assert_shows (Clx.Array whole) throws Error {
    var viewport = window.viewport;
    int width = viewport.get_width (), height = viewport.get_height ();
    int left = (int) (-viewport.get_corner ().x), top = (int) (-viewport.get_corner ().y);
    var snapshot = new Gtk.Snapshot ();

    viewport.snapshot (snapshot);

    var drawn = window.get_renderer ().render_texture (snapshot.to_node (), { { 0, 0 }, { width, height } });
    var pixels = ClxGtk.array_from_texture (drawn).get_bytes ();
    var photo_width = whole.get_shape ()[1];

    for (var y = 0; y < height; y++) {
        var wanted = new Bytes.from_bytes (whole.get_bytes (), 4 * ((top + y) * photo_width + left), 4 * width);

        assert_true (new Bytes.from_bytes (pixels, 4 * y * width, 4 * width).compare (wanted) == 0);
    }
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
    assert_true (get_overview ().compare (window.darkroom.photo.small.get_bytes ()) == 0);
}

void drag_a_slider () throws Error {
    var photo = window.darkroom.photo;
    int n_moves = 0, n_previews = 0;
    int64 last = get_monotonic_time (), longest = 0;

    window.darkroom.updated.connect (() => n_previews++);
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
    assert_true (get_overview ().compare (photo.small.get_bytes ()) != 0);
    assert_true (get_overview ().compare (develop (photo.small, photo.scale).get_bytes ()) == 0);
}

void zoom_and_pan () throws Error {
    var viewport = window.viewport;

    window.blur.value = 0;
    window.sharpen.value = 1.5;
    window.exposure.value = 0.4;
    window.activate_action_variant ("view.zoom-in", null);
    window.activate_action_variant ("view.zoom-in", null);
    assert_true (viewport.zoom == 1);
    settle ();
    window.colour.value = 1.3;

    var whole = develop (window.darkroom.photo.full);

    settle ();
    assert_shows (whole);
    assert_true (window.darkroom.detail.get_array ().get_shape ()[1] <= viewport.get_width () + 2);

    for (var i = 0; i < 20; i++) {
        viewport.pan (-17.3, 9.1);
        MainContext.default ().iteration (false);
    }
    settle ();
    assert_shows (whole);

    viewport.pan (10000, 10000);
    settle ();
    assert_true (viewport.get_corner ().x == 0 && viewport.get_corner ().y == 0);
    assert_shows (whole);

    viewport.pan (-10000, -10000);
    settle ();
    assert_true (viewport.get_corner ().x == viewport.get_width () - window.darkroom.photo.width);
    assert_shows (whole);

    window.activate_action_variant ("view.zoom-out", null);
    assert_true (viewport.zoom == 0.5);
    window.activate_action_variant ("view.fit", null);
    assert_null (window.darkroom.detail);
}

void save_in_full () throws Error {
    var file = folder.get_child ("edited.png");
    var saved = false;

    settle ();
    take_screenshot ();

    window.save.begin (file, () => saved = true);
    while (!saved)
        MainContext.default ().iteration (true);

    var pixels = new Gdk.Pixbuf.from_file (file.get_path ()).read_pixel_bytes ();

    file.delete ();
    assert_true (pixels.compare (develop (window.darkroom.photo.full).get_bytes ()) == 0);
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
    add ("zooms-and-pans-at-full-resolution", zoom_and_pan);
    add ("saves-at-full-size", save_in_full);
    return Test.run ();
}
