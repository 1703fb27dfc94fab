Gtk.Window make_window (File file, Gdk.Texture photo) throws Error {
    var saturation = new Gtk.Adjustment (1, 0, 3, 0.1, 0, 0);

    var engine = new Clx.ExecutionEngine (new Clx.Context (null));
    var pipeline = new Clx.Pipeline.from_file (engine, file);
    var preview = new Clx.Preview (pipeline, "result");
    preview.set_input ("photo", ClxGtk.array_from_texture (photo));
    preview.bind_input ("saturation", saturation, "value");
    var paintable = new ClxGtk.Paintable (preview);

    var box = new Gtk.Box (VERTICAL, 0);
    box.append (new Gtk.Picture.for_paintable (paintable) { vexpand = true });
    box.append (new Gtk.Scale (HORIZONTAL, saturation));
    return new Gtk.Window () { child = box, title = "Saturation", default_width = 640, default_height = 480 };
}

int main (string[] args) {
    if (args.length != 3) {
        printerr ("Usage: %s PIPELINE.json PICTURE\n", args[0]);
        return 2;
    }

    Gtk.init ();
    try {
        make_window (File.new_for_path (args[1]), Gdk.Texture.from_filename (args[2])).present ();
    } catch (Error error) {
        printerr ("%s\n", error.message);
        return 1;
    }

    while (Gtk.Window.get_toplevels ().get_n_items () > 0)
        MainContext.default ().iteration (true);
    return 0;
}
