#include "vm/foreign/c_stack.h"

#include <sys/mman.h>

// Weak, because only a build with the address sanitizer has them.
extern "C" [[gnu::weak]] void __sanitizer_start_switch_fiber(void** variables, const void* bottom, std::size_t size);
extern "C" [[gnu::weak]] void __sanitizer_finish_switch_fiber(void* variables, const void** bottom, std::size_t* size);

#ifndef __has_feature
#define __has_feature(name) 0
#endif

namespace tenure {

// The address sanitizer has to know which stack it is on.
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
constexpr bool isSanitized = true;
#else
constexpr bool isSanitized = false;
#endif

// Saves the callee-saved registers and, in `from`, the stack pointer; and restores those at `to`. The word is both the
// result there and the first argument, for a function that is only starting.
Value switchWith(Word word, void** from, void* to) asm("tenureSwitchStacks");
Word switchWith(Value value, void** from, void* to) asm("tenureSwitchStacks");

#if defined(__x86_64__)
// A function starts with a return address on the stack, and a null one ends a backtrace.
constexpr std::size_t startingWords = 8, startingAddressIndex = 6;
asm(R"(
    .pushsection .text
    .p2align 4
tenureSwitchStacks:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rsi)
    mov %rdx, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    mov %rdi, %rax
    pop %rcx
    jmp *%rcx
    .popsection
)");
#elif defined(__aarch64__)
constexpr std::size_t startingWords = 20, startingAddressIndex = 11;
asm(R"(
    .pushsection .text
    .p2align 4
tenureSwitchStacks:
    stp x19, x20, [sp, -160]!; stp x21, x22, [sp, 16]; stp x23, x24, [sp, 32]; stp x25, x26, [sp, 48]
    stp x27, x28, [sp, 64]; stp x29, x30, [sp, 80]
    stp d8, d9, [sp, 96]; stp d10, d11, [sp, 112]; stp d12, d13, [sp, 128]; stp d14, d15, [sp, 144]
    mov x3, sp
    str x3, [x1]
    mov sp, x2
    ldp d8, d9, [sp, 96]; ldp d10, d11, [sp, 112]; ldp d12, d13, [sp, 128]; ldp d14, d15, [sp, 144]
    ldp x27, x28, [sp, 64]; ldp x29, x3, [sp, 80]
    ldp x21, x22, [sp, 16]; ldp x23, x24, [sp, 32]; ldp x25, x26, [sp, 48]; ldp x19, x20, [sp], 160
    mov x30, xzr
    ret x3
    .popsection
)");
#else
#error "Calls of C need x86-64 or AArch64"
#endif

CStack::CStack() : memory_(Mapping::ofSize(bytes)) {
    constexpr ByteCount guardBytes = 64 * kilobyte;
    if (!memory_ || mprotect(memory_.as<void>(), guardBytes, PROT_NONE) != 0) throw std::bad_alloc();
    madvise(memory_.as<void>(), bytes, MADV_NOHUGEPAGE);
    Word* start = memory_.as<Word>() + bytes / wordBytes - startingWords;
    start[startingAddressIndex] = reinterpret_cast<Word>(runBodies);
    inside_ = start;
    enter(reinterpret_cast<Word>(this));
}

Value CStack::enter(Word word) {
    if (!isSanitized) return switchWith(word, &outside_, inside_);
    __sanitizer_start_switch_fiber(&outerVariables_, memory_.as<void>(), bytes);
    Value value = switchWith(word, &outside_, inside_);
    __sanitizer_finish_switch_fiber(outerVariables_, nullptr, nullptr);
    return value;
}

Word CStack::leave(Value value) {
    if (!isSanitized) return switchWith(value, &inside_, outside_);
    __sanitizer_start_switch_fiber(&variables_, outerBottom_, outerSize_);
    Word word = switchWith(value, &inside_, outside_);
    __sanitizer_finish_switch_fiber(variables_, &outerBottom_, &outerSize_);
    return word;
}

void CStack::runBodies(CStack* self) {
    if (isSanitized) __sanitizer_finish_switch_fiber(nullptr, &self->outerBottom_, &self->outerSize_);
    for (;;) {
        self->leave(Value::nil());
        self->body_(self->argument_);
    }
}

} // namespace tenure
