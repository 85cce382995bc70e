# Two components: `cli` has the engine, its data and the command line; `gui` adds the window.
include(CMakePackageConfigHelpers)

set(data "${CMAKE_INSTALL_DATADIR}")
set(generated "${CMAKE_CURRENT_BINARY_DIR}")

# Only the engine's source interface is stable, so it stays out of the system's library path.
# Anywhere in lib or a folder of it, CPack would add calls of ldconfig.
set(engine_folder libexec/cutlist)

# Programs find the engine, and the engine its data, relative to themselves, so an installation can be moved.
file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_PREFIX}/${engine_folder}")
set(library_path "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")

# What Debian expects of every package: a compressed man page, the licence and a list of releases.
function(cutlist_install_papers program component page)
    set(folder "${generated}/${program}")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${folder}/${program}.1.gz" "${folder}/changelog.gz" DEPENDS "${page}" debian/changelog
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM
        COMMAND gzip -9nc "${page}" > "${folder}/${program}.1.gz"
        COMMAND gzip -9nc debian/changelog > "${folder}/changelog.gz")
    add_custom_target(${program}_papers ALL DEPENDS "${folder}/${program}.1.gz")
    install(FILES "${folder}/${program}.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT ${component})
    install(FILES "${folder}/changelog.gz" debian/copyright DESTINATION "${data}/doc/${program}" COMPONENT ${component})
endfunction()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME cli)
set_target_properties(cutlist PROPERTIES INSTALL_RPATH "${library_path}")
install(TARGETS cutlist)
install(TARGETS cutlist_engine EXPORT CutlistTargets LIBRARY DESTINATION "${engine_folder}"
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES ../engine/cutlist/cutlist.h DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/cutlist")
install(EXPORT CutlistTargets NAMESPACE Cutlist:: FILE CutlistConfig.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Cutlist")
write_basic_package_version_file(CutlistConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${generated}/CutlistConfigVersion.cmake" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Cutlist")
install(DIRECTORY ../catalogs ../resources/examples ../resources/rbac ../resources/schema DESTINATION "${data}/cutlist")
install(DIRECTORY ../docs DESTINATION "${data}/doc/cutlist")
install(FILES ../README.md DESTINATION "${data}/doc/cutlist")

if(UNIX)
    add_custom_command(OUTPUT cutlist.1 cutlist.bash cutlist.zsh DEPENDS cutlist VERBATIM
        COMMAND cutlist man > cutlist.1
        COMMAND cutlist completion bash > cutlist.bash
        COMMAND cutlist completion zsh > cutlist.zsh)
    cutlist_install_papers(cutlist cli "${generated}/cutlist.1")
    install(FILES "${generated}/cutlist.bash" DESTINATION "${data}/bash-completion/completions" RENAME cutlist)
    install(FILES "${generated}/cutlist.zsh" DESTINATION "${data}/zsh/vendor-completions" RENAME _cutlist)
endif()

if(TARGET cutlist-gui)
    set_target_properties(cutlist-gui PROPERTIES INSTALL_RPATH "${library_path}")
    install(TARGETS cutlist-gui COMPONENT gui)
    if(UNIX)
        cutlist_install_papers(cutlist-gui gui "${CMAKE_CURRENT_SOURCE_DIR}/desktop/cutlist-gui.1")
        install(FILES desktop/cutlist.desktop DESTINATION "${data}/applications" COMPONENT gui)
        install(FILES desktop/app.cutlist.Cutlist.metainfo.xml DESTINATION "${data}/metainfo" COMPONENT gui)
        install(FILES ../resources/icons/cutlist.svg DESTINATION "${data}/icons/hicolor/scalable/apps" COMPONENT gui)
    endif()
endif()

include(debian/Packages.cmake)
