// The primitives that the graph does itself. Each covers the common case and requires it; the rest is the
// primitive's own business. Each answers false if the primitive is still to be called.
#include "vm/jit/builder.h"

#include "vm/runtime/formats.h"
#include "vm/runtime/objects.h"
#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

using enum Predicate;

constexpr std::size_t maxInlineSlots = 16;

Memory writtenBy(const Primitive& primitive) {
    if (primitive.effect <= Primitive::Effect::Reading) return 0;
    return primitive.effect == Primitive::Effect::Filling ? elementMemory | bitsMemory | textShapeMemory : allMemory;
}

// Of a receiver, a selector and a number of arguments. Answers as Method::code holds it.
Value codeToPerform(Vm& vm, const Value* arguments) {
    Code* code =
        isA(arguments[1], Known::Symbol) ? vm.code.lookup(classIndexOf(kindOf(arguments[0])), arguments[1]) : nullptr;
    return code && code->arity == arguments[2].asSize() ? code->method.as<Method>()->code : Failure::BadArgument;
}

// No pure primitive takes long over these.
bool isModest(const Node* operand, bool isQuick) {
    constexpr std::int64_t greatest = 4096;
    if (!operand->isConstant()) return false;
    Value value = operand->value();
    if (value.isObject()) return isQuick && isBoxedNumber(value);
    return !value.isInteger() || isQuick || std::abs(value.asInteger()) <= greatest;
}

std::optional<Element> elementOf(const Indexing& indexing, Shape shape, const Primitive& primitive) {
    if (primitive.intrinsic == Intrinsic::FloatAt || primitive.intrinsic == Intrinsic::FloatAtPut) {
        if (shape != primitive.shape || indexing.element != Indexing::Element::Unsigned) return std::nullopt;
        return shape == Shape::Longs ? Element::Double : Element::Single;
    }
    if (indexing.element == Indexing::Element::None) return std::nullopt;
    if (indexing.element == Indexing::Element::Value) return Element::Value;
    constexpr Element byWidth[] = {Element::Byte, Element::Short, Element::Int, Element::Long};
    return byWidth[indexing.widthShift];
}

} // namespace

void Builder::primitive(Send& send, Kind kind, Code* callee) {
    const Primitive& primitive = *callee->primitive;
    if (foldPrimitive(send, primitive) || intrinsic(send, kind, callee)) return;
    if (kind == numberKind) require(send, hasKind(send.values[0], kind));
    if (primitive.effect == Primitive::Effect::Switch) return void(call(send, Opcode::Switch, callee, send.values));
    if (!primitive.isLeaf() || primitive.name.empty() || primitive.intrinsic == Intrinsic::New)
        return void(call(send, Opcode::Call, callee, send.values));
    Node* result = callPrimitive(primitive.function, send.values, writtenBy(primitive));
    require(send, !Condition{IsFailure, result});
    noteWrites(writtenBy(primitive));
    answer(send, result);
}

bool Builder::foldPrimitive(Send& send, const Primitive& primitive) {
    constexpr std::size_t mostLimbs = 4;
    if (primitive.effect != Primitive::Effect::Pure) return false;
    bool shifts = primitive.intrinsic == Intrinsic::ShiftLeft || primitive.intrinsic == Intrinsic::BitShift;
    std::vector<Value> operands;
    for (const Node* operand : send.values) {
        if (!isModest(operand, primitive.intrinsic != Intrinsic::None && (!shifts || operands.empty()))) return false;
        operands.push_back(operand->value());
    }
    Value result = primitive.function(vm_, operands.data());
    if (result.isFailure() || (result.isObject() && (!isBoxedNumber(result) || result.asObject()->size() > mostLimbs)))
        return false;
    answer(send, graph_.constant(constantCopy(vm_, result)));
    return true;
}

