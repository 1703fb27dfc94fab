[GtkTemplate (ui = "/example/clexec/Editor/window.ui")]
public class Editor.Window : Adw.ApplicationWindow {
    [GtkChild] public unowned Gtk.Adjustment blur;
    [GtkChild] public unowned Gtk.Adjustment sharpen;
    [GtkChild] public unowned Gtk.Adjustment exposure;
    [GtkChild] public unowned Gtk.Adjustment colour;
    [GtkChild] public unowned Gtk.Picture picture;
    [GtkChild] private unowned Gtk.Button save_button;
    [GtkChild] private unowned Adw.ToastOverlay toasts;
    [GtkChild] private unowned Adw.PreferencesGroup times;

    public Darkroom? darkroom { get; private set; }
    public Photo? photo { get; private set; }

    /* Whether the picture shows what the sliders say. */
    public bool settled { get; private set; }

    private HashTable<string, Gtk.Label> time_labels = new HashTable<string, Gtk.Label> (str_hash, str_equal);

    public Window (Gtk.Application? application) {
        Object (application: application);
        start.begin ();
    }

    private async void start () {
        try {
            darkroom = yield new Darkroom ();
            darkroom.previewed.connect (show_preview);
            darkroom.failed.connect (report);
            times.description = darkroom.pipeline.get_engine ().get_context ().get_device ().get_name ();
            update ();
        } catch (Error error) {
            report (error);
        }
    }

    public override bool close_request () {
        darkroom?.shut ();
        return base.close_request ();
    }

    private void report (Error error) {
        toasts.add_toast (new Adw.Toast (Markup.escape_text (error.message)) { timeout = 0 });
    }

    public Settings read_sliders () {
        return { blur.value, sharpen.value, exposure.value, colour.value };
    }

    [GtkCallback]
    private void update () {
        settled = false;
        if (darkroom == null || photo == null)
            return;

        save_button.sensitive = true;
        darkroom.request_preview.begin (photo, read_sliders ());
    }

    private void show_preview (Clx.PipelineResult result, bool current) {
        try {
            var pixels = result.get_array ("result");
            var width = (int) pixels.get_shape ()[1];

            picture.paintable = new Gdk.MemoryTexture (width, (int) pixels.get_shape ()[0], R8G8B8A8,
                                                       pixels.get_bytes (), 4 * width);
            foreach (var stage in result.list_stages ())
                show_time (stage);
            settled = current;
        } catch (Error error) {
            report (error);
        }
    }

    private void show_time (Clx.StageRecord stage) throws Error {
        var name = stage.get_name ();

        if (!(name in time_labels)) {
            var row = new Adw.ActionRow () { title = name };

            time_labels[name] = new Gtk.Label (null) { css_classes = { "dim-label", "numeric" } };
            row.add_suffix (time_labels[name]);
            times.add (row);
        }

        time_labels[name].label = "%s%.2f ms".printf (stage.get_n_merged () > 1 ? "merged · " : "",
                                                      stage.get_duration_ns () / 1e6);
    }

    public async void open (File file) {
        try {
            photo = yield Photo.load (file);
            title = file.get_basename ().make_valid ();
            update ();
        } catch (Error error) {
            report (error);
        }
    }

    public async void save (File file) {
        var holder = application;

        // Closing the window must not cut the save short.
        holder?.hold ();
        try {
            yield Photo.save (yield darkroom.develop (photo.full, read_sliders ()), file);
            toasts.add_toast (new Adw.Toast ("Saved"));
        } catch (Error error) {
            report (error);
        }
        holder?.release ();
    }

    private async File? choose (Gtk.FileChooserAction action) {
        var chooser = new Gtk.FileChooserNative (null, this, action, null, null) { modal = true };
        File? chosen = null;

        if (action == SAVE)
            chooser.set_current_name ("edited.png");
        chooser.response.connect ((source, response) => {
            if (response == Gtk.ResponseType.ACCEPT)
                chosen = ((Gtk.FileChooser) source).get_file ();
            choose.callback ();
        });
        chooser.show ();
        yield;
        return chosen;
    }

    [GtkCallback]
    private void choose_picture () {
        choose.begin (OPEN, (source, task) => {
            var file = choose.end (task);

            if (file != null)
                open.begin (file);
        });
    }

    [GtkCallback]
    private void choose_destination () {
        choose.begin (SAVE, (source, task) => {
            var file = choose.end (task);

            if (file != null)
                save.begin (file);
        });
    }
}
