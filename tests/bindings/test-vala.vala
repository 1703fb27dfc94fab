// The public API from Vala.

Clx.Context context;
Clx.ExecutionEngine engine;
Clx.Program program;

Clx.Array floats (float[] numbers) throws Error {
    return new Clx.Array ("float", { numbers.length }, new Bytes ((uint8[]) numbers));
}

void assert_floats (Clx.Array array, float[] expected) {
    assert_cmpmem (array.get_bytes ().get_data (), (uint8[]) expected);
}

HashTable<string, Value?> inputs (float[] x, double factor) throws Error {
    var table = new HashTable<string, Value?> (str_hash, str_equal);

    table["x"] = floats (x);
    table["factor"] = factor;
    return table;
}

Clx.EventList wait_list (Clx.Event event) throws Error {
    var list = new Clx.EventList (1);

    list.add (event);
    return list;
}

async Clx.Pipeline scaler () throws Error {
    var builder = new Clx.PipelineBuilder ("scaler");

    builder.add_input ("x", "float[n]");
    builder.add_input ("factor", "float");
    builder.begin_loop ("again", 3);
    builder.add_stage ("first", program.get_kernel ("scale"), "n", { "x", "factor" });
    builder.add_stage ("second", program.get_kernel ("scale"), "n", { "x", -1 });
    builder.end_loop ();
    builder.add_output ("x");
    return yield builder.build_async (engine);
}

async void set_up () throws Error {
    var file = File.new_for_path (Test.build_filename (DIST, "bindings", "kernels.cl"));

    context = yield Clx.Context.new_async (null, null);
    engine = new Clx.ExecutionEngine (context);
    program = yield new Clx.Program.from_file_async (context, file, null, null);
}

async void test_host_arrays () throws Error {
    var frame = yield Clx.Array.new_pinned_async (context, "float", { 4 });
    var column = new Clx.Array.strided ("float", { 2 }, { 8 }, frame.get_bytes (), 4);
    var x = yield new Clx.Buffer.from_array_async (context, floats ({ 1, 2 }), null);

    yield x.read_into_async (column);
    assert_floats (frame, { 0, 1, 0, 2 });
    assert_true (column.get_strides ()[0] == 8);
}

async void test_launch () throws Error {
    var x = yield new Clx.Buffer.from_array_async (context, floats ({ 1, 2, 3 }), null);
    var result = yield engine.execute_async (program.get_kernel ("scale"), { 3 }, null, { x, 2 },
                                             null, null);

    assert_true (result.get_global_size ()[0] == 3);
    assert_true (result.get_event ().get_status () == COMPLETE);
    assert_floats (yield x.read_async (), { 2, 4, 6 });
    assert_true (program.get_kernel ("scale").list_parameters ()[1].get_name () == "factor");
    assert_true (Clx.Device.list ().find (context.get_device ()));
}

async void test_descriptions () throws Error {
    var parameter = program.get_kernel ("wide").list_parameters ()[3];
    var device = Clx.Device.list ()[0];
    var options = new Clx.BuildOptions () { optimization = NONE };

    // Both have outlived their lists.
    assert_true (parameter.get_kind () == BUFFER && parameter.get_access () == READ);
    assert_true (device.get_kind () != OTHER && device.get_max_local_size ().length == 3);
    assert_true (options.get_optimization () == NONE);
    assert_true ("weigh" in program.get_kernel_names ());
    assert_true (Clx.MAJOR_VERSION == 1);
}

async void test_properties () throws Error {
    var device = context.device;
    var x = new Clx.Buffer (context, "float", { 2 });
    var event = context.get_event_pool ().acquire (USER, "gate");
    var kernel = program.get_kernel ("scale");

    assert_true (device.name == device.get_name () && device.kind == device.get_kind ());
    assert_true (device.max_work_group_size == device.get_max_work_group_size ());
    assert_true (x.context == context && x.element_type == "float" && x.size_bytes == 8);
    assert_true (event.kind == USER && event.name == "gate");
    assert_true ("weigh" in program.kernel_names && program.build_log == program.get_build_log ());
    assert_true (kernel.name == "scale" && kernel.max_work_group_size > 0);
    assert_null (Clx.check_version (1, 1, 0));
    event.complete ();
}

async void test_regions () throws Error {
    var x = new Clx.Buffer.from_array (context, floats ({ 1, 2, 3, 4 }));

    yield x.write_region_async ({ 1 }, floats ({ 7, 8 }));
    x.copy_region ({ 0 }, { 1 }, x, { 3 }, null);
    assert_floats (yield x.read_region_async ({ 1 }, { 3 }), { 7, 8, 1 });
}

