presets = declare_dependency(
  link_with: static_library('presets', 'preset.c', dependencies: effects),
  dependencies: effects,
)
