/* Runs the pipeline: on a small copy of the photo, on the part of it that is zoomed into, and on
 * all of it for saving. */
public class Editor.Darkroom : Object {
    private const string PIPELINE = "resource:///example/clexec/Editor/develop.json";

    public Clx.Pipeline pipeline { get; private set; }
    public Photo? photo { get; private set; }
    public Clx.Preview? overview { get; private set; }
    public Clx.Preview? detail { get; private set; }

    /* The blur's radius in pixels of the small copy. */
    public double overview_radius { get; private set; }

    /* By the name of their input. */
    private HashTable<string, Gtk.Adjustment> sliders;

    public signal void updated (Clx.Preview preview);
    public signal void failed (Error error);

    public async Darkroom (HashTable<string, Gtk.Adjustment> sliders) throws Error {
        var context = yield Clx.Context.new_async (null);
        var engine = new Clx.ExecutionEngine (context);

        pipeline = yield new Clx.Pipeline.from_file_async (engine, File.new_for_uri (PIPELINE));
        pipeline.set_profiling (true);
        this.sliders = sliders;
        sliders["radius"].value_changed.connect (scale_radius);
    }

    private void scale_radius () {
        if (photo != null)
            overview_radius = sliders["radius"].value * photo.scale;
    }

    private Clx.Preview follow_sliders (Clx.Array pixels) throws Error {
        var preview = new Clx.Preview (pipeline, "result");

        preview.set_input ("photo", pixels);
        foreach (var name in sliders.get_keys ())
            preview.bind_input (name, sliders[name], "value");
        preview.updated.connect ((source, array) => updated (source));
        preview.failed.connect (error => failed (error));
        return preview;
    }

    public void open (Photo photo) throws Error {
        var preview = follow_sliders (photo.small);

        this.photo = photo;
        scale_radius ();
        preview.bind_input ("radius", this, "overview-radius");
        detail = null;
        overview = preview;
    }

    /* Keeps an area of the photo developed at full resolution, or none. */
    public void look_at (Gdk.Rectangle? area) throws Error {
        if (area == null) {
            detail = null;
            return;
        }

        if (detail == null)
            detail = follow_sliders (photo.full);
        detail.set_region ({ area.y, area.x }, { area.height, area.width });
    }

    public async Clx.Array develop (Clx.Array pixels, double scale = 1) throws Error {
        var inputs = new HashTable<string, Value?> (str_hash, str_equal);

        foreach (var name in sliders.get_keys ())
            inputs[name] = sliders[name].value;
        inputs["radius"] = sliders["radius"].value * scale;
        inputs["photo"] = pixels;

        var result = yield pipeline.execute_async (inputs);

        return yield result.get_array_async ("result");
    }
}
