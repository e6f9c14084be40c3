# The step of the build that prelink.cmake adds. It makes LIBRARY anew, with one object in place of those in MERGED.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(symbols_apart result kind)
  run(${NM} --portability ${kind} ${APART})
  string(REGEX MATCHALL "\n_Z[A-Z]*4woad[^ ]+" names "${output}")
  list(TRANSFORM names STRIP)
  set(${result} ${names} PARENT_SCOPE)
endfunction()

file(REMOVE ${LIBRARY})

# Only the interface, and what the other objects call, has to keep its name. GCC may inline or drop the rest, if it
# makes code as for a shared library.
symbols_apart(needed --undefined-only)
symbols_apart(defined --defined-only)
list(REMOVE_ITEM needed ${defined})
list(TRANSFORM needed PREPEND -Wl,--undefined=)
separate_arguments(flags NATIVE_COMMAND "${CXX_FLAGS}")
run(${CXX} ${flags} -r -flto -flto-partition=one -flinker-output=dyn ${needed} ${MERGED} -o compiler.o)

# The data of templates is no longer weak then, and would clash with a program's own copy.
run(${OBJCOPY} --wildcard --keep-global-symbol=*woad* --keep-global-symbol=DW.ref.* compiler.o)
run(${AR} qcs ${LIBRARY} compiler.o ${APART})
