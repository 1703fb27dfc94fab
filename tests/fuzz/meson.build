# Each name is a fuzz-NAME.c, with the sources it needs beyond the library.
fuzzers = {
  'cache-entry': [],
  'declaration': [],
  'pipeline-file': [],
  'source': [],
  'npy': files('../../clexec/cli/cli-convert.c', '../../clexec/cli/cli-npy.c'),
}

foreach name, extra_sources : fuzzers
  executable('fuzz-' + name, 'fuzz-@0@.c'.format(name), extra_sources,
    dependencies: clx_internal_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
