// The machine code for arithmetic, for making and opening Values, and for objects.
#include "vm/jit/code_generator.h"

#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

using enum Relation;

constexpr int characterShift = 8;
constexpr std::int64_t clearedAtOnce = 96; // in bytes

template <class Target> Target counterpartOf(Opcode op, Opcode first) {
    return static_cast<Target>(static_cast<int>(op) - static_cast<int>(first));
}

bool mayBeObject(const Node* value) {
    if (value->isConstant()) return value->value().isObject();
    return value->op != Opcode::Test && !isImmediate(value->kind);
}

} // namespace

void CodeGenerator::compute(const Node* node) {
    Reg result = resultOf(node), first = node->inputs.empty() ? Reg::None : reg(node, 0);
    if (node->op >= Opcode::Add && node->op <= Opcode::DivideUnsigned) {
        if (node->checkpoint) return operateChecked(node);
        return a.operate(counterpartOf<Operation>(node->op, Opcode::Add), result, first, input(node, 1));
    }
    if (node->op >= Opcode::DoubleAdd && node->op <= Opcode::Negate)
        return a.operate(counterpartOf<DoubleOperation>(node->op, Opcode::DoubleAdd), result, first,
                         input(node, node->inputs.size() - 1));

    auto element = static_cast<Element>(node->number);
    switch (node->op) {
    case Opcode::ToDouble:
    case Opcode::Truncate: return a.convert(result, first);
    case Opcode::Unbox: return unbox(node);
    case Opcode::UntagUnsigned: return untagUnsigned(node);
    case Opcode::Untag: return a.operate(Operation::ShiftRight, result, first, constant(1));
    case Opcode::CodePoint: return a.operate(Operation::ShiftRightUnsigned, result, first, constant(characterShift));
    case Opcode::Box: return box(node, first);
    case Opcode::Tag: return tag(node);
    case Opcode::AddTagged:
    case Opcode::SubtractTagged: return addTagged(node);
    case Opcode::TagWide: return tagWide(node);
    case Opcode::Mixed: return mixed(node);
    case Opcode::ToCharacter:
        a.operate(Operation::ShiftLeft, result, first, constant(characterShift));
        return a.operate(Operation::Add, result, result, constant(Value::characterTag));
    case Opcode::KindOf: return loadKind(result, first, Object::kindMask);
    case Opcode::Size: return size(node);
    case Opcode::HashBits:
        a.move(result, wordOf(first, -1, Object::hashShift / 8), 4);
        return a.operate(Operation::BitAnd, result, result, constant(Object::hashMask));
    case Opcode::Load: return a.move(result, addressOf(node));
    case Opcode::Store: return storeValue(node);
    case Opcode::LoadElement: return a.move(result, elementAt(node), bytesIn(element));
    case Opcode::StoreElement:
        return element == Element::Value ? storeValue(node)
                                         : a.store(elementAt(node), input(node, 2), bytesIn(element));
    case Opcode::LoadState:
        a.move(result, Address{is.vm, static_cast<std::int32_t>(node->number)});
        if (node->offset != 0) a.operate(Operation::Add, result, result, constant(node->offset));
        return;
    case Opcode::Allocate: return allocate(node);
    case Opcode::AllocateArray: return allocateArray(node);
    case Opcode::Mark:
        a.move(result, inVm(&vm_.roots.lastMark));
        a.operate(Operation::Add, result, result, constant(2));
        return a.store(inVm(&vm_.roots.lastMark), result);
    default: throw std::logic_error("a node has not been lowered");
    }
}

// Numbers