bool Builder::intrinsic(Send& send, Kind kind, Code* callee) {
    const Primitive& primitive = *callee->primitive;
    Intrinsic what = primitive.intrinsic;
    if (isArithmetic(what)) return arithmetic(send, kind, primitive);
    if (what >= Intrinsic::ActiveProcess && what <= Intrinsic::SuspendCoroutine) return scheduling(send, kind, what);
    switch (what) {
    case Intrinsic::Identical: answer(send, test({Identical, send.values[0], send.values[1]})); return true;
    case Intrinsic::IsNil:
    case Intrinsic::NotNil:
        answer(send, test({Equal, send.values[0], graph_.nil(), {}, what == Intrinsic::NotNil}));
        return true;
    case Intrinsic::Perform: perform(send, send.values); return true;
    case Intrinsic::PerformWithArguments: return performWithArguments(send);
    case Intrinsic::ReturnFromFrame: return returnWithinGraph(send.values[1], send.values[2]);
    case Intrinsic::BlockValue:
        if (kind == closureKind) invokeBlock(send, callee);
        return kind == closureKind;
    default: break;
    }
    if (conversion(send, kind, primitive)) return true;

    if (kind == wordKind && failuresHere() == 0) guard(hasKind(send.values[0], kind = smallIntegerKind));
    if (kind == unknownKind || isUnion(kind) || !path_.block) return false;
    switch (what) {
    case Intrinsic::Size:
    case Intrinsic::At:
    case Intrinsic::AtPut:
    case Intrinsic::FloatAt:
    case Intrinsic::FloatAtPut: return indexing(send, kind, primitive);
    case Intrinsic::TextEqual: return textEquality(send, kind);
    case Intrinsic::CallForeign: return foreignCall(send, kind, primitive);
    case Intrinsic::IdentityHash: return identityHash(send, kind);
    case Intrinsic::New:
    case Intrinsic::BasicNew:
    case Intrinsic::BasicNewSized: return instantiation(send, kind, primitive);
    default: return inquiry(send, kind, what);
    }
}

Node* Builder::test(const Condition& condition) {
    if (std::optional<bool> truth = settle(condition)) return graph_.boolean(*truth);
    Node* node = graph_.makeTesting(Opcode::Test, condition);
    if (const Instruction* at = activation_->at; isTest(at->op))
        node->likelihood = likelihoodOf(at->test.outcomes, 0.5F);
    return add(node);
}

// The values are the receiver, the selector and the arguments.
void Builder::perform(Send& send, std::vector<Node*> values) {
    Node *receiver = values[0], *selector = values[1];
    values.erase(values.begin() + 1);
    if (selector->isConstant() && selector->kind == kindOf(Known::Symbol)) {
        Kind kind = knownKind(receiver);
        Code* callee = kind == unknownKind || kind == numberKind ? nullptr : lookup(kind, selector->value());
        if (callee && callee->arity + 1U == values.size()) {
            static const Site nothingSeen{.opcode = compiler::Opcode::Send};
            Send performed{nothingSeen, selector->value(), values, send.isCautious};
            invoke(performed, kind, callee);
            std::ranges::move(performed.answers, std::back_inserter(send.answers));
            return;
        }
    }
    Node* arity = graph_.constant(Value::integer(values.size() - 1));
    Node* code = callPrimitive(codeToPerform, {receiver, selector, arity}, 0);
    require(send, !Condition{IsFailure, code});
    values.push_back(code);
    call(send, Opcode::CallFound, nullptr, values);
}

bool Builder::performWithArguments(Send& send) {
    constexpr std::int64_t mostArguments = 3;
    Node* array = send.values[2];
    require(send, hasKind(array, kindOf(Known::Array)));
    for (std::int64_t count = 0; count <= mostArguments && path_.block; ++count) {
        Path other = splitOff({Equal, inspect(Opcode::Size, array), graph_.word(count)});
        std::vector values{send.values[0], send.values[1]};
        for (std::int64_t index = 1; index <= count && path_.block; ++index)
            values.push_back(accessElement(Element::Value, {array, graph_.word(index)}, graph_.anchorOf(path_.block)));
        if (path_.block) perform(send, std::move(values));
        path_ = std::move(other);
    }
    return !path_.block;
}

bool Builder::inquiry(Send& send, Kind kind, Intrinsic what) {
    Node* self = send.values[0];
    Behavior* behavior = vm_.classes[classIndexOf(kind)];
    bool isPlain =
        shapeOf(kind) == Shape::Fields && hasOrdinaryInstances(behavior) && !behavior->has(Behavior::hasWeakened);
    if (what == Intrinsic::Not && (kind == kindOf(Known::True) || kind == kindOf(Known::False))) {
        answer(send, graph_.boolean(kind == kindOf(Known::False)));
    } else if (what == Intrinsic::Class) {
        answer(send, graph_.constant(behavior));
    } else if (what == Intrinsic::IsKindOf && send.values[1]->isConstant() &&
               vm_.classes.isKindOf(send.values[1]->value(), Known::Behavior)) {
        answer(send, graph_.boolean(inheritsFrom(behavior, send.values[1]->value().as<Behavior>())));
    } else if (what == Intrinsic::ShallowCopy && isPlain && behavior->instSize.asSize() <= maxInlineSlots) {
        std::vector<Node*> slots(behavior->instSize.asSize());
        for (std::size_t index = 0; index < slots.size(); ++index)
            slots[index] = load(self, index, memoryOfField(behavior, index));
        answer(send, allocate(kind, slots));
    } else if (what == Intrinsic::BlockArity && kind == closureKind) {
        Node* method = load(self, 0, 0);
        if (method->op == Opcode::Load) learn(method, kindOf(Known::CompiledMethod), method->guard);
        Node* signature = inspect(Opcode::Untag, load(method, Method::signatureIndex, 0));
        answer(send, add(Opcode::Tag, {add(Opcode::BitAnd, signature, (1 << Method::arityBits) - 1)}));
    } else {
        return false;
    }
    return true;
}

