// Calls that may call back, as coroutines that Smalltalk drives.
//
// A primitive lets C run until it wants a callback, and then simply returns. Smalltalk runs the block, and comes back
// with its answer. So a callback is ordinary code in the calling process, no C frame ever lies beneath the VM's, and
// an ensure: is all that it takes to let C finish before an unwinding goes on.
#pragma once

#include "vm/foreign/c_stack.h"
#include "vm/foreign/callbacks.h"
#include "vm/foreign/crashes.h"
#include "vm/foreign/pointers.h"

#include <forward_list>

namespace tenure {

class Call {
public:
    explicit Call(Foreign& owner) : foreign(owner) {}
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    virtual ~Call() = default;

    // Takes the answer to the callback that C waits in, if it does, and an Array for the next one's arguments.
    // False if the answer is not plain.
    bool accept(Value answer, Object* arguments) {
        answer_ = answer.asSize();
        if (awaited_ && !awaited_->result().takes(answer) && !convert(answer)) return false;
        awaited_ = nullptr;
        arguments_ = arguments;
        return true;
    }
    // Then lets C go on. Answers the next CCallback, or nil once there are no more.
    virtual Value proceed() = 0;
    // The callback that C waits in answers zero, as do all the later ones.
    virtual void abandon() = 0;
    // What the call answers, once C has returned.
    virtual Value finish() = 0;

    Foreign& foreign;

protected:
    // The answer for proceed(), or nil if the callback cannot be run. A struct that it answers goes into `room`.
    Value await(const Callback& callback, const Word* words, void* room, std::span<const Value> known);

    const Signature* awaited_ = nullptr;
    Word answer_ = 0;
    Object* arguments_ = nullptr; // only while proceed() runs

private:
    bool convert(Value answer);

    void* room_ = nullptr;
};

// Nothing that C is given moves or is freed while one of these lives.
//
// A large or fixed array stays where it is anyway. Any other is copied to fixed space, and what C changes there is
// copied back at the end. So calls that share an array, and callbacks that change it, undo none of each other's work.
class FunctionCall : public Call {
public:
    // Throws std::invalid_argument if an argument is not plain.
    FunctionCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain);

    Value finish() override;

protected:
    // On C's side.
    void run();
    [[nodiscard]] Value given(std::size_t index) const { return given_.value.asObject()->slot(index); }
    [[nodiscard]] std::span<const Value> arguments() const { return given_.value.asObject()->slots(); }

private:
    struct Loan {
        Loan(Vm& vm, Object* array);

        Handle original, memory;
        std::vector<std::uint8_t> before; // empty unless there is a copy
    };

    CPointer* lend(CPointer* pointer);
    void giveBack(Loan& loan);

    const Signature& signature_;
    Word address_;
    Handle described_, given_;
    std::forward_list<Handle> pins_;
    std::forward_list<Loan> loans_;
    std::vector<Word> words_;
    Signature::Room room_;
    Word result_ = 0;
    int error_ = 0, crashSignal_ = 0;
};

// On the VM's thread, but on a stack of its own. So callbacks may return in any order.
class StackCall final : public FunctionCall {
public:
    StackCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain);
    ~StackCall() override;

    // The one whose C code this thread is running.
    [[gnu::tls_model("initial-exec")]] static inline thread_local StackCall* running = nullptr;

    // On C's side. The first answers nil if the callback is to answer zero, and otherwise what to give the second.
    Value prepareFor(const Callback& callback, const Word* words, void* room);
    // The same with no call of a function, or nil if it takes more than that.
    Value prepareQuickly(const Callback& callback, const Word* words);
    Word yield(Value callback) {
        noteLeaving(State::Suspended);
        return stack_->leave(callback);
    }

    Value proceed() override;
    void abandon() override;

private:
    enum class State : std::uint8_t { Suspended, Running, Over };

    void place(CPointer* pointer, Word address) const;
    void noteLeaving(State state) {
        state_ = state;
        running = outer_;
        isInC = false;
    }

    // The addresses that one of the arguments is sure of, with the one past its end.
    struct Window {
        Word start, end, origin;
        std::size_t argument;
    };

    std::vector<Window> windows_;
    std::unique_ptr<CStack> stack_;
    StackCall* outer_ = nullptr; // of another VM, whose C code runs this one
    State state_ = State::Suspended;
    bool isAbandoned_ = false;
};

inline Value StackCall::prepareQuickly(const Callback& callback, const Word* words) {
    std::span<const Signature::Part> parameters = callback.signature.parameters();
    Value receiver = callback.receiver();
    if (isAbandoned_ || receiver.isNil() || arguments_->isWatched() || parameters.size() > arguments_->size())
        return Value::nil();
    Heap& heap = foreign.vm.heap;
    const Value* type = callback.described()->types.asObject()->body<Value>();
    Value* argument = arguments_->body<Value>();
    for (const Signature::Part& part : parameters) {
        Word word = *words++;
        ++type;
        if (!isPointer(part.kind)) {
            *argument = part.smallIntegerIn(word);
            if (argument++->isNil()) return Value::nil();
            continue;
        }
        std::uint64_t* start = heap.bump(1 + slotsIn<CPointer>);
        if (!start) return Value::nil();
        auto* pointer = static_cast<CPointer*>(Object::format(start, kindOf(Known::CPointer), slotsIn<CPointer>));
        pointer->type = type->as<CType>()->referent;
        place(pointer, word);
        if (!Value::fitsInteger(static_cast<std::int64_t>(word))) return Value::nil();
        *argument++ = word == 0 ? Value::nil() : pointer;
    }
    awaited_ = &callback.signature;
    return receiver;
}

inline void StackCall::place(CPointer* pointer, Word address) const {
    for (const Window& window : windows_) {
        if (address < window.start || address > window.end) continue;
        const auto* known = given(window.argument).as<CPointer>();
        pointer->memory = known->memory;
        pointer->position = Value::integer(address - window.origin);
        pointer->limit = known->limit;
        return;
    }
    pointer->memory = foreign.run.value;
    pointer->position = Value::integer(address);
    pointer->limit = Value::nil();
}

} // namespace tenure
