# `cpack` in the build folder makes a tarball, and `cpack -G DEB` a package.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The Quench authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_PACKAGE_NAME libquench-dev)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libc6-dev)
include(CPack)
