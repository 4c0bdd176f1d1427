// The primitives that the graph does itself. Each covers the common case and requires it; the rest is the
// primitive's own business. Each answers false if the primitive is still to be called.
#include "vm/jit/builder.h"

#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

using enum Predicate;

template <class Entry, std::size_t size> const Entry* named(const Entry (&table)[size], std::string_view name) {
    const Entry* found = std::ranges::find(table, name, &Entry::name);
    return found == std::end(table) ? nullptr : found;
}

struct Operator {
    std::string_view name;
    Opcode onIntegers;
    std::optional<Predicate> fits{};
    std::optional<Opcode> onDoubles{};
};

constexpr Operator operators[] = {
    {"add", Opcode::Add, SumFits, Opcode::DoubleAdd},
    {"subtract", Opcode::Subtract, DifferenceFits, Opcode::DoubleSubtract},
    {"multiply", Opcode::Multiply, ProductFits, Opcode::DoubleMultiply},
    {"divide", Opcode::Quotient, {}, Opcode::DoubleDivide},
    {"quotient", Opcode::Quotient},
    {"remainder", Opcode::Remainder},
    {"floorDivide", Opcode::FloorDivide},
    {"floorModulo", Opcode::FloorModulo},
    {"bitAnd", Opcode::BitAnd},
    {"bitOr", Opcode::BitOr},
    {"bitXor", Opcode::BitXor},
    {"bitShift", Opcode::ShiftLeft},
    {"shiftLeft", Opcode::ShiftLeft},
    {"shiftRight", Opcode::ShiftRight},
};

struct Comparison {
    std::string_view name;
    Predicate onIntegers, onDoubles;
    bool swapped, negated;

    [[nodiscard]] Condition of(Predicate predicate, Node* left, Node* right) const {
        return {predicate, swapped ? right : left, swapped ? left : right, {}, negated};
    }
};

constexpr Comparison comparisons[] = {
    {"less", Less, DoubleLess, false, false},
    {"greater", Less, DoubleLess, true, false},
    {"lessOrEqual", LessOrEqual, DoubleLessOrEqual, false, false},
    {"greaterOrEqual", LessOrEqual, DoubleLessOrEqual, true, false},
    {"equal", Identical, DoubleEqual, false, false},
    {"notEqual", Identical, DoubleEqual, false, true},
};

std::optional<Element> elementOf(Shape shape) {
    switch (shape) {
    case Shape::Pointers: return Element::Value;
    case Shape::Bytes: return Element::Byte;
    case Shape::Words: return Element::Word;
    case Shape::Longs: return Element::Double;
    default: return std::nullopt;
    }
}

// Of a receiver, a selector and a number of arguments. Answers as Method::code holds it.
Value codeToPerform(Vm& vm, const Value* arguments) {
    Code* code =
        isA(arguments[1], Known::Symbol) ? vm.code.lookup(classIndexOf(kindOf(arguments[0])), arguments[1]) : nullptr;
    return code && code->arity == arguments[2].asSize() ? code->method.as<Method>()->code : Failure::BadArgument;
}

bool isAnyFloat(Kind kind) { return kind == floatKind || kind == heapFloatKind; }

// An instruction on Floats takes a Float argument without noting it, and one that calls a primitive notes only its
// first. So a failed guard may be the only sign of one.
std::vector<Kind> numbersSeenAt(const Site& site) {
    auto isQuiet = [](const Site::Target& target) {
        return isOnFloats(target.instruction.op) || target.instruction.kind == heapFloatKind;
    };
    bool hasSurprised = site.disappointment > 1 && std::ranges::any_of(site.targets, isQuiet);
    bool meetsHeapFloats = (site.seen & Site::HeapFloatArgument) != 0 || (hasSurprised && site.isUnreliable());
    std::vector<Kind> kinds;
    if ((site.seen & Site::FloatArgument) != 0 || hasSurprised || meetsHeapFloats) kinds.push_back(floatKind);
    if (meetsHeapFloats) kinds.push_back(heapFloatKind);
    if ((site.seen & Site::IntegerArgument) != 0) kinds.push_back(integerKind);
    return kinds;
}

constexpr std::size_t maxInlineSlots = 16;

