/* RapidXML, which is all headers, and so can be instrumented here. */
#include <cstdint>
#include <rapidxml/rapidxml.hpp>
#include <string>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    std::string text(reinterpret_cast<const char *>(data), size);
    rapidxml::xml_document<> document;
    try {
        document.parse<rapidxml::parse_full | rapidxml::parse_normalize_whitespace>(text.data());
    } catch (const rapidxml::parse_error &) {
        return 0;
    }
    return 0;
}
