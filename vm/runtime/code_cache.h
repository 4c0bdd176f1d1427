// All linked code, and the lookup cache behind its sends. Both forget what a change makes untrue.
#pragma once

#include "vm/memory/heap_client.h"
#include "vm/runtime/code.h"

#include <unordered_set>

namespace tenure {

class CodeCache {
public:
    explicit CodeCache(Vm& vm) : vm_(vm) {}

    Code* of(Method* method) {
        Code* code = Code::of(method);
        return code ? code : link(method);
    }

    // Says that a top-level statement is about to run. The one before it gives up its code, if that is safe.
    void startStatement(Method* statement);
    void keepLastStatement() { lastStatement_ = nullptr; }

    // The code that instances of a class run for a selector; null if they do not understand it.
    Code* lookup(ClassIndex index, Value selector) {
        Entry& entry = entries_[(selector.bits() / wordBytes ^ static_cast<std::size_t>(index) * 5) % entryCount];
        return entry.selector == selector && entry.index == index ? entry.code : fill(entry, index, selector);
    }

    // Whether every object, of whatever class, runs the same method for this selector.
    bool isUniversal(Value selector);

    // Says that linked code now relies on what this selector or variable name means.
    void noteUse(Value name);
    void forget(Value name);
    // As forget, but free unless a lookup of the selector has been through the class, as none has in a new one.
    void forgetMethod(ClassIndex index, Value selector);
    void forgetAll();

    void forgetDead(const std::function<bool(Object*)>& isDead);
    void visitPointers(const RootVisitor& visit);

    // Where compiled code calls a method that is not compiled itself.
    [[nodiscard]] const void* interpreterEntry() const { return interpreterEntry_; }
    void setInterpreterEntry(const void* entry);

    // How much a method runs before the optimizer hears of it.
    std::int32_t firstBudget = INT32_MAX;
    Register loopPeriod = UINT16_MAX;

    // Compiled code probes the lookup cache itself.
    struct Entry {
        Value selector;
        ClassIndex index{};
        Code* code = nullptr;
    };
    static constexpr std::size_t entryCount = 4096;
    [[nodiscard]] const Entry* entries() const { return entries_.data(); }

private:
    Code* link(Method* method);
    Code* fill(Entry& entry, ClassIndex index, Value selector);
    void unlinkIf(const std::function<bool(const Instruction&, const Site&)>& isStale);
    void clearLookups();

    Vm& vm_;
    const void* interpreterEntry_ = nullptr;
    std::vector<Code::Owner> linked_;
    std::unordered_set<std::uint64_t> usedNames_; // by hash, which survives a move
    std::unordered_set<std::uint64_t> searches_;  // a selector's hash with a class, and then with all its ancestors
    Code* lastStatement_ = nullptr;               // has been started once, by the main process, and has no loop
    std::vector<std::pair<Value, bool>> universal_;
    std::array<Entry, entryCount> entries_{};
};

} // namespace tenure
