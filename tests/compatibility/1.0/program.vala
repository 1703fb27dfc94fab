void show (string title, Clx.Array array) {
    unowned float[] x = (float[]) array.get_bytes ().get_data ();

    print ("%s %g %g %g %g\n", title, x[0], x[1], x[2], x[3]);
}

void check_device (Clx.Device device) {
    string[] texts = { device.get_name (), device.get_vendor (), device.get_platform_name (),
                       device.get_version (), device.get_driver_version () };
    size_t group_size = device.get_max_work_group_size ();

    assert_true (texts[0] != "" && group_size > 0 && device.get_compute_units () > 0);
    assert_true (device.get_global_memory_bytes () >= device.get_max_allocation_bytes ());
    assert_true (device.get_local_memory_bytes () > 0 && device.has_images ());
    assert_true (device.get_kind () != CPU || device.has_unified_memory ());
}

async void run () throws Error {
    float[] numbers = { 1, 2, 3, 4 };
    var context = new Clx.Context (null);
    var engine = new Clx.ExecutionEngine (context);
    var program = new Clx.Program.from_file (context, File.new_for_path ("kernels.cl"), null);
    var scale = program.get_kernel ("scale");
    var data = new Clx.Array ("float", { 4 }, new Bytes ((uint8[]) numbers));
    var x = new Clx.Buffer.from_array (context, data);
    var inputs = new HashTable<string, Value?> (str_hash, str_equal);

    check_device (context.device);
    assert_true (scale.is_elementwise () && scale.get_max_work_group_size () > 0);
    assert_true (program.get_build_log () != null && program.get_build_duration_ns () >= 0);
    assert_true (x.get_context () == context);
    print ("kernel %s of %d, %s, %d bytes\n", scale.get_name (), program.get_kernel_names ().length,
           x.get_element_type (), (int) x.get_size_bytes ());

    engine.enqueue (scale, { 4 }, null, { x, 2.5 }, null);
    show ("launch", yield x.read_async ());

    var gate = context.get_event_pool ().acquire (USER, "gate");
    gate.complete ();
    assert_true (gate.get_kind () == USER && gate.get_status () == COMPLETE);
    print ("event %s\n", gate.get_name ());

    try {
        program.get_kernel ("missing");
    } catch (Clx.Error.NOT_FOUND error) {
        print ("error not found\n");
    }

    var builder = new Clx.PipelineBuilder ("triple");
    builder.add_input ("x", "float[n]");
    builder.add_stage (null, scale, "n", { "x", 3 });
    builder.add_output ("x");
    inputs["x"] = data;
    var pipeline = builder.build (engine);
    show ("built", pipeline.execute (inputs).get_output ("x").read ());

    foreach (var path in new string[] { "arguments.json", "loops.json" }) {
        pipeline = new Clx.Pipeline.from_file (engine, File.new_for_path (path));
        show (path, pipeline.execute (inputs).get_output ("out").read ());
    }

    var stream = new Clx.Stream (pipeline);
    stream.push (inputs);
    show ("stream", stream.pull ().get_result ().get_array ("out"));
    context.close ();
}

void main () {
    var loop = new MainLoop ();

    run.begin ((source, result) => {
        try {
            run.end (result);
        } catch (Error error) {
            print ("%s\n", error.message);
        }
        loop.quit ();
    });
    loop.run ();
}
