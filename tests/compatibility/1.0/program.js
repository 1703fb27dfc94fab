import Clx from 'gi://Clx?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

Gio._promisify(Clx.Memory.prototype, 'read_async');

function show(title, array) {
    print(title, ...new Float32Array(array.get_bytes().toArray().buffer));
}

async function main() {
    const context = Clx.Context.new(null, null);
    const engine = new Clx.ExecutionEngine({context});
    const program = Clx.Program.new_from_file(context, Gio.File.new_for_path('kernels.cl'), null, null);
    const scale = program.get_kernel('scale');
    const bytes = new GLib.Bytes(new Uint8Array(new Float32Array([1, 2, 3, 4]).buffer));
    const data = Clx.Array.new('float', [4], bytes);
    const x = Clx.Buffer.new_from_array(context, data, null);

    if (context.device.has_images() && scale.is_elementwise() && x.get_context() === context &&
        typeof context.device.has_unified_memory() === 'boolean') {
        print(`kernel ${scale.get_name()} of ${program.get_kernel_names().length},`,
            `${x.get_element_type()}, ${x.get_size_bytes()} bytes`);
    }

    engine.enqueue(scale, [4], null, [x, 2.5], null);
    show('launch', await x.read_async(null));

    const gate = context.get_event_pool().acquire(Clx.EventKind.USER, 'gate', null);
    gate.complete();
    if (gate.get_status() === Clx.EventStatus.COMPLETE)
        print('event', gate.get_name());

    try {
        program.get_kernel('missing');
    } catch (error) {
        if (error.matches(Clx.Error, Clx.Error.NOT_FOUND))
            print('error not found');
    }

    const builder = new Clx.PipelineBuilder({name: 'triple'});
    builder.add_input('x', 'float[n]');
    builder.add_stage(null, scale, 'n', ['x', 3]);
    builder.add_output('x');
    show('built', builder.build(engine, null).execute({x: data}, null).get_output('x').read(null));

    let pipeline;
    for (const path of ['arguments.json', 'loops.json']) {
        pipeline = Clx.Pipeline.new_from_file(engine, Gio.File.new_for_path(path), null);
        show(path, pipeline.execute({x: data}, null).get_output('out').read(null));
    }

    const stream = Clx.Stream.new(pipeline);
    stream.push({x: data}, null);
    show('stream', stream.pull(null).get_result().get_array('out'));
    context.close(null);
}

const loop = GLib.MainLoop.new(null, false);
main().catch(error => print(error)).finally(() => loop.quit());
loop.run();
