// clexec-gtk from JavaScript. Prints TAP.

import Clx from 'gi://Clx?version=1.0';
import ClxGtk from 'gi://ClxGtk?version=1.0';
import GdkPixbuf from 'gi://GdkPixbuf?version=2.0';
import GLib from 'gi://GLib';

let count = 0;

function check(name, actual, expected) {
    const [got, wanted] = [actual, expected].map(value => JSON.stringify(value));

    print(got === wanted ? `ok ${++count} ${name}` : `not ok ${++count} ${name}: got ${got}`);
}

const describe = (array, Type) =>
    [array.get_element_type(), array.get_shape(), [...new Type(array.get_bytes().toArray().buffer)]];

for (const [type, data] of [
    ['uchar4', Uint8Array.of(1, 2, 3, 4)],
    ['ushort4', Uint16Array.of(1, 300, 65535, 4)],
    ['float4', Float32Array.of(0.25, -1, 2, 0.5)],
]) {
    const array = Clx.Array.new(type, [1, 1], new GLib.Bytes(new Uint8Array(data.buffer)));
    const back = ClxGtk.array_from_texture(ClxGtk.texture_from_array(array));

    check(`${type} survives a texture`, describe(back, data.constructor), [type, [1, 1], [...data]]);
}

const builder = Clx.PipelineBuilder.new('copier');
builder.add_input('x', 'uchar[h, w, 3]');
builder.add_buffer('y', 'uchar[h, w, 3]');
builder.add_copy(null, 'x', 'y');
builder.add_output('y');

const preview = Clx.Preview.new(builder.build(Clx.ExecutionEngine.new(Clx.Context.new(null, null)), null), 'y');
const paintable = ClxGtk.Paintable.new(preview);
const pixbuf = GdkPixbuf.Pixbuf.new(GdkPixbuf.Colorspace.RGB, false, 8, 1, 2);

pixbuf.fill(0x01020300);
preview.set_input('x', ClxGtk.array_from_pixbuf(pixbuf));
while (preview.busy)
    GLib.MainContext.default().iteration(true);
check('a pixbuf with padded rows reaches a paintable',
    describe(ClxGtk.array_from_texture(paintable.get_current_image()), Uint8Array),
    ['uchar4', [2, 1], [1, 2, 3, 255, 1, 2, 3, 255]]);

let refused = false;
try {
    ClxGtk.texture_from_array(Clx.Array.new('uchar', [1], new GLib.Bytes([0])));
} catch (error) {
    refused = error.matches(Clx.Error, Clx.Error.INVALID_ARGUMENT);
}
check('what is no picture throws', refused, true);

print(`1..${count}`);
