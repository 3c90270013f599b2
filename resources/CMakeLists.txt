file(MAKE_DIRECTORY "${SOLVERSCOPE_DATA_DIR}")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/samples" "${SOLVERSCOPE_DATA_DIR}/samples" SYMBOLIC)

install(DIRECTORY samples examples DESTINATION share/solverscope COMPONENT headless
  PATTERN __pycache__ EXCLUDE)
install(FILES solverscope.1 DESTINATION share/man/man1 COMPONENT headless)
install(FILES completion.bash RENAME solverscope
  DESTINATION share/bash-completion/completions COMPONENT headless)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE
  DESTINATION share/doc/solverscope COMPONENT headless)
install(DIRECTORY ../docs DESTINATION share/doc/solverscope COMPONENT headless)

if(SOLVERSCOPE_HAS_GUI)
  install(FILES solverscope.desktop DESTINATION share/applications COMPONENT window)
  install(FILES icons/solverscope.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT window)
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/solverscope-gui.1" ".so man1/solverscope.1\n")
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/solverscope-gui.1" DESTINATION share/man/man1
    COMPONENT window)
  install(FILES completion.bash RENAME solverscope-gui
    DESTINATION share/bash-completion/completions COMPONENT window)
endif()
