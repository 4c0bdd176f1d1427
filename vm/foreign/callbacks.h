// The addresses at which C calls Smalltalk.
//
// They belong to the process and are never freed, because C may keep one for too long. A callback that is released
// answers zero, and that is reported. Once others have taken their turn it is used again, for the same signature.
#pragma once

#include "vm/foreign/foreign.h"
#include "vm/foreign/signature.h"

#include <thread>

namespace tenure {

class Callback {
public:
    // The first slot of `holder` has the CCallback, and may be weak. Throws std::bad_alloc.
    static Callback& acquire(Foreign& owner, CSignature* described, Object* holder, bool takesVisits);
    // False if the owner has none at that address.
    static bool release(Foreign& owner, Word address);
    static void releaseAllOf(Foreign& owner);

    explicit Callback(const Signature& shape) : signature(shape) {}

    // On any thread.
    [[nodiscard]] bool belongsTo(const Foreign& foreign) const {
        return owner_.load(std::memory_order_relaxed) == &foreign;
    }
    [[nodiscard]] std::uint64_t generation() const { return generation_; }
    // For a thread that is not in a call of the owner's with a stack of its own. Waits for the answer.
    Word visit(const Word* words, void* room);

    // On the owner's.
    [[nodiscard]] Value receiver() const { return holder_->value.asObject()->slot(0); }
    [[nodiscard]] const CSignature* described() const { return described_->value.as<CSignature>(); }

    const Signature& signature;
    Word address = 0;

private:
    void retire();

    std::atomic<Foreign*> owner_ = nullptr;
    Foreign* lastOwner_ = nullptr; // who hears if it is called too late
    std::atomic<std::uint64_t> generation_ = 0;
    std::thread::id thread_;
    std::optional<Handle> described_, holder_;
    std::optional<Events::Expectation> visits_;
};

} // namespace tenure
