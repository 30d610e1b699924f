# Writes a C file that has the bytes of another file.
#
# Usage: cmake -DNAME=SYMBOL -DFILE=PATH -DSOURCE=PATH -P embed.cmake
file(READ ${FILE} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
file(WRITE ${SOURCE} "#include \"platform/supervisor.h\"
static const unsigned char bytes[] = {${bytes}0};
const qn_embedded_file ${NAME} = {(const char *)bytes, sizeof bytes - 1};
")