// The result must not spoil what the checkpoint needs.
void CodeGenerator::operateChecked(const Node* node) {
    auto operation = counterpartOf<Operation>(node->op, Opcode::Add);
    Reg result = resultOf(node), left = reg(node, 0);
    Source right = input(node, 1);
    if (node->op == Opcode::ShiftLeft) {
        a.operate(operation, is.scratch, left, right);
        a.operate(Operation::ShiftRight, is.scratch, is.scratch, right);
        a.jumpIf(!Comparison{Equal, is.scratch, left}, exitFor(node));
        return a.operate(operation, result, left, right);
    }
    bool spoils = std::ranges::any_of(allocation_.of(node).held, [&](const Operand& each) {
        return each.reg == result && std::ranges::count(node->checkpoint->inputs, each.node) != 0;
    });
    if (!spoils) return a.operateOrJump(operation, result, left, right, exitFor(node));
    if (node->op == Opcode::Multiply || result != left || right == Source(left)) {
        a.operateOrJump(operation, is.scratch, left, right, exitFor(node));
        return a.move(result, is.scratch);
    }
    Label undo = later([=, this] {
        a.operate(node->op == Opcode::Add ? Operation::Subtract : Operation::Add, left, left, right);
        deoptimize(node);
    });
    a.operateOrJump(operation, result, left, right, undo);
}

void CodeGenerator::unbox(const Node* node) {
    Reg result = resultOf(node), value = reg(node, 0);
    Label done = a.newLabel();
    Label isOther = later([=, this] {
        Label neither = node->checkpoint ? exitFor(node) : done, boxed = a.newLabel();
        if (static_cast<Kind>(node->number) == numberKind) {
            a.jumpIf(!hasTag(value, Value::integerTag), boxed);
            a.operate(Operation::ShiftRight, is.scratch, value, constant(1));
            a.convert(result, is.scratch);
            a.jump(done);
        }
        a.bind(boxed);
        a.jumpIf(!isObjectOf(value, kindOf(Known::Float), neither), neither);
        a.move(result, wordOf(value, 0));
        a.jump(done);
    });
    a.jumpIf(!hasTag(value, Value::floatTag), isOther);
    // To load it a second time is quicker than to move it from one kind of register to the other.
    std::optional<Address> origin = originOfInput(node);
    if (!origin || !a.loadRotated(result, *origin, Value::floatRotation, constant(Value::floatBias))) {
        a.operate(Operation::RotateRight, is.scratch, value, constant(Value::floatRotation));
        a.operate(Operation::Subtract, is.scratch, is.scratch, constant(Value::floatBias));
        a.move(result, is.scratch);
    }
    a.bind(done);
}

// All that can run between the two is in the blocks between theirs, or else in a loop whose header is.
bool CodeGenerator::mayChangeBefore(const Node* load, const Node* user) const {
    constexpr std::size_t furthest = 8;
    std::size_t count = user->block->index - load->block->index + 1;
    if (count > furthest) return true;
    bool isLoaded = false;
    for (const Block* block : blocks_.subspan(load->block->index, count)) {
        if (isLoaded && block->loop) return true;
        for (const Node* node : block->nodes) {
            if (node == user) return false;
            if (isLoaded && ((node->writes() & load->memory) != 0 || node->op == Opcode::Poll)) return true;
            isLoaded |= node == load;
        }
    }
    return true;
}

// Where it was loaded from, if it is still there and the registers still say where that is.
std::optional<Address> CodeGenerator::originOfInput(const Node* node) {
    const Node* load = node->inputs[0];
    if ((load->op != Opcode::Load && load->op != Opcode::LoadElement) || mayChangeBefore(load, node)) return {};
    for (std::size_t index = 0; index < load->inputs.size(); ++index) {
        Operand part = operand(load, index);
        auto isThat = [&](const Operand& each) { return each.node == part.node && each.reg == part.reg; };
        if (part.reg != Reg::None && std::ranges::none_of(allocation_.of(node).held, isThat)) return {};
    }
    return addressOf(load);
}

void CodeGenerator::untagUnsigned(const Node* node) {
    Reg result = resultOf(node), value = reg(node, 0);
    Label small = a.newLabel(), done = a.newLabel(), neither = node->checkpoint ? exitFor(node) : Label{};
    a.jumpIf(hasTag(value, Value::integerTag), small);
    if (node->checkpoint) a.jumpIf(!isOneLimb(value, neither), neither);
    a.move(result, wordOf(value, 0));
    a.jump(done);
    a.bind(small);
    if (node->checkpoint) a.jumpIf({Less, value, constant(0)}, neither);
    a.operate(Operation::ShiftRight, result, value, constant(1));
    a.bind(done);
}

