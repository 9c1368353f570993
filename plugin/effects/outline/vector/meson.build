effect_sources += files(
)
