// The public API from JavaScript. Prints TAP.

import Clx from 'gi://Clx?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import GObject from 'gi://GObject';
import System from 'system';

for (const [owner, ...methods] of [
    [Clx.Context, 'new_async'],
    [Clx.Context.prototype, 'synchronize_async', 'close_async'],
    [Clx.Program, 'new_from_file_async', 'new_from_source_async'],
    [Clx.Array, 'new_pinned_async'],
    [Clx.Memory.prototype, 'read_into_async'],
    [Clx.Buffer, 'new_from_array_async'],
    [Clx.Memory.prototype, 'read_async', 'write_async', 'read_region_async', 'write_region_async'],
    [Clx.Event.prototype, 'wait_async'],
    [Clx.EventList.prototype, 'wait_async'],
    [Clx.EventPool.prototype, 'acquire_async'],
    [Clx.ExecutionEngine.prototype, 'execute_async', 'execute_launch_async'],
    [Clx.PipelineBuilder.prototype, 'build_async'],
    [Clx.Pipeline.prototype, 'execute_async', 'explain_async'],
    [Clx.Profiler.prototype, 'stop_async'],
    [Clx.Stream.prototype, 'push_async', 'pull_async', 'close_async'],
])
    methods.forEach(method => Gio._promisify(owner, method));

