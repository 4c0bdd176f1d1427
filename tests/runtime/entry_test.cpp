// Entering the VM from C++, also from within a primitive.
#include "image/machine.h"
#include "tests/support/release.h"
#include "vm/primitives/primitive.h"
#include "vm/runtime/symbols.h"
#include "vm/runtime/variables.h"

namespace tenure {
namespace {

// Evaluates the block from C++. Answers {its value. the witness, after a compaction}, or the exception.
Value callBack(Vm& vm, Value block, Value witness) {
    Handle kept(vm.handles, witness);
    Reply reply = sendAndReturn(vm, block, "value");
    if (reply.outcome != Reply::Outcome::Answered) return reply.value;
    Handle answer(vm.handles, reply.value);
    vm.heap.compact();
    return newArray(vm, {answer.value, kept.value});
}

constexpr Primitive callingPrimitives[] = {primitive<callBack>("callBack", Primitive::Effect::Safepoint)};

class Entry : public InScratchFolder {
protected:
    void SetUp() override {
        InScratchFolder::SetUp();
        MachineOptions options{.vm = {}, .jit = {.stress = true}, .primitives = {callingPrimitives}, .image = {}};
        options.vm.heap.verify = true;
        machine.emplace(ImageSource::embedded(Release::standard().base), options);
        evaluate("BlockClosure compile: 'fromCWith: witness <primitive: ''callBack''>'");
    }

    Reply evaluate(const std::string& source) {
        Vm& vm = machine->vm;
        Value smalltalk = findGlobal(vm, intern(vm, "Smalltalk"), true)->value;
        return sendAndReturn(vm, smalltalk, "evaluate:", std::array<Value, 1>{newString(vm, source)});
    }
    std::string print(const std::string& source) {
        return Text(evaluate("[" + source + "] value printString").value).utf8();
    }

    std::optional<Machine> machine;
};

TEST_F(Entry, GoesThreeDeepWithCollectionsAtEachLevel) {
    EXPECT_EQ(print(R"(| level |
        level := [:depth | | own result |
            own := Array with: depth.
            1 to: 3000 do: [:each | Array new: 100].
            result := depth = 0 ifFalse: [[level value: depth - 1] fromCWith: depth printString].
            ObjectMemory compactMemory.
            {own first. result}].
        level value: 3)"),
              "#(3 #(#(2 #(#(1 #(#(0 nil) '1')) '2')) '3'))");
}

TEST_F(Entry, GivesErrorsBackToTheCaller) {
    EXPECT_EQ(
        print("| log | log := OrderedCollection new. "
              "log add: ([[[1 / 0] ensure: [log add: #unwound]] fromCWith: 0] on: Error do: [#leaked]) class. log"),
        "an OrderedCollection(#unwound ZeroDivide)");
    EXPECT_EQ(print("([^1] fromCWith: 0) class"), "BlockCannotReturn");
    EXPECT_EQ(print("([Semaphore new wait] fromCWith: 0) class"), "Deadlock");
    EXPECT_EQ(evaluate("nil foo").outcome, Reply::Outcome::Failed);
    EXPECT_EQ(print("6 * 7"), "42");
}

TEST_F(Entry, LetsOtherProcessesRunButHoldsTheCaller) {
    EXPECT_EQ(print(R"(| gate caller |
        gate := Semaphore new.
        caller := Processor activeProcess.
        [caller resume. gate signal] fork.
        ([gate wait. #through] fromCWith: 0) first)"),
              "#through");
}

TEST_F(Entry, AnExitEndsEveryLevel) {
    EXPECT_EQ(evaluate("[[Smalltalk exit: 3] fromCWith: 0] fromCWith: 0. Smalltalk exit: 4").outcome,
              Reply::Outcome::Exited);
    EXPECT_EQ(machine->vm.exit->status, 3);
}

} // namespace
} // namespace tenure