async void test_arguments () throws Error {
    var result = new Clx.Buffer (context, "float4", { 1 });
    var launch = new Clx.Launch (program.get_kernel ("mixed"));
    int32[] item = { 3, 0x3f000000 };

    launch.set_global_size ({ 1 });
    launch.set_local_size ({ 1 });
    launch.set_arguments ({ result, new Clx.Vector ({ 1, 2.5, 3, 4 }), new Bytes ((uint8[]) item),
                            new Clx.LocalMemory ("float[1]") });
    yield engine.execute_launch_async (launch, null);
    assert_floats (result.read (null), { 2.5f, 4, 4.5f, 5.5f });
}

async void test_image () throws Error {
    var image = new Clx.Image (context, "float4", { 1, 1 }, NONE);
    var sampler = new Clx.Sampler (context, false, CLAMP_TO_EDGE, NEAREST);
    var result = new Clx.Buffer (context, "float4", { 1 });

    yield image.fill (new Clx.Vector ({ 1, 2, 3, 4 }), null).wait_async ();
    engine.enqueue (program.get_kernel ("peek"), { 1 }, null, { image, sampler, result }, null);
    assert_floats (result.read (null), { 1, 2, 3, 4 });
}

async void test_typed_errors () throws Error {
    var options = new Clx.BuildOptions ();

    options.define ("WORD", "nonsense");
    try {
        yield new Clx.Program.from_source_async (context, "WORD x;", options, null);
        assert_not_reached ();
    } catch (Clx.Error.BUILD error) {
        assert_true ("nonsense" in error.message);
    }
}

async void test_failed_event () throws Error {
    var gate = context.get_event_pool ().acquire (USER, null);
    var filled = new Clx.Buffer (context, "float", { 1 }).fill (0, wait_list (gate));

    gate.fail ("no frame");
    try {
        yield wait_list (filled).wait_async ();
        assert_not_reached ();
    } catch (Clx.Error.DEPENDENCY_FAILED error) {
        assert_true (gate.dup_error () is Clx.Error.FAILED);
    }
}

async void test_cancellation () throws Error {
    var x = new Clx.Buffer.from_array (context, floats ({ 1 }), null);
    var gate = yield context.get_event_pool ().acquire_async (USER, null, null);
    var cancellable = new Cancellable ();

    Idle.add (() => {
        cancellable.cancel ();
        return Source.REMOVE;
    });
    try {
        yield engine.execute_async (program.get_kernel ("scale"), { 1 }, null, { x, 2 },
                                    wait_list (gate), cancellable);
        assert_not_reached ();
    } catch (IOError.CANCELLED error) {
        gate.complete ();
        assert_floats (x.read (null), { 1 });
    }
}

async void test_dropping_work_in_flight () throws Error {
    var gate = context.get_event_pool ().acquire (USER, null, null);
    var copy = new Clx.Buffer (context, "float", { 2 });
    Clx.Buffer? x = new Clx.Buffer.from_array (context, floats ({ 1, 2 }), null);

    new Clx.ExecutionEngine (context).enqueue (program.get_kernel ("scale"), { 2 }, null, { x, 3 },
                                               wait_list (gate));
    x.copy (copy, null);
    x = null;
    gate.complete ();
    assert_floats (yield copy.read_async (), { 3, 6 });
}

async void test_pipeline () throws Error {
    var pipeline = yield scaler ();
    var result = yield pipeline.execute_async (inputs ({ 1, 2 }, 2));
    var explanation = yield pipeline.explain_async (inputs ({ 1, 2 }, 2));

    assert_floats (result.get_output ("x").read (null), { -8, -16 });
    assert_true (result.get_stage ("again").get_rounds () == 3);
    assert_true (explanation.list_fusions ()[0].get_consumer () == "second");
    assert_true (pipeline.list_inputs ()[0].get_declaration () == "float[n]");
    assert_true (pipeline.list_inputs ()[1].get_kind () == SCALAR);
    assert_true (pipeline.get_statistics ().get_runs () == 1);
}

async void test_seeing_inside () throws Error {
    var builder = new Clx.PipelineBuilder ("inside");

    builder.add_input ("x", "float[n]");
    builder.add_input ("factor", "float");
    builder.add_buffer ("t", "float[n]");
    builder.add_map ("shift", "t = x + factor");

    var pipeline = builder.build (engine).with_outputs ({ "t" });
    var result = yield pipeline.execute_async (inputs ({ 1, 2 }, 2));
    var explanation = yield pipeline.explain_async (inputs ({ 1, 2 }, 2));

    assert_floats (yield result.get_array_async ("t"), { 3, 4 });
    assert_floats (result.get_array ("t"), { 3, 4 });
    assert_true (explanation.get_warnings ().length == 0);
    assert_true ("shift" in explanation.get_source ());
}

