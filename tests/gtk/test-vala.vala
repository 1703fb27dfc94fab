// clexec-gtk from Vala.

void deep_pixels_survive () throws Error {
    uint16[] samples = { 1, 300, 65535, 4 };
    var array = new Clx.Array ("ushort4", { 1, 1 }, new Bytes ((uint8[]) samples));
    var back = ClxGtk.array_from_texture (ClxGtk.texture_from_array (array));

    assert_cmpstr (back.get_element_type (), EQ, "ushort4");
    assert_cmpmem (back.get_bytes ().get_data (), (uint8[]) samples);
}

void a_pixbuf_reaches_a_paintable () throws Error {
    var builder = new Clx.PipelineBuilder ("copier");

    builder.add_input ("x", "uchar[h, w, 3]");
    builder.add_buffer ("y", "uchar[h, w, 3]");
    builder.add_copy (null, "x", "y");
    builder.add_output ("y");

    var preview = new Clx.Preview (builder.build (new Clx.ExecutionEngine (new Clx.Context (null))), "y");
    var paintable = new ClxGtk.Paintable (preview);
    var pixbuf = new Gdk.Pixbuf (RGB, false, 8, 1, 2);
    var snapshot = new Gtk.Snapshot ();
    uint8[] expected = { 1, 2, 3, 255, 1, 2, 3, 255 };

    pixbuf.fill (0x01020300);
    preview.set_input ("x", ClxGtk.array_from_pixbuf (pixbuf));
    while (preview.busy)
        MainContext.default ().iteration (true);
    paintable.snapshot (snapshot, 10, 20);

    var node = (Gsk.TextureNode) snapshot.to_node ();

    assert_true (node.get_bounds ().get_height () == 20);
    assert_cmpmem (ClxGtk.array_from_texture (node.get_texture ()).get_bytes ().get_data (), expected);
}

void what_is_no_picture_throws () throws Error {
    var array = new Clx.Array ("uchar", { 1 }, new Bytes ({ 0 }));

    try {
        ClxGtk.texture_from_array (array);
        assert_not_reached ();
    } catch (Clx.Error.INVALID_ARGUMENT error) {
        assert_true ("uchar[1]" in error.message);
    }
}

delegate void Step () throws Error;

void add (string name, owned Step step) {
    Test.add_data_func ("/gtk/" + name, () => {
        try {
            step ();
        } catch (Error error) {
            assert_no_error (error);
        }
    });
}

int main (string[] args) {
    Test.init (ref args);
    // It registers the types of render nodes, also where it finds no display.
    Gtk.init_check ();
    add ("deep-pixels-survive-a-texture", deep_pixels_survive);
    add ("a-pixbuf-with-padded-rows-reaches-a-paintable", a_pixbuf_reaches_a_paintable);
    add ("what-is-no-picture-throws", what_is_no_picture_throws);
    return Test.run ();
}
