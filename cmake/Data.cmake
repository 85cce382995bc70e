# The build tree has the layout of an installation, so the programs find their data in one way.
set(CUTLIST_DATA_DIR "${PROJECT_BINARY_DIR}/share/cutlist")
file(MAKE_DIRECTORY "${CUTLIST_DATA_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/catalogs" "${CUTLIST_DATA_DIR}/catalogs" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/resources/examples" "${CUTLIST_DATA_DIR}/examples" SYMBOLIC)
