int main (string[] args) {
    var application = new Adw.Application ("example.clexec.Editor", HANDLES_OPEN | NON_UNIQUE);

    application.activate.connect (() => new Editor.Window (application).present ());
    application.open.connect ((files, hint) => {
        foreach (var file in files) {
            var window = new Editor.Window (application);

            window.open.begin (file);
            window.present ();
        }
    });
    return application.run (args);
}
