public struct Editor.Settings {
    public double blur_radius;
    public double sharpen_amount;
    public double exposure_stops;
    public double saturation;
}

/* All of the editor's use of clexec. */
public class Editor.Darkroom : Object {
    private const string PIPELINE = "resource:///example/clexec/Editor/develop.json";

    public Clx.Pipeline pipeline { get; private set; }

    private Clx.Stream previews;
    private uint64 n_requested;

    /* `current` is false if the settings have changed again since. */
    public signal void previewed (Clx.PipelineResult result, bool current);
    public signal void failed (Error error);

    public async Darkroom () throws Error {
        var context = yield Clx.Context.new_async (null);
        var engine = new Clx.ExecutionEngine (context);

        pipeline = yield new Clx.Pipeline.from_file_async (engine, File.new_for_uri (PIPELINE));
        pipeline.set_profiling (true);

        // A slider moves faster than a device works. Such a stream skips what is out of date.
        previews = new Clx.Stream (pipeline);
        previews.set_latest_only (true);
        previews.set_copies_inputs (false);
        deliver_previews.begin ();
    }

    private static HashTable<string, Value?> inputs (Clx.Array pixels, Settings settings,
                                                     double scale) {
        var table = new HashTable<string, Value?> (str_hash, str_equal);

        table["photo"] = pixels;
        table["radius"] = settings.blur_radius * scale;
        table["amount"] = settings.sharpen_amount;
        table["stops"] = settings.exposure_stops;
        table["saturation"] = settings.saturation;
        return table;
    }

    private async void deliver_previews () {
        try {
            Clx.StreamItem? item;

            while ((item = yield previews.pull_async ()) != null)
                deliver (item);
        } catch (Error error) {
            failed (error);
        }
    }

    private void deliver (Clx.StreamItem item) {
        try {
            previewed (item.get_result (), item.get_index () + 1 == n_requested);
        } catch (Error error) {
            failed (error);
        }
    }

    public async void request_preview (Photo photo, Settings settings) {
        n_requested++;
        try {
            yield previews.push_async (inputs (photo.preview, settings, photo.scale));
        } catch (Error error) {
            failed (error);
        }
    }

    public async Clx.Array develop (Clx.Array pixels, Settings settings, double scale = 1)
        throws Error {
        var result = yield pipeline.execute_async (inputs (pixels, settings, scale));

        return yield result.get_output ("result").read_async ();
    }

    /* Lets the loop that delivers previews end, and with it this object. */
    public void shut () {
        previews.end ();
    }
}
