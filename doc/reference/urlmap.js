// Where links into other libraries lead.
baseURLs = [
    ['Clx', '../clexec-1.0/'],
    ['Gdk', 'https://docs.gtk.org/gdk4/'],
    ['GdkPixbuf', 'https://docs.gtk.org/gdk-pixbuf/'],
    ['GLib', 'https://docs.gtk.org/glib/'],
    ['GObject', 'https://docs.gtk.org/gobject/'],
    ['Gio', 'https://docs.gtk.org/gio/'],
];