// These change no object that already exists.
constexpr std::string_view readingPrimitives[] = {
    "identityHash",  "class",         "isKindOf",    "size",           "at",          "basicNew",
    "basicNewSized", "shallowCopy",   "add",         "subtract",       "multiply",    "divide",
    "less",          "greater",       "lessOrEqual", "greaterOrEqual", "equal",       "notEqual",
    "blockArity",    "activeProcess", "textEqual",   "textHash",       "textCompare",
};

} // namespace

void Builder::primitive(Send& send, Kind kind, Code* callee) {
    std::string_view name = callee->primitive->name;
    if (name.starts_with("perform") && name.size() == std::size("perform")) return perform(send);
    if (kind != Kind{} &&
        (arithmetic(send, kind, name) || conversion(send, kind, name) || indexing(send, kind, name) ||
         textEquality(send, kind, name) || instantiation(send, kind, name) || inquiry(send, kind, name))) {
        return;
    }
    if (callee->primitive->effect != Primitive::Effect::Leaf || name.empty() || name == "new") {
        return call(send, Opcode::Call, callee, send.values);
    }
    bool onlyReads = std::ranges::find(readingPrimitives, name) != std::end(readingPrimitives);
    Node* result = callPrimitive(callee->primitive->function, send.values, onlyReads ? 0 : allMemory);
    send.isCautious |= (send.site.seen & Site::Trouble) != 0;
    require(send, !Condition{IsFailure, result});
    answer(send, result);
}

void Builder::perform(Send& send) {
    std::vector<Node*> values = send.values;
    values.erase(values.begin() + 1);
    Node* code =
        callPrimitive(codeToPerform, {send.values[0], send.values[1], graph_.integer(std::ssize(values) - 1)}, 0);
    require(send, !Condition{IsFailure, code});
    values.push_back(code);
    call(send, Opcode::CallFound, nullptr, values);
}

bool Builder::arithmetic(Send& send, Kind kind, std::string_view name) {
    const Operator* operation = named(operators, name);
    if (!operation && !named(comparisons, name)) return false;
    bool takesFloats = !operation || operation->onDoubles;
    auto isCovered = [&](Kind each) { return each == integerKind || (takesFloats && isAnyFloat(each)); };
    if (!isCovered(kind)) return false;

    Node* argument = send.values[1];
    Kind known = knownKind(argument);
    std::vector<Kind> kinds = known == Kind{} ? numbersSeenAt(send.site) : std::vector{known};
    std::erase_if(kinds, std::not_fn(isCovered));
    if (kinds.empty()) return false;

    send.isCautious |=
        (send.site.seen & Site::Trouble) != 0 || (known == Kind{} && (send.site.seen & Site::OtherArgument) != 0);
    forEachKind(send, argument, kinds, [&](Kind each) {
        if (kind == integerKind && each == integerKind) return integerArithmetic(send, name);
        floatArithmetic(send, name);
    });
    return true;
}

void Builder::integerArithmetic(Send& send, std::string_view name) {
    Node *left = send.values[0], *right = send.values[1];
    if (const Comparison* comparison = named(comparisons, name)) {
        return answer(send, test(comparison->of(comparison->onIntegers, left, right)));
    }
    const Operator& operation = *named(operators, name);
    Opcode op = operation.onIntegers;
    if (op == Opcode::ShiftLeft || op == Opcode::ShiftRight) return shift(send, name);
    if (op >= Opcode::Quotient && op <= Opcode::FloorModulo) {
        require(send, {Less, graph_.integer(0), right});
        if (name == "divide") require(send, {Identical, add(Opcode::Remainder, {left, right}), graph_.integer(0)});
        auto divisor = static_cast<std::uint64_t>(right->integer().value_or(0));
        if (std::has_single_bit(divisor) && op == Opcode::FloorDivide) {
            return answer(send, add(Opcode::ShiftRight, {left, graph_.integer(std::countr_zero(divisor))}));
        }
        if (std::has_single_bit(divisor) && op == Opcode::FloorModulo) {
            return answer(send, add(Opcode::BitAnd, {left, graph_.constant(Value::integer(divisor - 1))}));
        }
    }
    Node* result = graph_.make(op, {left, right});
    if (operation.fits && send.isCautious) require(send, {*operation.fits, left, right});
    if (operation.fits && !send.isCautious) placed(result);
    answer(send, add(result));
}