async void test_included_pipeline () throws Error {
    var builder = new Clx.PipelineBuilder (null);
    var bindings = new HashTable<string, Value?> (str_hash, str_equal);

    bindings["x"] = "x";
    bindings["factor"] = "factor - t";
    builder.add_input ("x", "float[n]");
    builder.add_input ("factor", "float");
    builder.add_buffer ("y", "float[n]");
    builder.add_buffer ("going", "int");
    builder.add_fill (null, "going", 1);
    builder.add_copy (null, "x", "y");
    builder.begin_loop (null, 2);
    builder.set_loop_index ("t");
    builder.set_loop_rotate ({ "x", "y" });
    builder.set_loop_while ("going", 1);
    builder.set_loop_check_first (true);
    builder.add_pipeline ("inner", yield scaler (), bindings);
    builder.end_loop ();
    builder.add_output ("y");

    var result = yield builder.build (engine).execute_async (inputs ({ 1, 2 }, 3));

    assert_floats (result.get_array ("y"), { -8, -16 });
}

async void test_reduction () throws Error {
    var builder = new Clx.PipelineBuilder ("sum");
    var table = new HashTable<string, Value?> (str_hash, str_equal);

    builder.add_input ("next", "float[n]");
    builder.add_buffer ("left", "float[1]");
    builder.add_reduce (null, SUM, "next", "left");
    builder.add_buffer ("rises", "float[n, n]");
    builder.add_buffer ("at", "int[n]");
    builder.add_buffer ("places", "float[n]");
    builder.add_map (null, "rises = next - left");
    builder.add_reduce (null, ARGMAX, "rises", "at");
    builder.set_axis (null, -1);
    builder.add_map (null, "places = at");
    builder.add_output ("left");
    builder.add_output ("places");
    table["next"] = floats ({ 1, 2, 4 });

    var result = yield builder.build (engine).execute_async (table);

    assert_floats (result.get_output ("left").read (), { 7 });
    assert_floats (result.get_output ("places").read (), { 2, 2, 2 });
    assert_true (result.list_stages ()[0].get_kind () == REDUCE);
}

async void test_progress () throws Error {
    var pipeline = yield scaler ();
    var last = "";

    pipeline.progress.connect ((loop, round, repeat) => last = @"$loop: $round of $repeat");
    yield pipeline.execute_async (inputs ({ 1 }, 2));
    assert_cmpstr (last, EQ, "again: 3 of 3");
}

async void test_stream () throws Error {
    var stream = new Clx.Stream (yield scaler ());

    yield stream.push_async (inputs ({ 8 }, 0.5));
    stream.end ();
    assert_floats ((yield stream.pull_async ()).get_result ().get_array ("x"), { -1 });
    assert_null (yield stream.pull_async ());
}

async void test_profiler_and_statistics () throws Error {
    var x = new Clx.Buffer.from_array (context, floats ({ 1 }), null);

    context.get_profiler ().start ("one launch");
    engine.enqueue (program.get_kernel ("scale"), { 1 }, null, { x, 2 }, null);

    var timings = (yield context.get_profiler ().stop_async ()).list_timings ();
    var cache = context.get_program_cache_statistics ();

    assert_true (timings.length == 1 && timings[0].get_name () == "scale");
    assert_true (timings[0].get_activity () == KERNEL);
    assert_true (context.get_memory_pool ().get_statistics ().get_active_bytes () > 0);
    assert_true (context.get_event_pool ().get_statistics ().get_created () > 0);
    assert_true (context.get_queue_pool_statistics ().get_commands () > 0);
    assert_true (cache.get_misses () + cache.get_disk_hits () > 0);
}

async void test_checked () throws Error {
    var x = yield new Clx.Buffer.from_array_async (context, floats ({ 1, 2 }), null);

    engine.checked = true;
    try {
        yield engine.execute_async (program.get_kernel ("scale"), { 3 }, null, { x, 2 }, null, null);
        assert_not_reached ();
    } catch (Clx.Error.OUT_OF_RANGE error) {
        assert_true ("kernels.cl:11 writes element 2 of “x”" in error.message);
    }
}

#if HAS_PREVIEW
class Slider : Object {
    public double value { get; set; default = 2; }
}