function equal(actual, expected) {
    if (JSON.stringify(actual) !== JSON.stringify(expected))
        throw new Error(`expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
}

async function fails(action, domain, code, words = '') {
    try {
        await action();
    } catch (error) {
        if (error.matches?.(domain, code) && error.message.includes(words))
            return;
        throw error;
    }
    throw new Error('it did not fail');
}

const bytes = typed => new GLib.Bytes(new Uint8Array(typed.buffer));
const floats = (...numbers) =>
    Clx.Array.new('float', [numbers.length], bytes(new Float32Array(numbers)));
const numbers = (array, Type = Float32Array) => [...new Type(array.get_bytes().toArray().buffer)];

let context, engine, program;

const upload = (...values) => Clx.Buffer.new_from_array_async(context, floats(...values), null);
const gate = () => context.get_event_pool().acquire_async(Clx.EventKind.USER, null, null);

function waitList(event) {
    const list = Clx.EventList.new(1);
    list.add(event);
    return list;
}

function scaler(rounds) {
    const builder = Clx.PipelineBuilder.new('scaler');
    builder.add_input('x', 'float[n]');
    builder.add_input('factor', 'float');
    builder.set_default('factor', 2);
    builder.begin_loop('again', rounds);
    builder.add_stage('first', program.get_kernel('scale'), 'n', ['x', 'factor']);
    builder.add_stage('second', program.get_kernel('scale'), 'n', ['x', -1]);
    builder.end_loop();
    builder.add_output('x');
    return builder.build_async(engine, null);
}

const tests = {
    async 'a context, a device and a program'() {
        context = await Clx.Context.new_async(null, null);
        engine = Clx.ExecutionEngine.new(context);
        const file = Gio.File.new_for_uri(import.meta.url).get_parent().get_child('kernels.cl');
        program = await Clx.Program.new_from_file_async(context, file, null, null);

        equal(Clx.Device.list().includes(context.get_device()), true);
        equal([Clx.DeviceKind.CPU, Clx.DeviceKind.GPU].includes(context.device.get_kind()), true);
        equal(context.device.get_max_local_size().length, 3);
        equal(program.get_kernel('scale').list_parameters().map(p => [p.get_kind(), p.get_access()]),
            [[Clx.ParameterKind.BUFFER, Clx.Access.READ_WRITE],
                [Clx.ParameterKind.VALUE, Clx.Access.READ]]);
    },

    async 'strided and pinned arrays'() {
        const frame = await Clx.Array.new_pinned_async(context, 'float', [4], null);
        const column = Clx.Array.new_strided('float', [2], [8], frame.get_bytes(), 4);
        await (await upload(1, 2)).read_into_async(column, null);

        equal([numbers(frame), numbers(column), column.get_strides()], [[0, 1, 0, 2], [1, 2], [8]]);
    },

    async 'properties and the version'() {
        const [x, event, kernel] = [await upload(1, 2), await gate(), program.get_kernel('scale')];
        const {device} = context;
        equal([device.name, device.kind, device.computeUnits, device.global_memory_bytes],
            [device.get_name(), device.get_kind(), device.get_compute_units(),
                device.get_global_memory_bytes()]);
        equal([x.context === context, x.elementType, x.sizeBytes], [true, 'float', 8]);
        equal([event.kind, event.name], [Clx.EventKind.USER, null]);
        equal([program.kernelNames, program.buildDurationNs],
            [program.get_kernel_names(), program.get_build_duration_ns()]);
        equal([kernel.name, kernel.maxWorkGroupSize], ['scale', kernel.get_max_work_group_size()]);
        equal([Clx.get_minor_version(), Clx.check_version(1, 1, 0)], [Clx.MINOR_VERSION, null]);
        event.complete();
    },

    async 'typed arrays go through a kernel'() {
        const x = await upload(1, 2, 3);
        const result = await engine.execute_async(program.get_kernel('scale'), [3], null, [x, 2.0],
            null, null);
        equal(result.get_global_size(), [3]);
        equal(result.get_event().get_status(), Clx.EventStatus.COMPLETE);
        equal(numbers(await x.read_async(null)), [2, 4, 6]);
    },

    async 'regions, views and an array without axes'() {
        const x = await upload(1, 2, 3, 4);
        await x.write_region_async([1], floats(7, 8), null);
        x.view(0, 'float2', [2]).fill_region([1], [1], Clx.Vector.new([5, 6]), null);
        equal(numbers(await x.read_region_async([1], [3], null)), [7, 5, 6]);
        equal(Clx.Array.new('float', [], bytes(new Float32Array(1))).get_shape(), []);
        await fails(() => x.read_region_async([-1], [1], null), Clx.Error, Clx.Error.OUT_OF_RANGE);
    },

    async 'objects made from properties'() {
        const options = new Clx.BuildOptions({optimization: Clx.Optimization.NONE, fastMath: true});
        const launch = new Clx.Launch({kernel: program.get_kernel('scale')});
        const events = new Clx.EventList({capacity: 1});
        equal([options.get_optimization(), options.get_fast_math()], [Clx.Optimization.NONE, true]);

        launch.set_global_size([1]);
        launch.set_arguments([await upload(1), 2]);
        launch.set_collector(events);
        await new Clx.ExecutionEngine({context}).execute_launch_async(launch, null);
        equal(events.get(0).get_end_ns() >= events.get(0).get_start_ns(), true);
        await fails(() => new Clx.Buffer().read_async(null), Clx.Error, Clx.Error.FAILED, 'new');
    },

    'large integers and a null buffer'() {
        const out = Clx.Buffer.new(context, 'long', [3]);
        engine.enqueue(program.get_kernel('wide'), [1], null, [out, -(2 ** 40), 7, null], null);
        equal(numbers(out.read(null), BigInt64Array).map(Number), [-(2 ** 40), 7, -1]);
    },

    async 'a launch with a vector, a struct and local memory'() {
        const out = Clx.Buffer.new(context, 'float4', [1]);
        const item = new Int32Array([3, 0]);
        new Float32Array(item.buffer)[1] = 0.5;
        const launch = Clx.Launch.new(program.get_kernel('mixed'));
        launch.set_global_size([1]);
        launch.set_local_size([1]);
        launch.set_arguments([out, Clx.Vector.new([1, 2.5, 3, 4]), bytes(item),
            Clx.LocalMemory.new('float[1]')]);
        await engine.execute_launch_async(launch, null);
        equal(numbers(out.read(null)), [2.5, 4, 4.5, 5.5]);
    },

    async 'an image and a sampler'() {
        const image = Clx.Image.new(context, 'float4', [1, 1], Clx.ImageFlags.NONE);
        const out = Clx.Buffer.new(context, 'float4', [1]);
        const sampler = Clx.Sampler.new(context, false, Clx.Addressing.CLAMP_TO_EDGE,
            Clx.Filter.NEAREST);
        await image.fill(Clx.Vector.new([1, 2, 3, 4]), null).wait_async(null);
        engine.enqueue(program.get_kernel('peek'), [1], null, [image, sampler, out], null);
        equal(numbers(out.read(null)), [1, 2, 3, 4]);
    },

    async 'mistakes are exceptions'() {
        const x = await upload(1);
        const scale = program.get_kernel('scale');
        const options = Clx.BuildOptions.new();
        options.define('WORD', 'nonsense');
        await fails(() => engine.execute_async(scale, [1], null, [2, x], null, null),
            Clx.Error, Clx.Error.INVALID_ARGUMENT, 'scale');
        await fails(() => engine.enqueue(scale, [], null, [x, 2], null),
            Clx.Error, Clx.Error.INVALID_WORK_SIZE);
        await fails(() => program.get_kernel('skale'), Clx.Error, Clx.Error.NOT_FOUND, 'scale');
        await fails(() => Clx.Program.new_from_source_async(context, 'WORD x;', options, null),
            Clx.Error, Clx.Error.BUILD, 'nonsense');
    },

    async 'a failed event fails what waits for it'() {
        const event = await gate();
        const filled = (await upload(1)).fill(0, waitList(event));
        event.fail('no frame');
        await fails(() => filled.wait_async(null), Clx.Error, Clx.Error.DEPENDENCY_FAILED, 'no frame');
        equal(event.dup_error().matches(Clx.Error, Clx.Error.FAILED), true);
    },

    async 'cancelled work does not run'() {
        const [x, event, cancellable] = [await upload(1), await gate(), new Gio.Cancellable()];
        const pending = engine.execute_async(program.get_kernel('scale'), [1], null, [x, 2],
            waitList(event), cancellable);
        cancellable.cancel();
        await fails(() => pending, Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED);
        event.complete();
        equal(numbers(await x.read_async(null)), [1]);
    },

    async 'garbage collection with work in flight'() {
        const event = await gate();
        const reading = (() => {
            const x = Clx.Buffer.new(context, 'float', [2]);
            x.fill(0, waitList(event));
            x.write_async(floats(1, 2), null);
            Clx.ExecutionEngine.new(context).enqueue(program.get_kernel('scale'), [2], null, [x, 3],
                null);
            return x.read_async(null);
        })();
        System.gc();
        event.complete();
        await waitList(event).wait_async(null);
        equal(numbers(await reading), [3, 6]);
    },

    async 'garbage collection of a pipeline and a stream with work in flight'() {
        const event = await gate();
        const [running, pulling] = await (async () => {
            const [x, y, pipeline] = [await upload(0), await upload(0), await scaler(1)];
            const stream = Clx.Stream.new(pipeline);
            [x, y].forEach(buffer => buffer.fill(3, waitList(event)));
            await stream.push_async({x: y}, null);
            return [pipeline.execute_async({x}, null), stream.pull_async(null)];
        })();
        System.gc();
        event.complete();
        equal(numbers((await running).get_output('x').read(null)), [-6]);
        equal(numbers((await pulling).get_result().get_array('x')), [-6]);
    },

    async 'an included pipeline in a loop with an index'() {
        const builder = Clx.PipelineBuilder.new(null);
        builder.add_input('x', 'float[n]');
        builder.add_input('y', 'float[n]');
        builder.add_input('going', 'float[1]');
        builder.begin_loop(null, 3);
        builder.set_loop_index('t');
        builder.set_loop_rotate(['x', 'y']);
        builder.set_loop_while('going', 1);
        builder.set_loop_check_first(true);
        builder.add_pipeline('inner', await scaler(1), {x: 'x', factor: 't + 0.5'});
        builder.end_loop();
        builder.add_pipeline(null, await scaler(1), {x: 'y', factor: -4});
        builder.add_output('y');

        const pipeline = await builder.build_async(engine, null);
        const result = await pipeline.execute_async(
            {x: floats(1, 2), y: floats(0, 0), going: floats(1)}, null);
        equal(numbers(result.get_array('y')), [5, 10]);
    },

    async 'seeing inside a pipeline'() {
        const builder = new Clx.PipelineBuilder({name: 'inside'});
        builder.add_input('x', 'float[n]');
        builder.add_buffer('t', 'float[n]');
        builder.add_map('shift', 't = x + 1');
        const pipeline = (await builder.build_async(engine, null)).with_outputs(['t']);
        const result = await pipeline.execute_async({x: floats(1, 2)}, null);
        const explanation = await pipeline.explain_async({x: floats(1, 2)}, null);
        const task = await new Promise(resolve =>
            result.get_array_async('t', null, (source, done) => resolve(done)));
        equal(numbers(result.get_array_finish(task)), [2, 3]);
        equal(numbers(result.get_array('t')), [2, 3]);
        equal([explanation.get_warnings(), explanation.get_source().includes('shift')], [[], true]);
    },

    async 'a reduction'() {
        const builder = new Clx.PipelineBuilder({name: 'sum'});
        builder.add_input('next', 'float[n]');
        builder.add_buffer('left', 'float[1]');
        builder.add_reduce(null, Clx.Reduction.SUM, 'next', 'left');
        builder.add_output('left');
        const pipeline = await builder.build_async(engine, null);
        const result = await pipeline.execute_async({next: floats(1, 2, 4)}, null);
        equal(numbers(result.get_output('left').read(null)), [7]);
        equal(result.list_stages().map(stage => stage.get_kind()), [Clx.StageKind.REDUCE]);
    },

    async 'a broadcast and a reduction along an axis'() {
        const builder = new Clx.PipelineBuilder({name: 'axes'});
        builder.add_input('x', 'float[n]');
        builder.add_buffer('rows', 'float[2, n]');
        builder.add_buffer('sums', 'float[n]');
        builder.add_map(null, 'rows = x');
        builder.add_reduce(null, Clx.Reduction.SUM, 'rows', 'sums');
        builder.set_axis(null, 0);
        builder.add_output('sums');
        const pipeline = await builder.build_async(engine, null);
        const result = await pipeline.execute_async({x: floats(1, 2, 4)}, null);
        equal(numbers(result.get_output('sums').read(null)), [2, 4, 8]);
    },

    async 'a pipeline with its records'() {
        const pipeline = await scaler(3);
        const result = await pipeline.execute_async({x: floats(1, 2)}, null);
        const explanation = await pipeline.explain_async({x: floats(1, 2)}, null);
        equal(numbers(result.get_output('x').read(null)), [-8, -16]);
        equal(result.get_stage('again').get_rounds(), 3);
        equal(explanation.list_fusions().map(f => [f.get_producer(), f.get_consumer()]),
            [['first', 'second']]);
        equal(pipeline.list_inputs().map(port => [port.get_declaration(), port.get_kind()]),
            [['float[n]', Clx.PortKind.BUFFER], ['float', Clx.PortKind.SCALAR]]);
        equal(pipeline.get_statistics().get_runs(), 1);
    },

    async 'a signal from a running loop'() {
        const [pipeline, cancellable] = [await scaler(2 ** 40), new Gio.Cancellable()];
        pipeline.connect('progress', (_, loop) => loop === 'again' && cancellable.cancel());
        await fails(() => pipeline.execute_async({x: floats(1), factor: 1}, cancellable),
            Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED);
    },

    async 'a stream'() {
        const stream = Clx.Stream.new(await scaler(1));
        const seen = [];
        await stream.push_async({x: floats(1)}, null);
        await stream.push_async({x: floats(1), factor: 0.5}, null);
        stream.end();
        for (let item; (item = await stream.pull_async(null));)
            seen.push([item.get_index(), ...numbers(item.get_result().get_array('x'))]);
        equal(seen, [[0, -2], [1, -0.5]]);
    },

    async 'a waiting pull can be cancelled, and fails on a close'() {
        const [stream, cancellable] = [Clx.Stream.new(await scaler(1)), new Gio.Cancellable()];
        const cancelled = stream.pull_async(cancellable);
        cancellable.cancel();
        await fails(() => cancelled, Gio.IOErrorEnum, Gio.IOErrorEnum.CANCELLED);
        await Promise.all([fails(() => stream.pull_async(null), Clx.Error, Clx.Error.CLOSED),
            stream.close_async(null)]);
    },

    async 'the profiler and statistics'() {
        const x = await upload(1);
        await context.synchronize_async(null);
        context.get_profiler().start('one launch');
        engine.enqueue(program.get_kernel('scale'), [1], null, [x, 2], null);
        const recording = await context.get_profiler().stop_async(null);
        equal(recording.list_timings().map(t => [t.get_name(), t.get_activity(), t.get_count()]),
            [['scale', Clx.Activity.KERNEL, 1]]);
        const cache = context.get_program_cache_statistics();
        equal([
            context.get_memory_pool().get_statistics().get_active_bytes(),
            context.get_event_pool().get_statistics().get_created(),
            context.get_queue_pool_statistics().get_commands(),
            cache.get_misses() + cache.get_disk_hits(),
        ].map(count => count > 0), [true, true, true, true]);
    },

    async 'a preview'() {
        const Slider = GObject.registerClass({
            Properties: {value: GObject.ParamSpec.double('value', '', '', GObject.ParamFlags.READWRITE, 0, 9, 0)},
        }, class Slider extends GObject.Object {});
        const pipeline = await scaler(1);
        const slider = new Slider({value: pipeline.list_inputs()[1].get_default()});
        const preview = Clx.Preview.new(pipeline, 'x');
        let waiting;
        const next = () => new Promise((resolve, reject) => (waiting = {resolve, reject}));
        preview.connect('updated', (_, array) => waiting.resolve(numbers(array)));
        preview.connect('failed', (_, error) => waiting.reject(error));

        preview.set_input('x', floats(1, 2, 3));
        preview.bind_input('factor', slider, 'value');
        equal([preview.busy, await next(), preview.busy], [true, [-2, -4, -6], false]);
        slider.value = 0.5;
        preview.set_region([1], [2]);
        equal([await next(), preview.get_origin()], [[-1, -1.5], [1]]);
        preview.set_region([-1], [2]);
        await fails(next, Clx.Error, Clx.Error.OUT_OF_RANGE);
        preview.set_region(null, null);
        preview.set_input('factor', 3);
        equal([await next(), preview.get_result().list_stages().length], [[-3, -6, -9], 3]);
        preview.close(null);
        await fails(() => preview.set_input('factor', 1), Clx.Error, Clx.Error.CLOSED);
    },

    async 'checked mode'() {
        const careful = new Clx.ExecutionEngine({context, checked: true});
        const x = await upload(1, 2);
        await fails(() => careful.execute_async(program.get_kernel('scale'), [3], null, [x, 2], null, null),
            Clx.Error, Clx.Error.OUT_OF_RANGE, 'kernels.cl:11 writes element 2 of “x”');
    },

    async 'release and close'() {
        const x = await upload(1);
        x.release();
        await fails(() => x.read(null), Clx.Error, Clx.Error.CLOSED);
        await context.close_async(null);
        await fails(() => context.synchronize_async(null), Clx.Error, Clx.Error.CLOSED);
    },
};

if (!Clx.Preview)
    delete tests['a preview'];

async function main() {
    print(`1..${Object.keys(tests).length}`);
    for (const [index, [name, test]] of Object.entries(tests).entries()) {
        try {
            await test();
            print(`ok ${index + 1} ${name}`);
        } catch (error) {
            print(`not ok ${index + 1} ${name}\n# ${`${error}\n${error.stack}`.replaceAll('\n', '\n# ')}`);
        }
    }
}

const loop = GLib.MainLoop.new(null, false);
main().then(() => loop.quit());
loop.run();
