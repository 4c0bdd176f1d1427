// Under --verify-heap, an image with the right checksums is either refused with a reason, or starts and can be
// collected.
//
// An input is a list of changes to one small image, since nearly all that could be done to the file itself would stop
// at its header.
#include "image/bootstrap.h"
#include "image/image.h"
#include "image/reader.h"
#include "image/writer.h"
#include "vm/interpreter/interpreter.h"
#include "vm/primitives/primitives.h"
#include "vm/runtime/classes.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace tenure {

namespace {

constexpr std::string_view everyKindOfState = R"(
    Smalltalk at: #Kept put: {
        Array new: 11000. (String new: 3) at: 1 put: (Character value: 955); yourself. WeakArray with: Object.
        Ephemeron key: Object value: 1. 1e300. 2 ** 100. Object new makeFixed; yourself. [:each | each].
        [[Semaphore new wait] ensure: [nil]] forkAt: 50. [nil] forkAt: 10}.
)";

class MemoryFile {
public:
    const int descriptor = memfd_create("image", 0);
    const std::string path = "/proc/self/fd/" + std::to_string(descriptor);

    std::string write(Vm& vm) const {
        writeImage(vm, descriptor);
        ImageSource source = ImageSource::file(descriptor);
        std::string bytes(source.size, '\0');
        source.read(0, bytes);
        return bytes;
    }
};

// The library's objects without most of its methods and text, which would only slow each trial.
struct Seed {
    Seed() {
        Vm vm({}, standardPrimitives());
        LibraryFiles files = readLibrary(TENURE_LIBRARY);
        files.push_back({"st-sources/weak/seed.st", std::string(everyKindOfState)});
        bootstrap(vm, std::move(files));
        vm.roots.librarySources = Value::nil();
        for (Value entry : vm.classes.entries()) {
            auto* behavior = entry.asOrNull<Behavior>();
            if (behavior && behavior != vm.classes.of(vm.classes[Known::VirtualMachine])) behavior->methods = {};
            if (behavior && !behavior->isMetaclass()) entry.as<Class>()->comment = {};
        }
        base = MemoryFile().write(vm);
        vm.roots.library = Value::integer(ImageSource::embedded(base).header().fingerprint());
        image = MemoryFile().write(vm);
    }

    std::string base, image;
};

// Either flips bits in a byte, or copies a word, which makes good pointers to the wrong objects.
struct Change {
    std::uint32_t where, what;

    void applyTo(std::span<char> bytes) const {
        auto word = [&](std::size_t index) { return &bytes[index % (bytes.size() / wordBytes) * wordBytes]; };
        if (what % 2 == 0)
            std::as_writable_bytes(bytes)[where % bytes.size()] ^= static_cast<std::byte>(what >> 1);
        else
            std::memmove(word(where), word(where + (what >> 1)), wordBytes);
    }
};

void reseal(std::string& bytes, ImageHeader header) {
    ImageTables tables = ImageTables::decode(std::string_view(bytes).substr(header.tablesOffset), header.format);
    bytes.resize(header.tablesOffset);
    for (auto offset = tables.offsets.begin(); ImageBlock & block : tables.blocks)
        block.checksum = checksumOf(std::string_view(bytes).substr(*offset++, block.words * wordBytes));
    std::string encoded = tables.encode();
    bytes += encoded;
    header.tablesChecksum = checksumOf(encoded);
    header.fileBytes = bytes.size();
    header.seal();
    std::memcpy(bytes.data(), &header, sizeof header);
}

void attempt(std::string_view input) {
    static const Seed seed;
    static const MemoryFile file;
    std::string bytes = seed.image;
    const bool isIntact = input.size() < sizeof(Change);
    for (Change change{}; input.size() >= sizeof change; input.remove_prefix(sizeof change)) {
        std::memcpy(&change, input.data(), sizeof change);
        change.applyTo(std::span(bytes).subspan(sizeof(ImageHeader)));
    }
    VmOptions options;
    options.heap.verify = true;
    options.heap.eden = ByteCount{64} << 10;
    Vm vm(options, standardPrimitives());
    try {
        reseal(bytes, ImageSource::embedded(seed.image).header());
        if (ftruncate(file.descriptor, 0) != 0 || pwrite(file.descriptor, bytes.data(), bytes.size(), 0) < 0)
            std::abort();
        vm.roots.mainProcess = loadFile(vm, ImageSource::embedded(seed.base), file.path);
    } catch (const std::runtime_error&) {
        if (isIntact) throw;
        return;
    }
    vm.heap.compact();
}

} // namespace

} // namespace tenure

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    tenure::attempt({data, size});
    return 0;
}
