#include "vm/runtime/code_cache.h"

#include "vm/runtime/classes.h"
#include "vm/runtime/text.h"
#include "vm/runtime/vm.h"

namespace tenure {

namespace {

constexpr ClassIndex everyClass{};

std::uint64_t searchOf(ClassIndex index, Value selector) {
    return std::uint64_t{selector.asObject()->hash()} * maxClasses + static_cast<std::uint64_t>(index);
}

} // namespace

Code* CodeCache::link(Method* method) { return linked_.emplace_back(Code::link(vm_, method)).get(); }

void CodeCache::startStatement(Method* statement) {
    Code* last = std::exchange(lastStatement_, nullptr);
    if (Code::of(statement) || vm_.roots.activeProcess != vm_.roots.mainProcess) return;
    constexpr int deepestSearch = 40;
    Frame frame = vm_.stack.top;
    for (int depth = 0; last && frame && depth < deepestSearch && frame.registers[methodSlot] != last->method; ++depth)
        frame = frame.caller();
    if (last && !frame) {
        last->method.as<Method>()->code = Value::nil();
        std::swap(*std::find_if(linked_.rbegin(), linked_.rend(), [&](auto& each) { return each.get() == last; }),
                  linked_.back());
        linked_.pop_back();
    }
    // The optimizer must never come to hold it.
    Code* code = link(statement);
    auto loops = [](const Instruction& each) { return each.op == Op::Loop || each.op == Op::Count; };
    if (std::ranges::any_of(code->instructions(), loops)) return;
    code->budget = INT32_MAX;
    lastStatement_ = code;
}

Code* CodeCache::fill(Entry& entry, ClassIndex index, Value selector) {
    noteUse(selector);
    const Behavior* each = vm_.classes[index];
    while (each && searches_.insert(searchOf(classIndexOf(each->kindOfInstances()), selector)).second)
        each = each->parent();
    Method* method = findMethod(vm_.classes[index], selector);
    entry = {selector, index, method ? of(method) : nullptr};
    return entry.code;
}

bool CodeCache::isUniversal(Value selector) {
    auto known = std::ranges::find(universal_, selector, &std::pair<Value, bool>::first);
    if (known != universal_.end()) return known->second;
    noteUse(selector);
    searches_.insert(searchOf(everyClass, selector));
    // It is if one root class defines it, and no other class either defines it or is a root.
    auto count = std::ranges::count_if(vm_.classes.entries(), [&](Value entry) {
        auto* behavior = entry.asOrNull<Behavior>();
        return behavior && (!behavior->parent() || methodsOf(behavior).find<Method>(selector));
    });
    return universal_.emplace_back(selector, count == 1).second;
}

void CodeCache::setInterpreterEntry(const void* entry) {
    interpreterEntry_ = entry;
    for (const Code::Owner& code : linked_) code->machineCode = entry;
}

void CodeCache::clearLookups() {
    entries_.fill({});
    universal_.clear();
}

void CodeCache::unlinkIf(const std::function<bool(const Instruction&, const Site&)>& isStale) {
    for (const Code::Owner& code : linked_) {
        for (Instruction& instruction : code->instructions()) {
            const Site& site = code->siteOf(&instruction);
            if (!site.name.isNil() && isStale(instruction, site)) code->unlink(instruction);
        }
    }
    clearLookups();
}

void CodeCache::noteUse(Value name) { usedNames_.insert(Text(name).hash()); }

void CodeCache::forgetMethod(ClassIndex index, Value selector) {
    if (searches_.contains(searchOf(index, selector)) || searches_.contains(searchOf(everyClass, selector)))
        forget(selector);
}

void CodeCache::forget(Value name) {
    if (usedNames_.erase(Text(name).hash()) == 0) return;
    if (vm_.optimizer) vm_.optimizer->forget(name);
    // A send of #new may have looked through to these two.
    bool affectsNew = name == vm_.roots[Selector::Initialize] || name == vm_.roots[Selector::BasicNew];
    auto makesInstances = [](const Site::Target& target) {
        return target.instruction.op == Op::New || target.instruction.op == Op::NewInitialized;
    };
    unlinkIf([&](const Instruction&, const Site& site) {
        return site.name.asObject()->hash() == name.asObject()->hash() ||
               (affectsNew && std::ranges::any_of(site.targets, makesInstances));
    });
}

void CodeCache::forgetAll() {
    searches_.clear();
    if (usedNames_.empty()) return;
    usedNames_.clear();
    if (vm_.optimizer) vm_.optimizer->forgetAll();
    unlinkIf([](const Instruction&, const Site&) { return true; });
}

void CodeCache::forgetDead(const std::function<bool(Object*)>& isDead) {
    auto hasDied = [&](const Code* code) { return isDead(code->method.asObject()); };
    auto isStale = [&](const Instruction& instruction) {
        if (entersCallee(instruction.op) && hasDied(instruction.callee)) return true;
        if (instruction.op == Op::AnswerConstant && hasDied(instruction.callee)) return true;
        Value guarded = vm_.classes.entries()[static_cast<std::size_t>(classIndexOf(instruction.kind))];
        return instruction.kind != Kind{} && (guarded.isNil() || isDead(guarded.asObject()));
    };
    unlinkIf([&](const Instruction& instruction, const Site& site) {
        if (site.isVariable() && instruction.literal.isObject() && isDead(instruction.literal.asObject())) return true;
        return isStale(instruction) || std::ranges::any_of(site.targets, [&](const Site::Target& target) {
                   return hasDied(target.callee) || isStale(target.instruction);
               });
    });
    std::erase_if(searches_, [&](std::uint64_t search) {
        Value searched = vm_.classes.entries()[search % maxClasses];
        return search % maxClasses != 0 && (searched.isNil() || isDead(searched.asObject()));
    });
    if (lastStatement_ && hasDied(lastStatement_)) keepLastStatement();
    std::erase_if(linked_, [&](const Code::Owner& code) { return hasDied(code.get()); });
}

void CodeCache::visitPointers(const RootVisitor& visit) {
    if (vm_.optimizer) vm_.optimizer->forgetAll(); // it has their addresses in it
    auto update = [&](Value& value) {
        if (value.isObject()) visit({&value, 1});
    };
    for (const Code::Owner& code : linked_) {
        update(code->method);
        for (Instruction& instruction : code->instructions()) {
            Site& site = code->siteOf(&instruction);
            update(site.name);
            if (instruction.op == Op::MakeClosure) {
                update(instruction.block);
            } else if (!site.isSend() || site.hasLiteralArgument()) {
                update(instruction.literal);
                for (Site::Target& target : site.targets) target.instruction.literal = instruction.literal;
            }
        }
    }
    clearLookups();
}

} // namespace tenure
