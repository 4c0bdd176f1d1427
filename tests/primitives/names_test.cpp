#include "vm/primitives/primitives.h"

#include <gtest/gtest.h>

#include <set>

namespace tenure {
namespace {

// A second primitive of one name would be hidden by the first, and its methods would quietly fail.
TEST(Primitives, HaveDistinctNames) {
    std::set<std::string_view> names;
    for (PrimitiveGroup group : standardPrimitives())
        for (const Primitive& each : group) EXPECT_TRUE(names.insert(each.name).second) << each.name;
}

} // namespace
} // namespace tenure
