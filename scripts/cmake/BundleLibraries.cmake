# Run when a .tar.gz is made. Copies those libraries of `programs` that another distribution may
# lack, each with its licence. The C and C++ runtimes, OpenSSL, Qt and NVIDIA's stay the system's.

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR libraries
  PRE_INCLUDE_REGEXES
    "^lib(fmt|hwy|hwloc|simdjson|sqlite3|utf8proc|openblas|gfortran|quadmath|gomp|[Qq][Cc]ustom[Pp]lot)"
    # These are libarchive and what it needs, but for zlib and zstd, which the programs need anyway.
    "^lib(archive|acl|attr|bz2|icudata|icuuc|lz4|lzma|nettle|xml2)[.]"
    "^lib(dw|elf)[.]"
  PRE_EXCLUDE_REGEXES ".")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME soname)
  file(REAL_PATH "${library}" file)
  file(INSTALL "${file}" RENAME "${soname}" TYPE FILE
    DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/solverscope/runtime")

  # Debian lists some libraries under /lib, and others under /usr/lib.
  string(REGEX REPLACE "^/usr" "*" pattern "${file}")
  execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(package AND EXISTS "/usr/share/doc/${package}/copyright")
    file(INSTALL "/usr/share/doc/${package}/copyright" RENAME "${package}" TYPE FILE
      DESTINATION "${CMAKE_INSTALL_PREFIX}/share/doc/solverscope/third-party")
  else()
    message(WARNING "No licence was found for ${soname}; add it before you pass the package on.")
  endif()
endforeach()