// With the low and the high word in the scratch registers.
void CodeGenerator::boxSlowly(const Node* node, Helper helper, Label done) {
    help(node, helper);
    a.move(resultOf(node), is.scratch);
    a.jump(done);
}

void CodeGenerator::boxWord(const Node* node, Reg bits, Known known, Label done) {
    Label isFull = later([=, this] {
        a.move(is.scratch, bits);
        a.move(is.secondScratch, constant(0));
        boxSlowly(node, known == Known::Float ? Helper::BoxFloat : Helper::BoxInteger, done);
    });
    bump(kindOf(known), 1, isFull);
    a.store({is.scratch, wordBytes}, bits);
    a.operate(Operation::Add, resultOf(node), is.scratch, constant(Value::objectTag));
    a.jump(done);
}

// Where to go with a number that has had to be boxed. If it is about to be stored, only this path needs the barrier.
Label CodeGenerator::afterBoxing(const Node* node, Label done) {
    const Node* store = next_;
    bool storesIt = store->isStore() && store->inputs.back() == node && allocation_.of(store).moves.empty();
    if (!storesIt) return done;
    hasOwnBarrier_ = store;
    return later([=, this] {
        a.store(addressOf(store), resultOf(node));
        a.jumpIf(isUnwatched(reg(store, 0)), done);
        noteStore(store, done);
    });
}

void CodeGenerator::box(const Node* node, Reg number) {
    Reg result = resultOf(node);
    Label done = a.newLabel(), boxed = node->op == Opcode::Box ? afterBoxing(node, done) : done;
    Label isOutOfRange = later([=, this] { boxWord(node, number, Known::Float, boxed); });
    // If it is out of range, the rare path stores it again.
    if (boxed != done &&
        a.storeRotated(addressOf(next_), number, Value::floatRotation, constant(Value::floatBias), result)) {
        alreadyDone_ = next_;
    } else {
        a.move(result, number);
        a.operate(Operation::Add, result, result, constant(Value::floatBias));
        a.operate(Operation::RotateRight, result, result, constant(64 - Value::floatRotation));
    }
    a.jumpIf(!hasTag(result, Value::floatTag), isOutOfRange);
    a.bind(done);
}

void CodeGenerator::mixed(const Node* node) {
    Reg witness = reg(node, 0);
    Label done = a.newLabel(), other = a.newLabel();
    a.jumpIf(!hasTag(witness, Value::floatTag), other); // one on the heap can only be the value itself
    box(node, reg(node, 1));
    a.jump(done);
    a.bind(other);
    a.move(resultOf(node), witness);
    a.bind(done);
}

void CodeGenerator::tag(const Node* node) {
    Reg word = reg(node, 0);
    Label done = a.newLabel();
    if (node->kind != smallIntegerKind) {
        Label isLarge = later([=, this, boxed = afterBoxing(node, done)] {
            a.move(is.scratch, word);
            a.operate(Operation::ShiftRight, is.secondScratch, word, constant(63));
            boxSlowly(node, Helper::BoxInteger, boxed);
        });
        a.operateOrJump(Operation::Add, is.scratch, word, word, isLarge);
    }
    a.loadAddress(resultOf(node), {word, Value::integerTag, word});
    a.bind(done);
}

