Bytes to_bytes (int[] numbers) {
    return new Bytes ((uint8[]) numbers);
}

void show (string title, Clx.Array array) {
    print ("%s", title);
    foreach (var number in (int[]) array.get_bytes ().get_data ())
        print (" %d", number);
    print ("\n");
}

Clx.Pipeline load (Clx.ExecutionEngine engine, string path) throws Error {
    return new Clx.Pipeline.from_file (engine, File.new_for_path (path));
}

HashTable<string, Value?> only (string name, Clx.Array array) {
    var inputs = new HashTable<string, Value?> (str_hash, str_equal);

    inputs[name] = array;
    return inputs;
}

void run () throws Error {
    var engine = new Clx.ExecutionEngine (new Clx.Context (null));
    var pipeline = load (engine, "language.json");
    var padded = to_bytes ({ 9, 1, 2, 3, 9, 4, 5, 6 });
    var table = new Clx.Array.strided ("int", { 2, 3 }, { 16, 4 }, padded, 4);
    var old = new Clx.Array ("int", { 3 }, to_bytes ({ 0, 1, 2 }));
    var inputs = only ("table", table);

    inputs["old"] = old;
    inputs["now"] = new Clx.Array ("int", { 3 }, to_bytes ({ 1, 1, 1 }));
    inputs["go"] = 1;
    var result = pipeline.execute (inputs);
    show ("looped", result.get_array ("tripled"));
    show ("sums", result.get_array ("sums"));
    inputs["go"] = 0;
    show ("not looped", pipeline.execute (inputs).get_array ("tripled"));
    inputs["go"] = 1;
    show ("region", pipeline.execute_region (inputs, "tripled", { 1 }, { 2 }).get_array ("tripled"));
    show ("flag", pipeline.with_outputs ({ "flag" }).execute (inputs).get_array ("flag"));

    var scale = load (engine, "scale.json");
    var explanation = pipeline.explain (inputs);
    assert_true ("kernel" in explanation.get_source () && result.get_strips () == 0);
    assert_true (table.get_strided_bytes ().get_size () == 28);
    print ("strides %d %d, %d strips, %d warnings, default %d\n", (int) table.get_strides ()[0],
           (int) table.get_strides ()[1], (int) explanation.get_strips (),
           explanation.get_warnings ().length, (int) (int64) scale.list_inputs ()[1].get_default ());

    var builder = new Clx.PipelineBuilder ("largest");
    builder.add_input ("table", "int[rows, n]");
    builder.add_buffer ("places", "int[rows]");
    builder.add_reduce ("find", ARGMAX, "table", "places");
    builder.set_axis ("find", 1);
    builder.add_output ("places");
    show ("largest", builder.build (engine).execute (only ("table", table)).get_array ("places"));

    engine.checked = true;
    try {
        load (engine, "overrun.json").execute (only ("plain", old));
    } catch (Clx.Error.OUT_OF_RANGE error) {
        print ("out of range\n");
    }
    engine.checked = false;

    var preview = new Clx.Preview (scale, "scaled");
    preview.updated.connect (array => show ("preview", array));
    preview.set_input ("plain", old);
    preview.set_region ({ 2 }, { 1 });
    while (preview.busy)
        MainContext.default ().iteration (true);
    preview.close ();
}

void main () {
    try {
        run ();
    } catch (Error error) {
        print ("%s\n", error.message);
    }
}
