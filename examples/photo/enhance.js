#!/usr/bin/env -S gjs -m
// enhance.js PIPELINE.json PICTURE OUTPUT.png

import Clx from 'gi://Clx?version=1.0';
import GdkPixbuf from 'gi://GdkPixbuf?version=2.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import System from 'system';

Gio._promisify(Clx.Context, 'new_async');
Gio._promisify(Clx.Pipeline, 'new_from_file_async');
Gio._promisify(Clx.Pipeline.prototype, 'execute_async');
Gio._promisify(Clx.Memory.prototype, 'read_async');

async function main([pipelinePath, picturePath, outputPath]) {
    const rgba = GdkPixbuf.Pixbuf.new_from_file(picturePath).add_alpha(false, 0, 0, 0);
    const {width, height} = rgba;
    const photo = Clx.Array.new('uchar4', [height, width], rgba.read_pixel_bytes());

    const context = await Clx.Context.new_async(null, null);
    const engine = Clx.ExecutionEngine.new(context);
    const file = Gio.File.new_for_path(pipelinePath);
    const pipeline = await Clx.Pipeline.new_from_file_async(engine, file, null);
    const result = await pipeline.execute_async({photo}, null);
    const pixels = await result.get_output('result').read_async(null);

    GdkPixbuf.Pixbuf.new_from_bytes(pixels.get_bytes(), GdkPixbuf.Colorspace.RGB, true, 8,
        width, height, 4 * width).savev(outputPath, 'png', [], []);
}

const loop = GLib.MainLoop.new(null, false);
main(System.programArgs).then(() => loop.quit(), error => {
    printerr(error.message);
    System.exit(1);
});
loop.run();