void Builder::shift(Send& send, std::string_view name) {
    Node *value = send.values[0], *count = send.values[1];
    auto by = [&](Opcode direction, Node* distance) {
        require(send, {Below, distance, graph_.integer(63)});
        Node* result = add(direction, {value, distance});
        if (direction == Opcode::ShiftLeft)
            require(send, {Identical, add(Opcode::ShiftRight, {result, distance}), value});
        answer(send, result);
    };
    if (name != "bitShift") return by(named(operators, name)->onIntegers, count);
    Path rightward = splitOff({LessOrEqual, graph_.integer(0), count});
    by(Opcode::ShiftLeft, count);
    path_ = std::move(rightward);
    require(send, {Less, graph_.integer(Value::minInteger), count}); // so that the difference fits
    if (path_.block) by(Opcode::ShiftRight, add(Opcode::Subtract, {graph_.integer(0), count}));
}

Node* Builder::asDouble(Node* number) {
    if (knownKind(number) == heapFloatKind)
        return add(element(Opcode::LoadElement, Element::Double, {number, graph_.integer(1)}));
    return add(knownKind(number) == integerKind ? Opcode::ToDouble : Opcode::Unbox, {number});
}

void Builder::floatArithmetic(Send& send, std::string_view name) {
    Node *left = asDouble(send.values[0]), *right = asDouble(send.values[1]);
    if (const Comparison* comparison = named(comparisons, name)) {
        // Comparison is exact, so an integer must convert without rounding.
        constexpr std::int64_t exactLimit = std::int64_t{1} << 53;
        for (Node* operand : send.values) {
            if (knownKind(operand) != integerKind) continue;
            require(send, {LessOrEqual, operand, graph_.integer(exactLimit)});
            require(send, {LessOrEqual, graph_.integer(-exactLimit), operand});
        }
        return answer(send, test(comparison->of(comparison->onDoubles, left, right)));
    }
    Opcode op = named(operators, name)->onDoubles.value_or(Opcode::DoubleAdd);
    if (op == Opcode::DoubleDivide) require(send, !Condition{DoubleEqual, right, graph_.doubleConstant(0)});
    answer(send, add(Opcode::Box, {add(op, {left, right})}));
}

bool Builder::conversion(Send& send, Kind kind, std::string_view name) {
    Node* self = send.values[0];
    auto answerDouble = [&](Node* number) { answer(send, add(Opcode::Box, {number})); };
    auto answerCharacter = [&](Node* code) {
        require(send, hasKind(code, integerKind));
        require(send, {Below, code, graph_.integer(0xD800)}); // the primitive decides about surrogates
        answer(send, add(Opcode::ToCharacter, {code}));
    };
    if (kind == integerKind && name == "asFloat") {
        answerDouble(asDouble(self));
    } else if (kind == integerKind && name == "hashMultiply") {
        answer(send, add(Opcode::Scramble, {self}));
    } else if (kind == integerKind && name == "asCharacter") {
        answerCharacter(self);
    } else if (name == "characterWithValue") {
        answerCharacter(send.values[1]);
    } else if (kind == characterKind && name == "characterValue") {
        answer(send, add(Opcode::CodePoint, {self}));
    } else if (isAnyFloat(kind) && name == "sqrt") {
        require(send, {DoubleLessOrEqual, graph_.doubleConstant(0), asDouble(self)});
        answerDouble(add(Opcode::SquareRoot, {asDouble(self)}));
    } else if (isAnyFloat(kind) && name == "floatAbs") {
        answerDouble(add(Opcode::Magnitude, {asDouble(self)}));
    } else if (isAnyFloat(kind) && name == "floatNegated") {
        answerDouble(add(Opcode::Negate, {asDouble(self)}));
    } else if (isAnyFloat(kind) && name == "truncated") {
        require(send, {DoubleLess, add(Opcode::Magnitude, {asDouble(self)}), graph_.doubleConstant(0x1p62)});
        answer(send, add(Opcode::Truncate, {asDouble(self)}));
    } else {
        return false;
    }
    return true;
}

