# Each program calls its library as a user's own would, and shares no code with our workers.
foreach(worker IN ITEMS petsc-mpi hypre-mpi cholmod)
  string(REPLACE "-mpi" "" library ${worker})
  if(TARGET solverscope-${worker}-worker)
    solverscope_benchmark(plain_${library} SOURCES plain_${library}.cpp
      PRIVATE solverscope_${library} SolverScope::problems fmt::fmt)
  endif()
endforeach()
