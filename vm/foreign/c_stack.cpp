#include "vm/foreign/c_stack.h"

#include <boost/context/detail/fcontext.hpp>
#include <sys/mman.h>

namespace tenure {

namespace context = boost::context::detail;

CStack::CStack() : memory_(Mapping::ofSize(bytes)) {
    if (!memory_ || mprotect(memory_.as<void>(), 64 * kilobyte, PROT_NONE) != 0) throw std::bad_alloc();
    madvise(memory_.as<void>(), bytes, MADV_NOHUGEPAGE);
    inside_ = context::make_fcontext(memory_.as<char>() + bytes, bytes, [](context::transfer_t from) {
        auto* self = static_cast<CStack*>(from.data);
        self->outside_ = from.fctx;
        for (self->leave(0);;) self->leave(self->body_(self->argument_));
    });
    enter(reinterpret_cast<Word>(this));
}

CStack::~CStack() = default;

Word CStack::enter(Word word) {
    auto from = context::jump_fcontext(inside_, reinterpret_cast<void*>(word));
    inside_ = from.fctx;
    return reinterpret_cast<Word>(from.data);
}

Word CStack::leave(Word word) {
    auto from = context::jump_fcontext(outside_, reinterpret_cast<void*>(word));
    outside_ = from.fctx;
    return reinterpret_cast<Word>(from.data);
}

} // namespace tenure
