foreach name, sources : {
  'enlarge': ['test-enlarge.c'],
  'job': ['test-job.c'],
  'param': ['settings/test-param.c'],
  'role-find': ['settings/test-role-find.c'],
  'settings': ['settings/test-settings.c'],
  'tag': ['settings/test-tag.c'],
  'view-transform': ['view/test-transform.c'],
}
  test(name,
    executable('test-' + name, sources, dependencies: support),
    suite: 'core',
    kwargs: test_options,
  )
endforeach