bool Builder::indexing(Send& send, Kind kind, std::string_view name) {
    const Behavior* behavior = vm_.classes[classIndexOf(kind)];
    std::optional<Element> type = elementOf(shapeOf(kind));
    bool stores = name.ends_with("tPut");
    if (!type || behavior->instSize.asSize() != 0 || (stores && behavior->has(Behavior::madeByVm))) return false;
    Node* self = send.values[0];
    if (name == "size") {
        answer(send, add(Opcode::Size, {self}));
        return true;
    }
    if (type == Element::Double ? name != "floatAt" && name != "floatAtPut" : name != "at" && name != "atPut")
        return false;

    Node* index = send.values[1];
    require(send, hasKind(index, integerKind));
    require(send, {InBounds, index, add(Opcode::Size, {self})});
    if (stores) require(send, {IsWritable, self});
    if (!path_.block) return true;

    // As a slot, it does not stand in the way of removing the array.
    Memory weakness = behavior->has(Behavior::hasWeakened) ? weakMemory : 0;
    if (auto position = index->integer(); position && self->op == Opcode::Allocate) {
        auto slot = static_cast<std::size_t>(*position - 1);
        if (stores) store(self, slot, send.values[2], elementMemory);
        answer(send, stores ? send.values[2] : load(self, slot, elementMemory | weakness));
        return true;
    }

    bool isText = behavior->has(Behavior::isText);
    if (stores) {
        storeElement(send, *type, isText);
    } else {
        Node* value = add(element(Opcode::LoadElement, *type, {self, index}));
        value->memory |= weakness;
        if (type == Element::Double || isText) value = add(isText ? Opcode::ToCharacter : Opcode::Box, {value});
        answer(send, value);
    }
    return true;
}

void Builder::storeElement(Send& send, Element type, bool isText) {
    Node* stored = send.values[2];
    if (type == Element::Double) {
        require(send, hasKind(stored, floatKind));
        stored = add(Opcode::Unbox, {stored});
    } else if (type != Element::Value) {
        require(send, hasKind(stored, isText ? characterKind : integerKind));
        if (isText) stored = add(Opcode::CodePoint, {stored});
        require(send, {Below, stored, graph_.integer(std::int64_t{1} << (type == Element::Byte ? 8 : 32))});
    }
    add(element(Opcode::StoreElement, type, {send.values[0], send.values[1], stored}));
    answer(send, send.values[2]);
}

// Against a short literal, or text of another size, there is no need to call.
bool Builder::textEquality(Send& send, Kind kind, std::string_view name) {
    constexpr std::size_t maxUnrolled = 4;
    auto isNarrowText = [&](Kind each) {
        return shapeOf(each) == Shape::Bytes && vm_.classes[classIndexOf(each)]->has(Behavior::isText);
    };
    if (name != "textEqual" || !isNarrowText(kind)) return false;
    Node *self = send.values[0], *other = send.values[1];
    Kind otherKind = knownKind(other) == Kind{} ? kind : knownKind(other);
    if (!isNarrowText(otherKind)) return false;

    std::vector<Path> undecided{splitOff(hasKind(other, otherKind))};
    auto differsUnless = [&](Node* one, Node* another) {
        Path differing = splitOff({Identical, one, another});
        if (differing.block) send.outcomes.push_back({std::move(differing), graph_.constant(Value::boolean(false))});
    };
    differsUnless(add(Opcode::Size, {self}), add(Opcode::Size, {other}));
    if (other->isConstant() && other->constant.asObject()->size() <= maxUnrolled) {
        std::int64_t index = 0;
        for (std::uint8_t code : other->constant.asObject()->bytes()) {
            Node* position = graph_.integer(++index);
            guard({InBounds, position, add(Opcode::Size, {self})}); // it holds; the load must not be hoisted past it
            differsUnless(add(element(Opcode::LoadElement, Element::Byte, {self, position})), graph_.integer(code));
        }
        answer(send, graph_.constant(Value::boolean(true)));
    }
    undecided.push_back(std::exchange(path_, {}));
    std::erase_if(undecided, [](const Path& path) { return !path.block; });
    if (undecided.empty()) return true;
    merge(std::move(undecided), liveCount());
    return false;
}

Node* Builder::element(Opcode access, Element element, const std::vector<Node*>& inputs) {
    Node* node = graph_.make(access, inputs);
    node->number = static_cast<std::int64_t>(element);
    node->memory = element == Element::Value ? elementMemory : bitsMemory;
    if (access == Opcode::StoreElement) return node;
    node->isDouble = element == Element::Double;
    if (element == Element::Byte || element == Element::Word) node->kind = integerKind;
    return node;
}

