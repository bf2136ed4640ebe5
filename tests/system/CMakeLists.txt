# Tests of the whole product, as users get it and as it meets bad files and failing machines.
if(WORLDBAKE_INSTALL)
  worldbake_add_subprojects()
else()
  worldbake_add_subprojects(EXCEPT docs packaging)
endif()
