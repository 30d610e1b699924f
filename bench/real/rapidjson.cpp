/* RapidJSON, which is all headers, and so can be instrumented here. */
#include <cstdint>
#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rapidjson::Document document;
    document.Parse<rapidjson::kParseValidateEncodingFlag | rapidjson::kParseCommentsFlag |
                   rapidjson::kParseNanAndInfFlag>(reinterpret_cast<const char *>(data), size);
    if (!document.HasParseError()) {
        rapidjson::StringBuffer text;
        rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(text);
        document.Accept(writer);
    }
    return 0;
}
