// Calls that may call back, as coroutines that Smalltalk drives.
//
// A primitive lets C run until it wants a callback, and then simply returns. Smalltalk runs the block, and comes back
// with its answer. So a callback is ordinary code in the calling process, no C frame ever lies beneath the VM's, and
// an ensure: is all that it takes to let C finish before an unwinding goes on.
#pragma once

#include "vm/foreign/c_stack.h"
#include "vm/foreign/pointers.h"

#include <forward_list>

namespace tenure {

class Callback;

class Call {
public:
    explicit Call(Foreign& owner) : foreign(owner) {}
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    virtual ~Call() = default;

    // Lets C go on, with the answer to the callback that it waits in, if it does. Answers the next CCallback, having
    // put its arguments into the Array; or nil once there are no more.
    Value resume(Value answer, Object* arguments);
    // That callback answers zero, as do all the later ones.
    virtual void abandon() = 0;
    // What the call answers, once C has returned.
    virtual Value finish() = 0;

    Foreign& foreign;

protected:
    virtual Value proceed(Word answer) = 0;
    // The answer for resume(), or nil if the callback cannot be run. A struct that it answers goes into `room`.
    Value await(const Callback& callback, const Word* words, void* room, std::span<const Value> known);

    const Signature* awaited_ = nullptr;

private:
    void* room_ = nullptr;
    Object* arguments_ = nullptr; // only while resume() runs
};

// Nothing that C is given moves or is freed while one of these lives.
//
// A large or fixed array stays where it is anyway. Any other is copied to fixed space, and what C changes there is
// copied back at the end. So calls that share an array, and callbacks that change it, undo none of each other's work.
class FunctionCall : public Call {
public:
    // Throws Failure if an argument is not plain.
    FunctionCall(Foreign& owner, CSignature* signature, Word address, std::span<const Value> plain);

    Value finish() override;

protected:
    // On C's side.
    void run();
    [[nodiscard]] std::span<const Value> arguments() const {
        return {given_.value.asObject()->body<Value>(), signature_.parameters().size()};
    }

private:
    struct Loan {
        Loan(Vm& vm, Object* array);

        Handle original, copy; // an array, and a CMemory
        std::vector<std::uint8_t> before;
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
    Word yield(Value callback);

    void abandon() override;

private:
    enum class State : std::uint8_t { Suspended, Running, Over };

    Value proceed(Word answer) override;
    void noteLeaving(State state);

    std::unique_ptr<CStack> stack_;
    StackCall* outer_ = nullptr; // of another VM, whose C code runs this one
    State state_ = State::Suspended;
    bool isAbandoned_ = false;
};

} // namespace tenure
