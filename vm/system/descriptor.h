// A file descriptor that is closed with its owner.
#pragma once

#include <cerrno>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace tenure {

class Descriptor {
public:
    Descriptor() = default;
    // Takes what a system call answered, and throws std::system_error if that was a failure.
    explicit Descriptor(int number) : number_(number) {
        if (number < 0) throw std::system_error(errno, std::generic_category());
    }
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (isOpen()) close(number_);
    }

    [[nodiscard]] bool isOpen() const { return number_ >= 0; }
    [[nodiscard]] int release() { return std::exchange(number_, -1); }
    operator int() const { return number_; }

private:
    int number_ = -1;
};

} // namespace tenure