bool Builder::instantiation(Send& send, Kind kind, std::string_view name) {
    auto* metaclass = static_cast<Metaclass*>(vm_.classes[classIndexOf(kind)]);
    if (!metaclass->isMetaclass()) return false;
    const auto* made = metaclass->thisClass.as<Class>();
    Kind instances = made->kindOfInstances();
    std::size_t fields = made->instSize.asSize();
    if (made->has(Behavior::madeByVm) || fields >= Object::overflowSize) return false;

    bool holdsPointers = shapeOf(instances) == Shape::Pointers;
    if (name == "basicNewSized" && (holdsPointers || shapeOf(instances) == Shape::Bytes) && fields == 0) {
        Node* size = send.values[1];
        if (auto count = size->integer();
            count && holdsPointers && static_cast<std::size_t>(*count) <= maxInlineSlots) {
            answer(send, allocate(instances, std::vector(static_cast<std::size_t>(*count), nil())));
            return true;
        }
        require(send, hasKind(size, integerKind));
        Path large = splitOff({Below, size, graph_.integer(holdsPointers ? 64 : 128)});
        Node* array = graph_.make(Opcode::AllocateArray, {size});
        array->number = static_cast<std::int64_t>(instances);
        if (holdsPointers) array->kind = instances;
        add(array);
        learn(hasKind(array, instances)); // a String keeps its kind only until it widens
        answer(send, array);
        path_ = std::move(large);
        return !path_.block;
    }
    if (shapeOf(instances) != Shape::Fields) return false;
    if (name == "basicNew") {
        answer(send, allocate(instances, std::vector(fields, nil())));
        return true;
    }
    if (name != "new") return false;
    Code* basicNew = lookup(kind, vm_.roots[Selector::BasicNew]);
    Code* initialize = lookup(instances, vm_.roots[Selector::Initialize]);
    if (!initialize || !basicNew || !basicNew->primitive || basicNew->primitive->name != "basicNew") return false;
    enter(send, initialize, {allocate(instances, std::vector(fields, nil()))});
    return true;
}

bool Builder::inquiry(Send& send, Kind kind, std::string_view name) {
    Node* self = send.values[0];
    Behavior* behavior = vm_.classes[classIndexOf(kind)];
    bool isBlock = kind == kindOf(Known::BlockClosure);
    if (name == "identical") {
        answer(send, test({Identical, self, send.values[1]}));
    } else if (name == "isNil" || name == "notNil") {
        answer(send, graph_.constant(Value::boolean((kind == kindOf(Value::nil())) == (name == "isNil"))));
    } else if (name == "not" && (kind == kindOf(Known::True) || kind == kindOf(Known::False))) {
        answer(send, graph_.constant(Value::boolean(kind == kindOf(Known::False))));
    } else if (name == "class") {
        answer(send, graph_.constant(behavior));
    } else if (name == "shallowCopy" && shapeOf(kind) == Shape::Fields &&
               !behavior->has(Behavior::madeByVm | Behavior::hasWeakened) && behavior->trustedSize.asSize() == 0 &&
               behavior->instSize.asSize() <= maxInlineSlots) {
        std::vector<Node*> slots(behavior->instSize.asSize());
        for (std::size_t index = 0; index < slots.size(); ++index) slots[index] = load(self, index, fieldMemory(index));
        answer(send, allocate(kind, slots));
    } else if (name == "identityHash" && kind == integerKind) {
        answer(send, self);
    } else if (name == "blockArity" && isBlock) {
        Node* method = self->isConstant() ? graph_.constant(self->constant.as<Closure>()->method) : load(self, 0, 0);
        Node* signature = method->isConstant() ? graph_.constant(method->constant.as<Method>()->signature)
                                               : load(method, Method::signatureIndex, 0);
        answer(send, add(Opcode::BitAnd, {signature, graph_.integer((1 << Method::arityBits) - 1)}));
    } else if (isBlock && name.starts_with("value") && name.size() == std::size("value")) {
        invokeBlock(send);
    } else {
        return false;
    }
    return true;
}

} // namespace tenure::jit