async Clx.Array next_update (Clx.Preview preview) throws Error {
    Clx.Array? update = null;
    Error? failure = null;
    var updated = preview.updated.connect ((array) => { update = array; next_update.callback (); });
    var failed = preview.failed.connect ((error) => { failure = error; next_update.callback (); });

    yield;
    preview.disconnect (updated);
    preview.disconnect (failed);
    if (failure != null)
        throw failure.copy ();
    return update;
}

async void test_preview () throws Error {
    var preview = new Clx.Preview (yield scaler (), "x");
    var slider = new Slider ();

    assert_true (preview.pipeline.list_inputs ()[1].get_default () == null);
    preview.set_input ("x", floats ({ 1, 2, 3 }));
    preview.bind_input ("factor", slider, "value");
    assert_true (preview.busy);
    assert_floats (yield next_update (preview), { -8, -16, -24 });

    slider.value = 1;
    preview.set_region ({ 1 }, { 2 });
    assert_floats (yield next_update (preview), { -2, -3 });
    assert_true (preview.get_origin ()[0] == 1 && preview.get_result ().get_launches () > 0);

    preview.set_region ({ 2 }, { 2 });
    try {
        yield next_update (preview);
        assert_not_reached ();
    } catch (Clx.Error.OUT_OF_RANGE error) {
        preview.set_region (null, null);
    }
    yield preview.close_async ();
    assert_false (preview.busy);
}
#endif

async void test_close () throws Error {
    yield context.close_async ();
    try {
        yield context.synchronize_async ();
        assert_not_reached ();
    } catch (Clx.Error.CLOSED error) {
        assert_true ("closed" in error.message);
    }
}

delegate void Begin (AsyncReadyCallback callback);
delegate void End (AsyncResult task) throws Error;

void wait (Begin begin, End end) {
    AsyncResult? task = null;

    begin ((source, result) => task = result);
    while (task == null)
        MainContext.default ().iteration (true);
    try {
        end (task);
    } catch (Error error) {
        assert_no_error (error);
    }
}

void add (string name, owned Begin begin, owned End end) {
    Test.add_data_func ("/vala/" + name, () => {
        wait ((done) => set_up.begin (done), (task) => set_up.end (task));
        wait (begin, end);
    });
}

int main (string[] args) {
    Test.init (ref args);
    add ("launch", (d) => test_launch.begin (d), (t) => test_launch.end (t));
    add ("host-arrays", (d) => test_host_arrays.begin (d), (t) => test_host_arrays.end (t));
    add ("descriptions", (d) => test_descriptions.begin (d), (t) => test_descriptions.end (t));
    add ("properties", (d) => test_properties.begin (d), (t) => test_properties.end (t));
    add ("regions", (d) => test_regions.begin (d), (t) => test_regions.end (t));
    add ("arguments", (d) => test_arguments.begin (d), (t) => test_arguments.end (t));
    add ("image", (d) => test_image.begin (d), (t) => test_image.end (t));
    add ("typed-errors", (d) => test_typed_errors.begin (d), (t) => test_typed_errors.end (t));
    add ("failed-event", (d) => test_failed_event.begin (d), (t) => test_failed_event.end (t));
    add ("cancellation", (d) => test_cancellation.begin (d), (t) => test_cancellation.end (t));
    add ("dropping-work-in-flight", (d) => test_dropping_work_in_flight.begin (d),
         (t) => test_dropping_work_in_flight.end (t));
    add ("pipeline", (d) => test_pipeline.begin (d), (t) => test_pipeline.end (t));
    add ("included-pipeline", (d) => test_included_pipeline.begin (d),
         (t) => test_included_pipeline.end (t));
    add ("reduction", (d) => test_reduction.begin (d), (t) => test_reduction.end (t));
    add ("seeing-inside", (d) => test_seeing_inside.begin (d), (t) => test_seeing_inside.end (t));
    add ("progress", (d) => test_progress.begin (d), (t) => test_progress.end (t));
    add ("stream", (d) => test_stream.begin (d), (t) => test_stream.end (t));
    add ("profiler-and-statistics", (d) => test_profiler_and_statistics.begin (d),
         (t) => test_profiler_and_statistics.end (t));
    add ("checked", (d) => test_checked.begin (d), (t) => test_checked.end (t));
#if HAS_PREVIEW
    add ("preview", (d) => test_preview.begin (d), (t) => test_preview.end (t));
#endif
    add ("close", (d) => test_close.begin (d), (t) => test_close.end (t));
    return Test.run ();
}
