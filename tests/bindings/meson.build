gjs = find_program('gjs', required: false)
if gjs.found()
  test('gjs', gjs,
    args: ['-m', files('test-gjs.js')],
    kwargs: user_test,
    suite: 'bindings',
  )
endif

if have_vala
  test('vala',
    executable('test-vala', 'test-vala.vala',
      dependencies: clx_vala_dep,
      vala_args: have_preview ? '--define=HAS_PREVIEW' : [],
    ),
    kwargs: user_test,
    suite: 'bindings',
  )
endif
