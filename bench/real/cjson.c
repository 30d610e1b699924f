/* cJSON, as it is often used: each item is got by its index. */
#include <cjson/cJSON.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cJSON *value = cJSON_ParseWithLength((const char *)data, size);
    const int count = cJSON_GetArraySize(value);
    for (int i = 0; i < count; i++) {
        cJSON_GetArrayItem(value, i);
    }
    cJSON_Delete(value);
    return 0;
}
