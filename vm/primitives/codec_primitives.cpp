// Converting bytes on their way from one buffer to another: gzip by zlib, and text encodings by iconv.
#include "vm/primitives/buffers.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/symbols.h"

#include <iconv.h>
#include <unordered_map>
#include <zlib.h>

namespace tenure {
namespace {

// How much of what a codec holds back it must now give out.
enum class Push : std::uint8_t { Nothing, Flush, Finish };

enum class Progress : std::uint8_t {
    Whole,   // the data could end here
    Partial, // it could not
    Full,    // there is more to come, and no room for it
    Invalid,
};

class Codec {
public:
    Codec() = default;
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    virtual ~Codec() = default;

    // Moves the start of each span past what it has used.
    virtual Progress convert(std::span<std::uint8_t>& in, std::span<std::uint8_t>& out, Push push) = 0;
};

class Zlib : public Codec {
protected:
    static constexpr int gzipWindowBits = MAX_WBITS + 16;

    static void check(int result) {
        if (result != Z_OK) throw std::bad_alloc();
    }
    int step(int (*function)(z_stream*, int), std::span<std::uint8_t>& in, std::span<std::uint8_t>& out, int flush) {
        stream_.next_in = in.data();
        stream_.avail_in = static_cast<uInt>(std::min<std::size_t>(in.size(), UINT_MAX));
        stream_.next_out = out.data();
        stream_.avail_out = static_cast<uInt>(std::min<std::size_t>(out.size(), UINT_MAX));
        int result = function(&stream_, flush);
        in = {stream_.next_in, in.data() + in.size()};
        out = {stream_.next_out, out.data() + out.size()};
        return result;
    }

    z_stream stream_{};
};

// A gzip file may have several members, one after another.
class Inflater final : public Zlib {
public:
    Inflater() { check(inflateInit2(&stream_, gzipWindowBits)); }
    ~Inflater() override { inflateEnd(&stream_); }

    Progress convert(std::span<std::uint8_t>& in, std::span<std::uint8_t>& out, Push) override {
        int result = 0;
        while ((result = step(inflate, in, out, Z_NO_FLUSH)) == Z_STREAM_END) inflateReset(&stream_);
        if (result != Z_OK && result != Z_BUF_ERROR) return Progress::Invalid;
        if (out.empty()) return Progress::Full;
        return stream_.total_in == 0 ? Progress::Whole : Progress::Partial;
    }
};

// What follows a finish is a new member.
class Deflater final : public Zlib {
public:
    Deflater() {
        constexpr int memoryLevel = 8; // zlib's default
        check(
            deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindowBits, memoryLevel, Z_DEFAULT_STRATEGY));
    }
    ~Deflater() override { deflateEnd(&stream_); }

    Progress convert(std::span<std::uint8_t>& in, std::span<std::uint8_t>& out, Push push) override {
        isFinished_ = isFinished_ && in.empty();
        if (isFinished_) return Progress::Whole;
        int flush = push == Push::Finish ? Z_FINISH : push == Push::Flush ? Z_SYNC_FLUSH : Z_NO_FLUSH;
        int result = step(deflate, in, out, flush);
        // New data has come while a finish waited for room. That finish goes first.
        if (result == Z_STREAM_ERROR || (result == Z_BUF_ERROR && !in.empty())) {
            std::span<std::uint8_t> none;
            result = step(deflate, none, out, Z_FINISH);
        }
        if (result == Z_STREAM_END) isFinished_ = deflateReset(&stream_) == Z_OK;
        return out.empty() || !in.empty() ? Progress::Full : Progress::Whole;
    }

private:
    bool isFinished_ = false;
};

class Transcoder final : public Codec {
public:
    explicit Transcoder(iconv_t converter) : converter_(converter) {}
    ~Transcoder() override { iconv_close(converter_); }

    Progress convert(std::span<std::uint8_t>& in, std::span<std::uint8_t>& out, Push push) override {
        auto *from = reinterpret_cast<char*>(in.data()), *to = reinterpret_cast<char*>(out.data());
        std::size_t left = in.size(), room = out.size();
        bool failed = iconv(converter_, &from, &left, &to, &room) == SIZE_MAX ||
                      (push == Push::Finish && iconv(converter_, nullptr, nullptr, &to, &room) == SIZE_MAX);
        in = in.last(left);
        out = out.last(room);
        if (!failed) return Progress::Whole;
        return errno == E2BIG ? Progress::Full : errno == EINVAL ? Progress::Partial : Progress::Invalid;
    }

private:
    iconv_t converter_;
};

// Smalltalk knows a codec by a number, which is never used again.
struct Codecs {
    std::unordered_map<std::size_t, std::unique_ptr<Codec>> open;
    std::size_t count = 0;

    Value add(std::unique_ptr<Codec> codec) {
        open[++count] = std::move(codec);
        return Value::integer(count);
    }
};

template <class Kind> Value codecOpen(Vm& vm, Value) { return vm.service<Codecs>().add(std::make_unique<Kind>()); }

Value codecOpenTranscoder(Vm& vm, Value, const CString& from, const CString& to) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return systemFailure();
    return vm.service<Codecs>().add(std::make_unique<Transcoder>(converter));
}

Value codecClose(Vm& vm, Value, std::size_t number) { return Value::integer(vm.service<Codecs>().open.erase(number)); }

template <Push push> Value codecConvert(Vm& vm, Value, std::size_t number, Buffer* source, Buffer* target) {
    static constexpr const char* progressNames[] = {"whole", "partial", "full", "invalid"};
    auto found = vm.service<Codecs>().open.find(number);
    if (found == vm.service<Codecs>().open.end() || source->storage == target->storage) return Failure::BadArgument;
    std::span in = source->waiting(), out = target->room();
    Progress progress = out.empty() ? Progress::Full : found->second->convert(in, out, push);
    source->consume(source->waiting().size() - in.size());
    target->extend(target->room().size() - out.size());
    return intern(vm, progressNames[static_cast<std::size_t>(progress)]);
}

} // namespace

PrimitiveGroup codecPrimitives() {
    static constexpr Primitive group[] = {
        systemCall<codecOpen<Inflater>>("codecOpenInflater"),    systemCall<codecOpen<Deflater>>("codecOpenDeflater"),
        systemCall<codecOpenTranscoder>("codecOpenTranscoder"),  systemCall<codecClose>("codecClose"),
        systemCall<codecConvert<Push::Nothing>>("codecConvert"), systemCall<codecConvert<Push::Flush>>("codecFlush"),
        systemCall<codecConvert<Push::Finish>>("codecFinish"),
    };
    return group;
}

} // namespace tenure
