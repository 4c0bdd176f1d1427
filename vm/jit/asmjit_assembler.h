// What the assemblers share: asmjit's labels, and a pool of the constants that no instruction has room for.
#pragma once

#include "vm/jit/assembler.h"

#include <asmjit/core.h>
#include <map>
#include <stdexcept>

namespace tenure::jit {

constexpr Reg general(std::uint32_t number) { return Reg{static_cast<std::uint8_t>(number)}; }
constexpr Reg forDoubles(std::uint32_t number) { return general(number + regCount / 2); }

template <class Encoder> class AsmjitAssembler : public Assembler {
public:
    explicit AsmjitAssembler(asmjit::Arch architecture) {
        holder_.init(asmjit::Environment(architecture));
        holder_.setErrorHandler(&thrower_);
        holder_.attach(&a);
    }

    std::vector<std::uint8_t> finish() final {
        a.align(asmjit::AlignMode::kData, 16);
        for (const auto& [bits, label] : pool_) {
            a.bind(label);
            a.embedInt64(bits);
        }
        const asmjit::CodeBuffer& buffer = holder_.textSection()->buffer();
        return {buffer.data(), buffer.data() + buffer.size()};
    }

    Label newLabel() final { return {a.newLabel().id()}; }
    void bind(Label label) final { a.bind(named(label)); }
    void align(std::uint32_t bytes) final { a.align(asmjit::AlignMode::kCode, bytes); }
    [[nodiscard]] std::size_t offset() const final { return a.offset(); }

protected:
    static asmjit::Label named(Label label) { return asmjit::Label(label.id); }
    static std::uint32_t numberOf(Reg reg) { return static_cast<std::uint32_t>(indexOf(reg) % (regCount / 2)); }
    static bool is(const Source& source, Reg reg) {
        return std::holds_alternative<Reg>(source) && std::get<Reg>(source) == reg;
    }

    asmjit::Label pooled(std::int64_t bits) {
        auto [found, isNew] = pool_.try_emplace(bits);
        if (isNew) found->second = a.newLabel();
        return found->second;
    }

private:
    class Thrower : public asmjit::ErrorHandler {
        void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter*) override {
            if (error == asmjit::kErrorOutOfMemory) throw std::bad_alloc();
            throw std::logic_error(message);
        }
    };

    Thrower thrower_;
    asmjit::CodeHolder holder_;
    std::map<std::int64_t, asmjit::Label> pool_;

protected:
    Encoder a; // NOLINT(readability-identifier-naming): short, so that the instructions stand out
};

} // namespace tenure::jit
