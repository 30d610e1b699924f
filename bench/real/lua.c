/* Lua's usual pattern for trimming a string. The input is only matched, never run. */
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *lua;
    if (lua == NULL) {
        lua = luaL_newstate();
        luaL_requiref(lua, "string", luaopen_string, 1);
    }
    lua_getfield(lua, 1, "match");
    lua_pushlstring(lua, (const char *)data, size);
    lua_pushstring(lua, "^%s*(.-)%s*$");
    lua_pcall(lua, 2, 0, 0);
    lua_settop(lua, 1);
    return 0;
}
