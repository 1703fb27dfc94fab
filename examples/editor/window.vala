[GtkTemplate (ui = "/example/clexec/Editor/window.ui")]
public class Editor.Window : Adw.ApplicationWindow {
    [GtkChild] public unowned Gtk.Adjustment blur;
    [GtkChild] public unowned Gtk.Adjustment sharpen;
    [GtkChild] public unowned Gtk.Adjustment exposure;
    [GtkChild] public unowned Gtk.Adjustment colour;
    [GtkChild] private unowned Gtk.Button save_button;
    [GtkChild] private unowned Gtk.Button fit_button;
    [GtkChild] private unowned Adw.ToastOverlay toasts;
    [GtkChild] private unowned Adw.PreferencesGroup times;

    public Darkroom? darkroom { get; private set; }
    public Viewport? viewport { get; private set; }

    /* A photo that was read before the device was ready. */
    private Photo? waiting;

    private HashTable<string, Gtk.Label> time_labels = new HashTable<string, Gtk.Label> (str_hash, str_equal);

    class construct {
        install_action ("view.zoom-in", null, self => ((Window) self).viewport?.zoom_in ());
        install_action ("view.zoom-out", null, self => ((Window) self).viewport?.zoom_out ());
        install_action ("view.fit", null, self => ((Window) self).viewport?.fit ());
        add_binding_action (Gdk.Key.plus, CONTROL_MASK, "view.zoom-in", null);
        add_binding_action (Gdk.Key.minus, CONTROL_MASK, "view.zoom-out", null);
        add_binding_action (Gdk.Key.@0, CONTROL_MASK, "view.fit", null);
    }

    public Window (Gtk.Application? application) {
        Object (application: application);
        start.begin ();
    }

    private async void start () {
        var sliders = new HashTable<string, Gtk.Adjustment> (str_hash, str_equal);

        sliders["radius"] = blur;
        sliders["amount"] = sharpen;
        sliders["stops"] = exposure;
        sliders["saturation"] = colour;
        try {
            darkroom = yield new Darkroom (sliders);
            darkroom.updated.connect (show_times);
            darkroom.failed.connect (report);
            times.description = darkroom.pipeline.get_engine ().get_context ().get_device ().get_name ();

            toasts.child = viewport = new Viewport (darkroom);
            viewport.notify["zoom"].connect (show_zoom);
            show_waiting ();
        } catch (Error error) {
            report (error);
        }
    }

    private void report (Error error) {
        toasts.add_toast (new Adw.Toast (Markup.escape_text (error.message)) { timeout = 0 });
    }

    private void show_waiting () throws Error {
        if (darkroom == null || waiting == null)
            return;

        darkroom.open (waiting);
        waiting = null;
        save_button.sensitive = true;
    }

    private void show_zoom () {
        fit_button.label = viewport.zoom > 0 ? "%.0f%%".printf (100 * viewport.zoom) : "Fit";
    }

    private void show_times (Clx.Preview preview) {
        if (preview != (darkroom.detail ?? darkroom.overview))
            return;

        try {
            foreach (var stage in preview.get_result ().list_stages ())
                show_time (stage);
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

        if (stage.get_runs () == 0)
            time_labels[name].label = "kept";
        else
            time_labels[name].label = "%s%.2f ms".printf (stage.get_n_merged () > 1 ? "merged · " : "",
                                                          stage.get_duration_ns () / 1e6);
    }

    public async void open (File file) {
        try {
            waiting = yield Photo.load (file);
            title = file.get_basename ().make_valid ();
            show_waiting ();
        } catch (Error error) {
            report (error);
        }
    }

    public async void save (File file) {
        var holder = application;

        // Closing the window must not cut the save short.
        holder?.hold ();
        try {
            yield Photo.save (yield darkroom.develop (darkroom.photo.full), file);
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
