worldbake_add_subprojects()
