#!/usr/bin/env -S gjs -m
// slider.js PIPELINE.json PICTURE

import Clx from 'gi://Clx?version=1.0';
import ClxGtk from 'gi://ClxGtk?version=1.0';
import Gdk from 'gi://Gdk?version=4.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import Gtk from 'gi://Gtk?version=4.0';
import System from 'system';

Gtk.init();
const file = Gio.File.new_for_path(System.programArgs[0]);
const photo = Gdk.Texture.new_from_filename(System.programArgs[1]);
const saturation = new Gtk.Adjustment({lower: 0, upper: 3, value: 1, step_increment: 0.1});

const engine = Clx.ExecutionEngine.new(Clx.Context.new(null, null));
const pipeline = Clx.Pipeline.new_from_file(engine, file, null);
const preview = Clx.Preview.new(pipeline, 'result');
preview.set_input('photo', ClxGtk.array_from_texture(photo));
preview.bind_input('saturation', saturation, 'value');
const paintable = ClxGtk.Paintable.new(preview);

const box = new Gtk.Box({orientation: Gtk.Orientation.VERTICAL});
box.append(new Gtk.Picture({paintable, vexpand: true}));
box.append(new Gtk.Scale({adjustment: saturation}));

const loop = GLib.MainLoop.new(null, false);
const window = new Gtk.Window({child: box, title: 'Saturation', default_width: 640, default_height: 480});
window.connect('close-request', () => loop.quit());
window.present();
loop.run();
