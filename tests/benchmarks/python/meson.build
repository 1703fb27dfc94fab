foreach name : ['enqueue', 'call', 'chain', 'photo', 'reduce', 'axes', 'solver', 'stream', 'memory', 'start', 'sharing']
  benchmark('python-' + name, python,
    args: files('bench_@0@.py'.format(name)),
    env: user_env,
    timeout: 600,
  )
endforeach
