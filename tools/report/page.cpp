#include "tools/report/page.h"

#include "vm/primitives/primitive.h"

extern "C" const char tenureReportHtml[], tenureReportCss[], tenureReportScript[];

namespace tenure {

namespace {

// {all before the facts. all after them}
Value reportPage(Vm& vm, Value) {
    std::string page = tenureReportHtml;
    auto fill = [&](std::string_view mark, const char* text) { page.replace(page.find(mark), mark.size(), text); };
    fill("/* report.css */", tenureReportCss);
    fill("/* report.js */", tenureReportScript);
    constexpr std::string_view mark = "/* facts */";
    std::size_t facts = page.find(mark);
    return newArray(vm, {newString(vm, page.substr(0, facts)), newString(vm, page.substr(facts + mark.size()))});
}

} // namespace

PrimitiveGroup reportPrimitives() {
    static constexpr Primitive group[] = {primitive<reportPage>("reportPage")};
    return group;
}

} // namespace tenure
