xvfb_run = find_program('xvfb-run', required: false)
if is_variable('editor_sources') and xvfb_run.found()
  test_editor = executable('test-editor', 'test-editor.vala', editor_sources,
    dependencies: editor_deps,
    vala_args: editor_vala_args,
  )
  test('editor', xvfb_run,
    args: [
      '--auto-servernum', '--server-args=-screen 0 1400x900x24 -nolisten tcp',
      'env', 'GDK_BACKEND=x11', 'GSK_RENDERER=cairo', 'GTK_A11Y=none', test_editor,
    ],
    kwargs: user_test,
    suite: 'examples',
  )
endif