void CodeGenerator::addTagged(const Node* node) {
    Reg result = resultOf(node);
    Operation operation = node->op == Opcode::AddTagged ? Operation::Add : Operation::Subtract;
    Source untagged = node->inputs[1]->isConstant() ? Source(node->inputs[1]->number - 1) : is.scratch;
    if (!node->inputs[1]->isConstant()) a.operate(Operation::Add, is.scratch, reg(node, 1), constant(-1));
    if (node->kind == smallIntegerKind) return a.operate(operation, result, reg(node, 0), untagged);
    Label done = a.newLabel();
    Label isLarge = later([=, this, boxed = afterBoxing(node, done)] {
        a.operate(Operation::ShiftRight, is.scratch, result, constant(1));
        a.operate(Operation::BitXor, is.scratch, is.scratch, INT64_MIN); // the sign that the overflow took
        a.operate(Operation::ShiftRight, is.secondScratch, is.scratch, constant(63));
        boxSlowly(node, Helper::BoxInteger, boxed);
    });
    a.operateOrJump(operation, result, reg(node, 0), untagged, isLarge);
    a.bind(done);
}

void CodeGenerator::tagWide(const Node* node) {
    Reg result = resultOf(node), low = reg(node, 0), high = reg(node, 1);
    Label done = a.newLabel(), small = a.newLabel();
    if (node->inputs[1]->word() == 0) {
        a.jumpIf({Below, low, Value::maxInteger + 1}, small);
        boxWord(node, low, Known::LargePositiveInteger, done);
    } else {
        Label large = later([=, this] {
            a.move(is.scratch, low);
            a.move(is.secondScratch, high);
            boxSlowly(node, Helper::BoxInteger, done);
        });
        for (int bits : {62, 63}) {
            a.operate(Operation::ShiftRight, is.scratch, low, constant(bits));
            a.jumpIf(!Comparison{Equal, is.scratch, high}, large);
        }
    }
    a.bind(small);
    a.loadAddress(result, {low, Value::integerTag, low});
    a.bind(done);
}

// Objects

void CodeGenerator::loadOverflowedSize(Reg size, Reg object) {
    a.move(size, wordOf(object, -2));
    a.operate(Operation::RotateRight, size, size, constant(Object::sizeShift));
    a.operate(Operation::ShiftRightUnsigned, size, size, constant(8));
}

void CodeGenerator::size(const Node* node) {
    Reg object = reg(node, 0), size = resultOf(node) == object ? is.scratch : resultOf(node);
    Label done = a.newLabel();
    Comparison hasOverflowed{Equal, size, constant(Object::overflowSize), 4};
    a.move(size, wordOf(object, -1, Object::sizeShift / 8), 1);
    if (node->offset == likelyLong) {
        a.jumpIf(!hasOverflowed, done);
        loadOverflowedSize(size, object);
    } else {
        a.jumpIf(hasOverflowed, later([=, this] {
                     loadOverflowedSize(size, object);
                     a.jump(done);
                 }));
    }
    a.bind(done);
    a.move(resultOf(node), size);
}

Address CodeGenerator::elementAt(const Node* node) {
    auto width = static_cast<int>(bytesIn(static_cast<Element>(node->number)));
    Address address = wordOf(reg(node, 0), 0, (node->offset - 1) * width);
    if (reg(node, 1) == Reg::None)
        return {address.base, address.offset + static_cast<int>(node->inputs[1]->number) * width};
    return {address.base, address.offset, reg(node, 1),
            static_cast<std::uint8_t>(std::countr_zero(static_cast<unsigned>(width)))};
}

Address CodeGenerator::addressOf(const Node* access) {
    bool isSlot = access->op == Opcode::Load || access->op == Opcode::Store;
    return isSlot ? wordOf(reg(access, 0), access->number) : elementAt(access);
}

Comparison CodeGenerator::isUnwatched(Reg object) {
    return {ShareNoBits, wordOf(object, -1, 2), constant(Object::watchedBit >> 16), 1};
}

void CodeGenerator::noteStore(const Node* store, Label done) {
    a.loadAddress(is.secondScratch, addressOf(store));
    a.move(is.scratch, reg(store, 0));
    help(store, Helper::NoteStore);
    a.jump(done);
}

