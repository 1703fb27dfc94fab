// The public API from JavaScript. Prints TAP.

import Clx from 'gi://Clx?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';
import System from 'system';

for (const [owner, ...methods] of [
    [Clx.Context, 'new_async'],
    [Clx.Context.prototype, 'synchronize_async', 'close_async'],
    [Clx.Program, 'new_from_file_async', 'new_from_source_async'],
    [Clx.Buffer, 'new_from_array_async'],
    [Clx.Memory.prototype, 'read_async', 'write_async'],
    [Clx.Event.prototype, 'wait_async'],
    [Clx.EventList.prototype, 'wait_async'],
    [Clx.EventPool.prototype, 'acquire_async'],
    [Clx.ExecutionEngine.prototype, 'execute_async', 'execute_launch_async'],
    [Clx.PipelineBuilder.prototype, 'build_async'],
    [Clx.Pipeline.prototype, 'execute_async', 'explain_async'],
    [Clx.Profiler.prototype, 'stop_async'],
    [Clx.Stream.prototype, 'push_async', 'pull_async'],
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
        equal(program.get_kernel('scale').list_parameters().map(p => [p.get_name(), p.get_kind()]),
            [['x', Clx.ParameterKind.BUFFER], ['factor', Clx.ParameterKind.VALUE]]);
    },

    async 'typed arrays go through a kernel'() {
        const x = await upload(1, 2, 3);
        const result = await engine.execute_async(program.get_kernel('scale'), [3], null, [x, 2.0],
            null, null);
        equal(result.get_global_size(), [3]);
        equal(result.get_event().get_status(), Clx.EventStatus.COMPLETE);
        equal(numbers(await x.read_async(null)), [2, 4, 6]);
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

    async 'a pipeline with its records'() {
        const pipeline = await scaler(3);
        const result = await pipeline.execute_async({x: floats(1, 2)}, null);
        const explanation = await pipeline.explain_async({x: floats(1, 2)}, null);
        equal(numbers(result.get_output('x').read(null)), [-8, -16]);
        equal(result.get_stage('again').get_rounds(), 3);
        equal(explanation.list_fusions().map(f => [f.get_producer(), f.get_consumer()]),
            [['first', 'second']]);
        equal(pipeline.list_inputs().map(port => port.get_declaration()), ['float[n]', 'float']);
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

    async 'the profiler and statistics'() {
        const x = await upload(1);
        context.get_profiler().start('one launch');
        engine.enqueue(program.get_kernel('scale'), [1], null, [x, 2], null);
        const recording = await context.get_profiler().stop_async(null);
        equal(recording.list_timings().map(t => [t.get_name(), t.get_count()]), [['scale', 1]]);
        const cache = context.get_program_cache_statistics();
        equal([
            context.get_memory_pool().get_statistics().get_active_bytes(),
            context.get_event_pool().get_statistics().get_created(),
            context.get_queue_pool_statistics().get_commands(),
            cache.get_misses() + cache.get_disk_hits(),
        ].map(count => count > 0), [true, true, true, true]);
    },

    async 'release and close'() {
        const x = await upload(1);
        x.release();
        await fails(() => x.read(null), Clx.Error, Clx.Error.CLOSED);
        await context.close_async(null);
        await fails(() => context.synchronize_async(null), Clx.Error, Clx.Error.CLOSED);
    },
};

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
