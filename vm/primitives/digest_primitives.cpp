// Message digests, by Nettle, and the system's random bytes.
//
// A digest's state is a ByteArray, so it can be copied and saved, and needs no closing.
#include "vm/primitives/primitives.h"
#include "vm/primitives/system_calls.h"

#include <nettle/md5.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <sys/random.h>

namespace tenure {
namespace {

template <class Context, auto initialize, auto update, auto finish, std::size_t size> struct Digest {
    // Null unless Nettle can trust it.
    static Context* contextIn(ByteArray* state) {
        auto* context = state->body<Context>();
        bool isSound =
            state->size() == sizeof(Context) && !state->isReadOnly() && context->index < sizeof context->block;
        return isSound ? context : nullptr;
    }

    static Value start(Vm& vm, Value) {
        Object* state = vm.heap.allocate(kindOf(Known::ByteArray), sizeof(Context));
        initialize(state->body<Context>());
        return state;
    }
    static Value add(Vm&, Value self, ByteArray* state, ByteArray* bytes) {
        Context* context = contextIn(state);
        if (!context || bytes == state) return Failure::BadArgument;
        update(context, bytes->size(), bytes->body<std::uint8_t>());
        return self;
    }
    // Leaves the state as it is.
    static Value value(Vm& vm, Value, ByteArray* state) {
        if (!contextIn(state)) return Failure::BadArgument;
        Context copy = *contextIn(state);
        Object* result = vm.heap.allocate(kindOf(Known::ByteArray), size);
        finish(&copy, size, result->body<std::uint8_t>());
        return result;
    }
};

using Md5 = Digest<md5_ctx, md5_init, md5_update, md5_digest, MD5_DIGEST_SIZE>;
using Sha1 = Digest<sha1_ctx, sha1_init, sha1_update, sha1_digest, SHA1_DIGEST_SIZE>;
using Sha256 = Digest<sha256_ctx, sha256_init, sha256_update, sha256_digest, SHA256_DIGEST_SIZE>;
using Sha512 = Digest<sha512_ctx, sha512_init, sha512_update, sha512_digest, SHA512_DIGEST_SIZE>;

Value fillRandomly(Vm&, Value, ByteArray* bytes) {
    if (bytes->isReadOnly()) return Failure::ReadOnly;
    for (std::span rest = bytes->bytes(); !rest.empty();) {
        ssize_t count = getrandom(rest.data(), rest.size(), 0);
        if (count < 0 && errno != EINTR) return systemFailure();
        if (count > 0) rest = rest.subspan(static_cast<std::size_t>(count));
    }
    return bytes;
}

} // namespace

PrimitiveGroup digestPrimitives() {
    static constexpr Primitive group[] = {
        primitive<Md5::start>("md5Start"),        primitive<Md5::add>("md5Add"),
        primitive<Md5::value>("md5Value"),        primitive<Sha1::start>("sha1Start"),
        primitive<Sha1::add>("sha1Add"),          primitive<Sha1::value>("sha1Value"),
        primitive<Sha256::start>("sha256Start"),  primitive<Sha256::add>("sha256Add"),
        primitive<Sha256::value>("sha256Value"),  primitive<Sha512::start>("sha512Start"),
        primitive<Sha512::add>("sha512Add"),      primitive<Sha512::value>("sha512Value"),
        systemCall<fillRandomly>("fillRandomly"),
    };
    return group;
}

} // namespace tenure