bool Builder::identityHash(Send& send, Kind kind) {
    Node* self = send.values[0];
    if (kind == smallIntegerKind) answer(send, self);
    if (isImmediate(kind) || mayBeBoxedNumber(kind)) return !path_.block;
    if (self->isConstant()) {
        answer(send, graph_.constant(Value::integer(vm_.heap.identityHash(self->value().asObject()))));
        return true;
    }
    // The primitive gives an object its first hash. A Symbol is born with one.
    Node* hash = inspect(Opcode::HashBits, self);
    Path unhashed = kind == kindOf(Known::Symbol) ? Path{} : splitOff(!Condition{Equal, hash, graph_.word(0)}, 0.9F);
    answer(send, add(Opcode::Tag, {hash}));
    path_ = std::move(unhashed);
    return !path_.block;
}

// Elements

bool Builder::indexing(Send& send, Kind kind, const Primitive& primitive) {
    const Behavior* behavior = vm_.classes[classIndexOf(kind)];
    Indexing indexing(behavior, shapeOf(kind));
    std::optional<Element> element = elementOf(indexing, shapeOf(kind), primitive);
    bool stores = send.values.size() == 3, isText = indexing.element == Indexing::Element::Character;
    if (!element || (stores && !indexing.isWritable)) return false;
    if (indexing.isWeak && primitive.intrinsic != Intrinsic::Size) return false; // see Heap::beforeReading
    auto first = static_cast<std::int64_t>(indexing.first);
    Node *object = send.values[0], *size = inspect(Opcode::Size, object);
    if (size->op == Opcode::Size && send.site.has(Site::LongReceiver)) size->offset = likelyLong;
    size = add(Opcode::Subtract, size, first);
    if (primitive.intrinsic == Intrinsic::Size) {
        answer(send, add(Opcode::Tag, {size}));
        return true;
    }

    Node* index = asWord(send, send.values[1]);
    Node* proof = require(send, {InBounds, index, size});
    if (!proof) proof = proofFor(object);
    if (stores) require(send, {IsWritable, object});
    Node* stored = stores ? rawElement(send, *element, isText) : nullptr;
    index = add(Opcode::Add, index, first);
    if (indexing.isIndirect) object = load(object, 0, 0);
    if (stores) {
        accessElement(*element, {object, index, stored}, proof);
        answer(send, send.values[2]);
        return true;
    }

    bool mayBeWeak = behavior->has(Behavior::hasWeakened);
    Node* value = accessElement(*element, {object, index}, proof, mayBeWeak ? weakMemory : 0);
    if (*element == Element::Long) value = add(Opcode::TagWide, {value, graph_.word(0)});
    if (value->is(Representation::Word)) value = add(isText ? Opcode::ToCharacter : Opcode::Tag, {value});
    answer(send, value->is(Representation::Double) ? add(Opcode::Box, {value}) : value);
    return true;
}

Node* Builder::rawElement(Send& send, Element element, bool isText) {
    Node* value = send.values[2];
    if (element == Element::Value) return value;
    if (element >= Element::Single) {
        require(send, hasKind(value, floatKind));
        return asDouble(send, value);
    }
    if (element == Element::Long) {
        require(send, hasKind(value, unsignedKind));
        return inspect(Opcode::UntagUnsigned, value);
    }
    if (isText) require(send, hasKind(value, characterKind));
    Node* bits = isText ? inspect(Opcode::CodePoint, value) : asWord(send, value);
    require(send, {Below, bits, graph_.word(std::int64_t{1} << 8 * bytesIn(element))});
    return bits;
}

