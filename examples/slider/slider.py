#!/usr/bin/python3
"""slider.py PIPELINE.json PICTURE"""

import sys

import gi

gi.require_versions({"Clx": "1.0", "ClxGtk": "1.0", "Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Clx, ClxGtk, Gdk, GLib, Gtk  # noqa: E402

photo = Gdk.Texture.new_from_filename(sys.argv[2])
saturation = Gtk.Adjustment(lower=0, upper=3, value=1, step_increment=0.1)

engine = Clx.ExecutionEngine.new(Clx.Context.new())
pipeline = Clx.Pipeline.new_from_file(engine, sys.argv[1])
preview = Clx.Preview.new(pipeline, "result")
preview.set_input("photo", ClxGtk.array_from_texture(photo))
preview.bind_input("saturation", saturation, "value")
paintable = ClxGtk.Paintable.new(preview)

box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
box.append(Gtk.Picture(paintable=paintable, vexpand=True))
box.append(Gtk.Scale(adjustment=saturation))

loop = GLib.MainLoop()
window = Gtk.Window(child=box, title="Saturation", default_width=640, default_height=480)
window.connect("close-request", lambda _: loop.quit())
window.present()
loop.run()
