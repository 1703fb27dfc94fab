import Clx from 'gi://Clx?version=1.0';
import Gio from 'gi://Gio';
import GLib from 'gi://GLib';

function toBytes(...numbers) {
    return new GLib.Bytes(new Uint8Array(new Int32Array(numbers).buffer));
}

function show(title, array) {
    print(title, ...new Int32Array(array.get_bytes().toArray().buffer));
}

const engine = new Clx.ExecutionEngine({context: Clx.Context.new(null, null)});
const load = path => Clx.Pipeline.new_from_file(engine, Gio.File.new_for_path(path), null);
const pipeline = load('language.json');
const table = Clx.Array.new_strided('int', [2, 3], [16, 4], toBytes(9, 1, 2, 3, 9, 4, 5, 6), 4);
const old = Clx.Array.new('int', [3], toBytes(0, 1, 2));
const inputs = {old, now: Clx.Array.new('int', [3], toBytes(1, 1, 1)), go: 1, table};

const result = pipeline.execute(inputs, null);
show('looped', result.get_array('tripled'));
show('sums', result.get_array('sums'));
show('not looped', pipeline.execute({...inputs, go: 0}, null).get_array('tripled'));
show('region', pipeline.execute_region(inputs, 'tripled', [1], [2], null).get_array('tripled'));
show('flag', pipeline.with_outputs(['flag']).execute(inputs, null).get_array('flag'));

const scale = load('scale.json');
const explanation = pipeline.explain(inputs, null);
if (explanation.get_source().includes('kernel') && result.get_strips() === 0 &&
    table.get_strided_bytes().get_size() === 28) {
    print(`strides ${table.get_strides().join(' ')}, ${explanation.get_strips()} strips,`,
        `${explanation.get_warnings().length} warnings,`,
        `default ${scale.list_inputs()[1].get_default()}`);
}

const builder = new Clx.PipelineBuilder({name: 'largest'});
builder.add_input('table', 'int[rows, n]');
builder.add_buffer('places', 'int[rows]');
builder.add_reduce('find', Clx.Reduction.ARGMAX, 'table', 'places');
builder.set_axis('find', 1);
builder.add_output('places');
show('largest', builder.build(engine, null).execute({table}, null).get_array('places'));

engine.checked = true;
try {
    load('overrun.json').execute({plain: old}, null);
} catch (error) {
    if (error.matches(Clx.Error, Clx.Error.OUT_OF_RANGE))
        print('out of range');
}
engine.checked = false;

const preview = Clx.Preview.new(scale, 'scaled');
preview.connect('updated', (source, array) => show('preview', array));
preview.set_input('plain', old);
preview.set_region([2], [1]);
while (preview.busy)
    GLib.MainContext.default().iteration(true);
preview.close(null);