// Of an object and an index, and to store, a value.
Node* Builder::accessElement(Element element, std::initializer_list<Node*> inputs, Node* proof, Memory weakness) {
    bool stores = inputs.size() == 3;
    Node* node = graph_.make(stores ? Opcode::StoreElement : Opcode::LoadElement, inputs);
    node->number = static_cast<std::int64_t>(element);
    node->memory = (element == Element::Value ? elementMemory : bitsMemory) | weakness;
    node->guard = proof;
    if (!stores && element != Element::Value)
        node->representation = element >= Element::Single ? Representation::Double : Representation::Word;
    noteWrites(stores ? node->memory : 0);
    return add(node);
}

// Against a short literal, or text of another size, there is no need to call.
bool Builder::textEquality(Send& send, Kind kind) {
    constexpr std::size_t maxUnrolled = 8;
    auto isNarrowText = [&](Kind each) {
        return shapeOf(each) == Shape::Bytes && vm_.classes[classIndexOf(each)]->has(Behavior::isText);
    };
    Node *self = send.values[0], *other = send.values[1];
    Kind otherKind = knownKind(other) == unknownKind ? kind : knownKind(other);
    if (!isNarrowText(kind) || !isNarrowText(otherKind)) return false;

    std::vector<Path> undecided{splitOff(hasKind(other, otherKind), 0.9F)};
    answerFalseUnless(send, {Equal, inspect(Opcode::Size, self), inspect(Opcode::Size, other)});
    if (other->isConstant() && other->value().asObject()->size() <= maxUnrolled) {
        std::int64_t index = 0;
        for (std::uint8_t code : other->value().asObject()->bytes()) {
            if (!path_.block) break;
            Node* own = accessElement(Element::Byte, {self, graph_.word(++index)}, graph_.anchorOf(path_.block));
            answerFalseUnless(send, {Equal, own, graph_.word(code)});
        }
        answer(send, graph_.boolean(true));
    }
    undecided.push_back(std::exchange(path_, {}));
    merge(std::move(undecided), liveCount());
    return !path_.block;
}

// New objects

bool Builder::instantiation(Send& send, Kind kind, const Primitive& primitive) {
    Intrinsic what = primitive.intrinsic;
    const Behavior* metaclass = vm_.classes[classIndexOf(kind)];
    if (!metaclass->isMetaclass()) return false;
    if (what == Intrinsic::BasicNewSized)
        return sizedInstantiation(send, static_cast<const Metaclass*>(metaclass)->thisClass.as<Behavior>(), primitive);
    const Behavior* made = plainClassOf(metaclass);
    if (!made) return false;
    // This also depends on the class's format.
    Code* initialize = lookup(made->kindOfInstances(), vm_.roots[Selector::Initialize]);
    if (what == Intrinsic::New) {
        const Code* basicNew = lookup(kind, vm_.roots[Selector::BasicNew]);
        if (!initialize || !basicNew || basicNew->intrinsic() != Intrinsic::BasicNew) return false;
    }
    Node* instance = allocate(made->kindOfInstances(), std::vector(made->instSize.asSize(), graph_.nil()));
    what == Intrinsic::New ? enter(send, initialize, {instance}) : answer(send, instance);
    return true;
}

bool Builder::sizedInstantiation(Send& send, const Behavior* made, const Primitive& primitive) {
    Kind kind = made->kindOfInstances();
    bool holdsPointers = shapeOf(kind) == Shape::Pointers;
    if (refusalToMake(made, 1) || made->instSize.asSize() != 0 || (!holdsPointers && !holdsBits(shapeOf(kind))))
        return false;
    lookup(kind, vm_.roots[Selector::Initialize]); // to depend on its format
    Node* size = asWord(send, send.values[1]);
    if (size->isConstant() && holdsPointers && static_cast<std::size_t>(size->number) <= maxInlineSlots) {
        answer(send, allocate(kind, std::vector(static_cast<std::size_t>(size->number), graph_.nil())));
        return true;
    }
    // Past this, the primitive's way of clearing memory is faster.
    std::int64_t limit = std::min<std::int64_t>(512 >> elementShift(shapeOf(kind)), Object::overflowSize);
    Path large = splitOff({Below, size, graph_.word(limit)}, 0.9F);
    Node* array = graph_.make(Opcode::AllocateArray, {size});
    array->number = static_cast<std::int64_t>(kind);
    if (hasKind(array, kind).memory == 0) array->kind = kind;
    graph_.constant(made);
    if (path_.block) learn(add(array), kind, array->guard = graph_.anchorOf(path_.block));
    answer(send, array);
    path_ = std::move(large);
    if (!path_.block) return true;

    Node* result = callPrimitive(primitive.function, send.values, 0);
    learn(result, kind, require(send, !Condition{IsFailure, result}));
    answer(send, result);
    return true;
}

} // namespace tenure::jit
