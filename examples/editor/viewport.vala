/* Shows a darkroom's photo, fitted or zoomed. The wheel zooms, and dragging or the arrow keys pan.
 * The overview fills in around the detail, so panning never shows a gap. */
public class Editor.Viewport : Gtk.Widget {
    private const double[] ZOOMS = { 0.5, 1, 2, 4 };
    private const int KEY_STEP = 64;

    public Darkroom darkroom { get; construct; }

    /* Pixels of the screen for one of the photo, or 0 to fit it. */
    public double zoom { get; private set; }

    private ClxGtk.Paintable? overview;
    private ClxGtk.Paintable? detail;

    /* The point of the photo that is in the middle. */
    private double centre_x;
    private double centre_y;
    private Graphene.Point dragged;
    private Graphene.Point pointer;

    public Viewport (Darkroom darkroom) {
        Object (darkroom: darkroom, overflow: Gtk.Overflow.HIDDEN, focusable: true);
    }

    construct {
        var wheel = new Gtk.EventControllerScroll (VERTICAL | DISCRETE);
        var motion = new Gtk.EventControllerMotion ();
        var drag = new Gtk.GestureDrag ();
        var keys = new Gtk.EventControllerKey ();

        wheel.scroll.connect (scroll);
        motion.motion.connect ((x, y) => pointer = { (float) x, (float) y });
        drag.drag_begin.connect (begin_drag);
        drag.drag_update.connect (update_drag);
        keys.key_pressed.connect (press_key);
        add_controller (wheel);
        add_controller (motion);
        add_controller (drag);
        add_controller (keys);

        darkroom.notify["overview"].connect (show_overview);
        darkroom.notify["detail"].connect (show_detail);
        notify["scale-factor"].connect (look);
    }

    private ClxGtk.Paintable? follow (Clx.Preview? preview) {
        queue_draw ();
        if (preview == null)
            return null;

        var paintable = new ClxGtk.Paintable (preview);

        paintable.invalidate_contents.connect (queue_draw);
        return paintable;
    }

    private void show_overview () {
        overview = follow (darkroom.overview);
        fit ();
    }

    private void show_detail () {
        detail = follow (darkroom.detail);
    }

    private double get_fitting_scale () {
        return double.min ((double) get_width () / darkroom.photo.width,
                           (double) get_height () / darkroom.photo.height);
    }

    /* Units of the widget for one pixel of the photo. */
    private double get_scale () {
        return zoom > 0 ? zoom / scale_factor : get_fitting_scale ();
    }

    /* Where the photo's corner is. It is on a pixel of the screen, which keeps the detail sharp. */
    public Graphene.Point get_corner () {
        return { (float) Math.round ((get_width () / 2.0 - centre_x * get_scale ()) * scale_factor) / scale_factor,
                 (float) Math.round ((get_height () / 2.0 - centre_y * get_scale ()) * scale_factor) / scale_factor };
    }

    private static double keep_inside (double centre, double visible, int length) {
        return visible >= length ? length / 2.0 : centre.clamp (visible / 2, length - visible / 2);
    }

    /* Asks for what is visible. Its size stays the same while panning, and so does the plan. */
    private void look () {
        var photo = darkroom.photo;

        if (photo == null || get_width () == 0 || get_height () == 0)
            return;

        var scale = get_scale ();

        centre_x = keep_inside (centre_x, get_width () / scale, photo.width);
        centre_y = keep_inside (centre_y, get_height () / scale, photo.height);

        var width = int.min ((int) (get_width () / scale) + 2, photo.width);
        var height = int.min ((int) (get_height () / scale) + 2, photo.height);
        Gdk.Rectangle area = { ((int) (-get_corner ().x / scale)).clamp (0, photo.width - width),
                               ((int) (-get_corner ().y / scale)).clamp (0, photo.height - height),
                               width, height };

        try {
            if (zoom > 0)
                darkroom.look_at (area);
            else
                darkroom.look_at (null);
        } catch (Error error) {
            darkroom.failed (error);
        }
        cursor = new Gdk.Cursor.from_name (zoom > 0 ? "grab" : "default", null);
        queue_draw ();
    }

    public void fit () {
        zoom = 0;
        look ();
    }

    public void zoom_in () {
        if (darkroom.photo == null)
            return;

        foreach (var level in ZOOMS) {
            if (level > get_scale () * scale_factor) {
                zoom = level;
                break;
            }
        }
        look ();
    }

    public void zoom_out () {
        var lower = 0.0;

        foreach (var level in ZOOMS) {
            if (level < zoom && level > get_fitting_scale () * scale_factor)
                lower = level;
        }
        zoom = lower;
        look ();
    }

    /* Moves the photo by so many units of the widget. */
    public void pan (double x, double y) {
        if (zoom == 0)
            return;

        centre_x -= x / get_scale ();
        centre_y -= y / get_scale ();
        look ();
    }

    /* What is under the pointer stays there. */
    private bool scroll (double x, double y) {
        if (darkroom.photo == null || y == 0)
            return false;

        var photo_x = (pointer.x - get_corner ().x) / get_scale ();
        var photo_y = (pointer.y - get_corner ().y) / get_scale ();

        if (y < 0)
            zoom_in ();
        else
            zoom_out ();
        pan (pointer.x - get_corner ().x - photo_x * get_scale (),
             pointer.y - get_corner ().y - photo_y * get_scale ());
        return true;
    }

    private void begin_drag () {
        dragged = { 0, 0 };
        grab_focus ();
    }

    private void update_drag (double x, double y) {
        pan (x - dragged.x, y - dragged.y);
        dragged = { (float) x, (float) y };
    }

    private bool press_key (uint key, uint code, Gdk.ModifierType modifiers) {
        var x = (int) (key == Gdk.Key.Left) - (int) (key == Gdk.Key.Right);
        var y = (int) (key == Gdk.Key.Up) - (int) (key == Gdk.Key.Down);

        pan (x * KEY_STEP, y * KEY_STEP);
        return zoom > 0 && (x != 0 || y != 0);
    }

    public override void size_allocate (int width, int height, int baseline) {
        look ();
    }

    public override void snapshot (Gtk.Snapshot snapshot) {
        if (overview == null)
            return;

        var scale = get_scale ();

        snapshot.translate (get_corner ());
        snapshot.scale ((float) scale, (float) scale);
        if (detail == null || detail.preview.get_array () == null) {
            overview.snapshot (snapshot, darkroom.photo.width, darkroom.photo.height);
            return;
        }

        // While panning, this is where an earlier region lay.
        unowned var origin = detail.preview.get_origin ();
        var area = Graphene.Rect ().init (origin[1], origin[0], detail.get_intrinsic_width (),
                                          detail.get_intrinsic_height ());

        snapshot_around (snapshot, area);
        snapshot.translate (area.origin);
        detail.snapshot (snapshot, area.size.width, area.size.height);
    }

    /* The overview would shine through where the photo is transparent. */
    private void snapshot_around (Gtk.Snapshot snapshot, Graphene.Rect hole) {
        float width = darkroom.photo.width, height = darkroom.photo.height;
        var top = hole.origin.y, left = hole.origin.x;
        var bottom = top + hole.size.height, right = left + hole.size.width;
        Graphene.Rect[] sides = {
            { { 0, 0 }, { width, top } },
            { { 0, bottom }, { width, height - bottom } },
            { { 0, top }, { left, hole.size.height } },
            { { right, top }, { width - right, hole.size.height } },
        };

        foreach (var side in sides) {
            snapshot.push_clip (side);
            overview.snapshot (snapshot, width, height);
            snapshot.pop ();
        }
    }
}
