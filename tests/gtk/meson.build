if gjs.found()
  test('gjs', gjs, args: ['-m', files('test-gjs.js')], kwargs: user_test, suite: 'gtk')
endif

if have_vala
  test('vala', executable('test-vala', 'test-vala.vala', dependencies: clx_gtk_vala_dep),
    kwargs: user_test,
    suite: 'gtk',
  )
endif
