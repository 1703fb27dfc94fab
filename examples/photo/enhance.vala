async void enhance (string pipeline_path, string picture_path, string output_path) throws Error {
    var rgba = new Gdk.Pixbuf.from_file (picture_path).add_alpha (false, 0, 0, 0);
    var inputs = new HashTable<string, Value?> (str_hash, str_equal);
    inputs["photo"] = new Clx.Array ("uchar4", { rgba.height, rgba.width }, rgba.read_pixel_bytes ());

    var context = yield Clx.Context.new_async (null);
    var engine = new Clx.ExecutionEngine (context);
    var file = File.new_for_path (pipeline_path);
    var pipeline = yield new Clx.Pipeline.from_file_async (engine, file);
    var result = yield pipeline.execute_async (inputs);
    var pixels = yield result.get_output ("result").read_async ();

    new Gdk.Pixbuf.from_bytes (pixels.get_bytes (), RGB, true, 8, rgba.width, rgba.height,
                               4 * rgba.width).save (output_path, "png");
}

int main (string[] args) {
    var loop = new MainLoop ();
    var status = 0;

    if (args.length != 4) {
        printerr ("Usage: %s PIPELINE.json PICTURE OUTPUT.png\n", args[0]);
        return 2;
    }

    enhance.begin (args[1], args[2], args[3], (source, task) => {
        try {
            enhance.end (task);
        } catch (Error error) {
            printerr ("%s\n", error.message);
            status = 1;
        }
        loop.quit ();
    });
    loop.run ();
    return status;
}
