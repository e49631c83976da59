project('rules')
sh = find_program('sh')

# Each name ends in the status that damat must get for it.
test('parse[0] 0', sh, args: ['-c', 'true'], suite: ['slow', 'rdp'])
test('parse0 3', sh, args: ['-c', 'exit 3'], is_parallel: false)
test('crash 139', sh, args: ['-c', 'kill -SEGV $$'])
test('timeout 124', sh, args: ['-c', 'exec sleep 600'], timeout: 1)
test('should fail 0', sh, args: ['-c', 'exit 4'], should_fail: true)
test('should fail but passes 1', sh, args: ['-c', 'true'], should_fail: true)
test('tap 1', sh, args: ['-c', 'echo 1..1; echo not ok 1'], protocol: 'tap')
test('tap 77', sh, args: ['-c', 'echo "1..0 # SKIP"'], protocol: 'tap')

variables = environment({'A': 'x y'})
variables.prepend('PATH', '/first')
test('surroundings 0', sh, args: ['-c', 'test "$A $PWD" = "x y /" && echo $PATH | grep "^/first:."'], env: variables, workdir: '/')

test('link', sh, args: ['-c', 'exit 77'], suite: 'board')
test('link', sh, args: ['-c', 'exit 5'], suite: 'host')
test('link', sh, args: ['-c', 'echo 1..1; echo ok 1'], suite: 'host', protocol: 'tap')