// As Heap::store. Of a number, the tag is the quicker to rule it out.
void CodeGenerator::storeValue(const Node* node) {
    const Node* value = node->inputs.back();
    Reg object = reg(node, 0), stored = reg(node, node->inputs.size() - 1);
    store(addressOf(node), input(node, node->inputs.size() - 1), is.scratch);
    if (!mayBeObject(value) || node == hasOwnBarrier_ || std::ranges::count(fresh_, node->inputs[0]) != 0) return;

    bool isNumber = stored != Reg::None && (value->kind == floatKind || value->kind == wordKind);
    Label done = a.newLabel();
    Label mayMatter = later([=, this] {
        if (stored != Reg::None) a.jumpIf(isNumber ? isUnwatched(object) : !hasTag(stored, Value::objectTag), done);
        noteStore(node, done);
    });
    Comparison isBoxed{ShareNoBits, stored, constant(Value::integerTag | Value::floatTag), 1};
    a.jumpIf(isNumber ? isBoxed : !isUnwatched(object), mayMatter);
    a.bind(done);
}

// Leaves in the scratch register the address of a new header, with so many words after it.
void CodeGenerator::bump(Kind kind, std::size_t size, Label ifFull) {
    a.move(is.scratch, inVm(vm_.heap.edenTopAddress()));
    a.operate(Operation::Add, is.secondScratch, is.scratch,
              constant(Object::wordsFor(Shape::Fields, size) * wordBytes));
    a.jumpIf({Below, inVm(vm_.heap.edenLimitAddress()), is.secondScratch}, ifFull);
    a.store(inVm(vm_.heap.edenTopAddress()), is.secondScratch);
    store({is.scratch}, constant(Object::headerFor(kind, size)), is.secondScratch);
}

void CodeGenerator::allocate(const Node* node) {
    std::size_t size = node->inputs.size();
    Label made = a.newLabel();
    Label slowly = later([=, this] {
        a.move(is.scratch, constant(node->kind));
        a.move(is.secondScratch, constant(size));
        help(node, Helper::Allocate);
        a.jump(made);
    });
    size < Object::overflowSize ? bump(node->kind, size, slowly) : a.jump(slowly);
    a.bind(made);
    for (std::size_t index = 0; index < size; ++index)
        store({is.scratch, static_cast<std::int32_t>((index + 1) * wordBytes)}, input(node, index), is.secondScratch);
    a.operate(Operation::Add, resultOf(node), is.scratch, constant(Value::objectTag));
    fresh_.push_back(node);
}

void CodeGenerator::allocateArray(const Node* node) {
    auto kind = static_cast<Kind>(node->number);
    Reg count = reg(node, 0), start = is.scratch, end = is.secondScratch;
    Label clear = a.newLabel(), made = a.newLabel();
    Label slowly = later([=, this] {
        a.move(is.scratch, constant(kind));
        a.move(is.secondScratch, count);
        help(node, Helper::Allocate);
        a.jump(made);
    });
    // Even an empty one has a word.
    a.choose({Equal, count, constant(0)}, end, 2 * wordBytes, 2 * wordBytes - 1);
    a.move(start, inVm(vm_.heap.edenTopAddress()));
    a.loadAddress(end, {end, 0, count, static_cast<std::uint8_t>(elementShift(shapeOf(kind)))});
    a.operate(Operation::BitAnd, end, end, -constant(wordBytes));
    a.operate(Operation::Add, end, end, start);
    a.jumpIf({Below, inVm(vm_.heap.edenLimitAddress()), end}, slowly);
    // In few rounds, whose number is easy to predict. Eden has room to spare beyond its limit.
    a.bind(clear);
    a.clear({start}, clearedAtOnce);
    a.operate(Operation::Add, start, start, clearedAtOnce);
    a.jumpIf({Below, start, end}, clear);
    a.move(start, inVm(vm_.heap.edenTopAddress()));
    a.store(inVm(vm_.heap.edenTopAddress()), end);
    a.operate(Operation::ShiftLeft, end, count, constant(Object::sizeShift));
    a.operate(Operation::BitOr, end, end, constant(kind));
    a.store({start}, end);
    a.bind(made);
    a.operate(Operation::Add, resultOf(node), start, constant(Value::objectTag));
    fresh_.push_back(node);
}

} // namespace tenure::jit
