# A script that runs `program`. It fails if that does, or if the file `expected` exists and is not
# what the program printed.
execute_process(COMMAND "${program}" OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)
if(EXISTS "${expected}")
  file(READ "${expected}" text)
  if(NOT printed STREQUAL text)
    message(NOTICE "${printed}")
    message(FATAL_ERROR "That is not what ${expected} holds.")
  endif()
endif()
