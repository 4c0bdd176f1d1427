#include "vm/runtime/symbols.h"

#include "vm/runtime/vm.h"

namespace tenure {

namespace {

// The table is open-addressed. The collector leaves nil where a symbol died, and a search goes past that.
constexpr Value neverUsed = Value::boolean(false);
constexpr std::size_t leastCapacity = 1024;

// The slot of the symbol that matches, or else the unused one that ends the search.
Value& probe(Heap& heap, Object* table, std::uint32_t hash, auto&& matches) {
    std::size_t mask = table->size() - 1;
    // Big tables have more slots than a hash has values; the multiplication spreads them out.
    for (std::size_t index = std::size_t{hash} * 33;; ++index) {
        Value& slot = table->slot(index & mask);
        if (slot == neverUsed) return slot;
        if (!slot.isObject() || slot.asObject()->hash() != hash || !matches(slot.asObject())) continue;
        heap.beforeReading(table, index & mask, 1);
        if (slot.isObject()) return slot;
    }
}

void rebuild(Vm& vm) {
    std::span<Value> old = vm.roots.symbols.isNil() ? std::span<Value>() : vm.roots.symbols.asObject()->slots();
    if (!old.empty()) vm.heap.beforeReading(vm.roots.symbols.asObject(), 0, old.size());
    auto living = static_cast<std::size_t>(std::ranges::count_if(old, &Value::isObject));
    Object* table =
        vm.heap.allocateOld(kindOf(Known::Array, Shape::Weak), std::bit_ceil(std::max(2 * living, leastCapacity)));
    std::ranges::fill(table->slots(), neverUsed);
    for (Value symbol : old) {
        if (symbol.isObject())
            vm.heap.store(table, probe(vm.heap, table, symbol.asObject()->hash(), [](Object*) { return false; }),
                          symbol);
    }
    table->beReadOnly();
    vm.roots.symbols = table;
    vm.roots.symbolCount = Value::integer(living);
}

template <class Element> Symbol* findOrAdd(Vm& vm, std::uint64_t textHash, std::span<const Element> elements) {
    constexpr Shape shape = sizeof(Element) == 1 ? Shape::Bytes : Shape::Words;
    if (vm.roots.symbols.isNil() || 4 * vm.roots.symbolCount.asSize() >= 3 * vm.roots.symbols.asObject()->size())
        rebuild(vm);
    Object* table = vm.roots.symbols.asObject();
    std::uint32_t hash = symbolHash(textHash);
    Value& slot = probe(vm.heap, table, hash, [&](Object* symbol) {
        return symbol->shape() == shape && std::ranges::equal(symbol->elements<Element>(), elements);
    });
    if (slot == neverUsed) {
        Object* symbol = vm.heap.allocateFixed(kindOf(Known::Symbol, shape), elements.size());
        std::ranges::copy(elements, symbol->body<Element>());
        symbol->setHash(hash);
        symbol->beReadOnly();
        vm.heap.store(table, slot, symbol);
        vm.roots.symbolCount = Value::integer(vm.roots.symbolCount.asSize() + 1);
    }
    return slot.as<Symbol>();
}

} // namespace

Symbol* intern(Vm& vm, Text text) {
    if (!text.isWide()) return findOrAdd<std::uint8_t>(vm, text.hash(), text.narrow());
    if (!fitsBytes(text.wide())) return findOrAdd<char32_t>(vm, text.hash(), text.wide());
    return findOrAdd<std::uint8_t>(vm, text.hash(), std::vector<std::uint8_t>(text.wide().begin(), text.wide().end()));
}

Symbol* intern(Vm& vm, std::string_view utf8) {
    if (!isAscii(utf8)) return intern(vm, Text(newString(vm, utf8)));
    return findOrAdd<std::uint8_t>(vm, hashBytes(utf8),
                                   {reinterpret_cast<const std::uint8_t*>(utf8.data()), utf8.size()});
}

void rehashSymbols(Vm& vm) {
    for (Value symbol : vm.roots.symbols.asObject()->slots()) {
        if (symbol.isObject()) symbol.asObject()->setHash(symbolHash(Text(symbol).hash()));
    }
    rebuild(vm);
}

} // namespace tenure
