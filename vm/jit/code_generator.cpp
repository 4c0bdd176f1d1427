#include "vm/jit/code_generator.h"

#include "vm/runtime/vm.h"

namespace tenure::jit {

namespace {

// Each frame that calls has so much room above it, so a callee that needs no more, and calls nothing, need not check.
constexpr std::size_t leafWords = 16;

// Out of the way, it costs two jumps, and saves its alternative one. The end of a loop is a jump wherever it is.
bool isDetour(const Graph& graph, const Block* from, const Block* to) {
    auto isLeft = [&](const Loop& loop) { return loop.isInside[from->index] && !loop.isInside[to->index]; };
    float share = std::ranges::any_of(graph.loops, isLeft) ? 0.1F : 0.25F;
    return from->successors.size() == 2 && to->frequency < share * from->frequency;
}

// What is much less likely than its alternative goes out of the way, and what is cold goes last.
std::vector<const Block*> layOut(const Graph& graph) {
    std::vector<int> detours(graph.blocks.size(), INT_MAX);
    detours.front() = 0;
    for (const Block* block : graph.blocks) {
        for (const Block* successor : block->successors) {
            int count = detours[block->index] + (isDetour(graph, block, successor) ? 1 : 0);
            detours[successor->index] = std::min(detours[successor->index], count);
        }
    }
    std::vector<const Block*> order(graph.blocks.begin(), graph.blocks.end());
    std::ranges::stable_sort(order, {}, [&](const Block* block) {
        return block->isCold && block->index != 0 ? INT_MAX : detours[block->index];
    });
    return order;
}

// A loop's, unless something has to come before it.
const Node* pollAtStartOf(const Block* block) {
    if (!block->loop) return nullptr;
    const Node* first =
        *std::ranges::find_if(block->nodes, [](const Node* node) { return node->op != Opcode::Checkpoint; });
    return first->op == Opcode::Poll ? first : nullptr;
}

bool endsPass(const Block* block) { return block->successors.front()->index <= block->index; }

} // namespace

void CodeGenerator::emit(Graph& graph) {
    blocks_ = graph.blocks;
    std::vector<const Block*> order = layOut(graph);
    std::erase_if(order, [&](const Block* block) { return isEmpty(block); });
    labels_ = polls_ = std::vector<Label>(graph.blocks.size());
    for (const Block* block : order) {
        Label start = labels_[block->index] = a.newLabel();
        if (const Node* poll = pollAtStartOf(block)) polls_[block->index] = later([=, this] { stop(poll, start); });
    }

    prologue(graph);
    for (std::size_t index = 0; index < order.size(); ++index)
        emit(order[index], index + 1 < order.size() ? order[index + 1] : nullptr);
    for (; !rarePaths_.empty(); rarePaths_.pop_front()) {
        a.bind(rarePaths_.front().first);
        rarePaths_.front().second();
    }
    a.bind(deoptimize_);
    a.move(is.secondScratch, bitsOf(&compiled_));
    a.jump(bitsOf(routines_.deoptimize));
}

void CodeGenerator::prologue(Graph& graph) {
    std::size_t above = 0;
    bool isLeaf = true;
    graph.forEachNode([&](const Node* node) {
        if (node->has(waits | callsC)) above = std::max(above, frameHeaderWords + node->inputs.size());
        isLeaf &= !node->has(waits) && node->op != Opcode::Poll;
    });
    compiled_.frameWords = std::max(
        allocation_.slotCount + (isLeaf ? above : std::max(above, frameHeaderWords + leafWords)), is.arguments.size());
    a.bind(entry_);
    if (compiled_.isLoop() || (isLeaf && compiled_.frameWords <= leafWords)) return;
    a.loadAddress(is.scratch, slot(compiled_.frameWords));
    Label stop = later([this] {
        a.move(is.secondScratch, bitsOf(compiled_.code));
        a.jump(bitsOf(routines_.interpret));
    });
    a.jumpIf({Relation::Below, inVm(vm_.guard.limitAddress()), is.scratch}, stop);
}

// Whether control only passes through.
bool CodeGenerator::isEmpty(const Block* block) const {
    const Node* last = block->last();
    auto writesNothing = [&](const Node* node) { return node == last || node->op == Opcode::Checkpoint; };
    return block->index != 0 && last->op == Opcode::Goto && !endsPass(block) && allocation_.of(last).moves.empty() &&
           std::ranges::all_of(block->nodes, writesNothing) &&
           std::ranges::none_of(block->phis, [&](const Node* phi) { return allocation_.of(phi).isSavedAtOnce; });
}

Label CodeGenerator::labelOf(const Block* block) const {
    if (!block) return {};
    while (isEmpty(block)) block = block->successors.front();
    return labels_[block->index];
}

void CodeGenerator::emit(const Block* block, const Block* next) {
    if (block->loop && !block->isCold) a.align(16);
    a.bind(labels_[block->index]);
    fresh_.clear();
    const Node* firstPoll = pollAtStartOf(block);
    auto saveIfNeeded = [&](Node* value) {
        if (allocation_.of(value).isSavedAtOnce) move({value, Reg::None}, {value, resultOf(value)});
    };
    std::ranges::for_each(block->phis, saveIfNeeded);
    for (std::size_t index = 0; index < block->nodes.size(); ++index) {
        Node* node = block->nodes[index];
        if (node == firstPoll || node == alreadyDone_) continue;
        next_ = node == block->last() ? nullptr : block->nodes[index + 1];
        for (const auto& [to, from] : allocation_.of(node).moves) move(to, from);
        emit(node, next);
        saveIfNeeded(node);
    }
}

// The way back round a loop polls and jumps in one. The way in need not poll.
void CodeGenerator::goTo(const Block* from, const Block* next) {
    const Block* to = from->successors.front();
    if (endsPass(from) && polls_[to->index] != Label{}) {
        a.jumpIf(!mustPoll(), labelOf(to));
        a.jump(polls_[to->index]);
    } else if (labelOf(to) != labelOf(next)) {
        a.jump(labelOf(to));
    }
}

// One that comes just before a jump is that jump.
void CodeGenerator::guard(const Node* node, const Block* next) {
    if (next_->op == Opcode::Goto && allocation_.of(next_).moves.empty() && !endsPass(node->block)) {
        alreadyDone_ = next_;
        return jumpOn(node, labelOf(node->block->successors.front()), exitFor(node), labelOf(next));
    }
    Label holds = a.newLabel();
    jumpOn(node, holds, exitFor(node), holds);
    a.bind(holds);
}

Comparison CodeGenerator::mustPoll() const { return {Relation::Below, inVm(vm_.guard.limitAddress()), is.frame}; }

void CodeGenerator::emit(const Node* node, const Block* next) {
    const List<Block*>& successors = node->block->successors;
    switch (node->op) {
    case Opcode::Parameter:
    case Opcode::Checkpoint:
    case Opcode::Discard: break;
    case Opcode::Test: return test(node);
    case Opcode::Guard: return guard(node, next);
    case Opcode::CallC:
    case Opcode::CallForeign: return callC(node);
    case Opcode::Compute:
    case Opcode::CallPrimitive: return callPrimitive(node);
    case Opcode::Call:
    case Opcode::CallFound:
    case Opcode::Send:
    case Opcode::CallBlock: return call(node);
    case Opcode::Switch: return switchFrames(node);
    case Opcode::Transfer: return transfer(node);
    case Opcode::Poll: return poll(node);
    case Opcode::Goto: return goTo(node->block, next);
    case Opcode::Branch: return jumpOn(node, labelOf(successors[0]), labelOf(successors[1]), labelOf(next));
    case Opcode::Return: a.move(is.scratch, input(node, 0)); return a.returnToCaller();
    case Opcode::ReturnFromHome:
        storeArguments(node, 0);
        return leave(Departure::Reason::ReturnFromHome, &compiled_.addSafepoint(node, allocation_));
    case Opcode::Deoptimize: return deoptimize(node);
    default: compute(node);
    }
}

// Operands

Source CodeGenerator::sourceOf(const Operand& operand) const {
    if (operand.reg != Reg::None) return operand.reg;
    if (operand.node->isConstant()) return operand.node->number;
    return slotAt(is, allocation_.of(operand.node).slot);
}

Address CodeGenerator::inVm(const void* member) const { return {is.vm, offsetIn(vm_, member)}; }

void CodeGenerator::move(const Operand& to, const Operand& from) {
    if (to.reg != Reg::None) return a.move(to.reg, sourceOf(from));
    store(slotAt(is, allocation_.of(to.node).slot), sourceOf(from), is.scratch);
}

void CodeGenerator::store(const Address& destination, const Source& value, Reg spare) {
    const auto* bits = std::get_if<std::int64_t>(&value);
    bool goesDirectly = std::holds_alternative<Reg>(value) || (bits && *bits == static_cast<std::int32_t>(*bits));
    if (!goesDirectly) a.move(spare, value);
    a.store(destination, goesDirectly ? value : spare);
}

void CodeGenerator::moveAtOnce(std::vector<Move> moves) {
    allocation_.putInOrder(moves, is);
    for (const auto& [to, from] : moves) move(to, from);
}

// Rare paths

void CodeGenerator::poll(const Node* node) {
    Label back = a.newLabel();
    a.jumpIf(mustPoll(), later([=, this] { stop(node, back); }));
    a.bind(back);
    fresh_.clear();
}

void CodeGenerator::stop(const Node* poll, Label back) {
    std::vector<Operand> held(allocation_.of(poll).held.begin(), allocation_.of(poll).held.end());
    std::erase_if(
        held, [&](const Operand& each) { return std::ranges::count(allocation_.of(poll).survivors, each.node) == 0; });
    for (const Operand& each : held) move({each.node, Reg::None}, each);
    Safepoint& point = compiled_.addSafepoint(poll, allocation_);
    leave(Departure::Reason::Poll, &point);
    resumeHere(point);
    for (const Operand& each : held) move(each, {each.node, Reg::None});
    a.jump(back);
}

void CodeGenerator::leave(Departure::Reason reason, const void* subject) {
    a.move(is.scratch, constant(reason));
    a.move(is.secondScratch, bitsOf(subject));
    a.jump(bitsOf(routines_.leave));
}

Label CodeGenerator::later(std::function<void()> rarePath) {
    return rarePaths_.emplace_back(a.newLabel(), std::move(rarePath)).first;
}

void CodeGenerator::deoptimize(const Node* node) {
    a.move(is.scratch, constant(compiled_.addExit(node, allocation_)));
    a.jump(deoptimize_);
}

Label CodeGenerator::exitFor(const Node* node) {
    return later([this, node] { deoptimize(node); });
}

// After a call that may have allocated. It keeps the result, and all else but doubles.
void CodeGenerator::placeSamples(const Node* node) {
    if (!compiled_.placesSamples || !node->scope) return;
    Label done = a.newLabel();
    a.jumpIf({Relation::Equal, inVm(&vm_.heap.hasUnplacedSamples), constant(0), 1}, done);
    a.push(is.scratch);
    a.move(is.scratch, bitsOf(node->scope));
    a.move(is.secondScratch, is.frame);
    a.call(bitsOf(routines_.helpers[static_cast<std::size_t>(Helper::PlaceSamples)]));
    a.pop(is.scratch);
    a.bind(done);
}

void CodeGenerator::help(const Node* node, Helper helper) {
    std::vector<Reg> doubles;
    for (const Operand& each : allocation_.of(node).held) {
        if (isForDoubles(each.reg)) a.push(doubles.emplace_back(each.reg));
    }
    a.call(bitsOf(routines_.helpers[static_cast<std::size_t>(helper)]));
    if (helper <= Helper::BoxInteger) placeSamples(node);
    std::for_each(doubles.rbegin(), doubles.rend(), [&](Reg each) { a.pop(each); });
}

} // namespace tenure::jit
