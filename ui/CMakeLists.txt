# The window. Each layer may use the engine and the layers above it.
set(CMAKE_AUTOMOC ON)
# Widget code waits for people; the engine does the work.
add_compile_options($<$<CONFIG:Release>:-O1>)
if(CUTLIST_CCACHE AND "${CUTLIST_CCACHE}" IN_LIST CMAKE_CXX_COMPILER_LAUNCHER AND UNIX)
    # Without this, ccache passes over whatever uses a precompiled header.
    list(PREPEND CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_SLOPPINESS=pch_defines,time_macros)
    add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endif()

set(common cutlist_engine Qt6::Widgets Qt6::Svg Qt6::PrintSupport)
cutlist_layer(jobs USES report LINKS ${common})
cutlist_layer(theme USES report LINKS ${common})
cutlist_layer(document USES jobs LINKS ${common})
cutlist_layer(models USES document theme LINKS ${common})
cutlist_layer(charts USES models LINKS ${common} QCustomPlotQt6::QCustomPlotQt6)
cutlist_layer(views USES charts LINKS ${common})
cutlist_layer(editors USES views LINKS ${common})
cutlist_layer(dialogs USES editors LINKS ${common})
cutlist_layer(shell USES dialogs LINKS ${common})

# Parsing Qt's headers is most of the time that a widget takes to compile, so it is done once.
target_precompile_headers(cutlist_jobs PRIVATE
    <QAbstractItemView> <QAction> <QApplication> <QBoxLayout> <QComboBox> <QLabel> <QLineEdit> <QPainter> <QPushButton>
    <QTimer> <QWidget> <algorithm> <functional> <map> <memory> <optional> <set> <stop_token> <variant>)
set(layers cutlist_theme cutlist_document cutlist_models cutlist_charts cutlist_views cutlist_editors cutlist_dialogs
           cutlist_shell)
foreach(layer IN LISTS layers)
    target_precompile_headers(${layer} REUSE_FROM cutlist_jobs)
endforeach()
target_compile_definitions(cutlist_charts PRIVATE QCUSTOMPLOT_USE_LIBRARY)

add_library(cutlist_ui STATIC)
set_target_properties(cutlist_ui PROPERTIES AUTOMOC OFF)
target_link_libraries(cutlist_ui PUBLIC ${common} PRIVATE cutlist_jobs ${layers})
qt_add_resources(cutlist_ui icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources"
                 FILES "${PROJECT_SOURCE_DIR}/resources/icons/cutlist.svg")
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(cutlist_ui manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}"
                 FILES "${PROJECT_SOURCE_DIR}/README.md" ${manual})
target_include_directories(cutlist_ui PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")

# AUTOMOC overlooks a header that joins a layer after the first build, unless it is told of the layer's files.
foreach(layer cutlist_jobs ${layers})
    get_target_property(headers ${layer} SOURCES)
    list(FILTER headers INCLUDE REGEX "\\.h$")
    set_target_properties(${layer} PROPERTIES AUTOGEN_TARGET_DEPENDS "${headers}")
endforeach()
