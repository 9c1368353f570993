effect_tests += {
}
