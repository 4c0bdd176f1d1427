#include "tools/command/executable.h"

#include "image/image.h"
#include "image/replacing_file.h"
#include "vm/primitives/system_calls.h"

#include <algorithm>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

extern "C" const char tenureBaseImage[], readlineCode[], readlineCodeEnd[], readlineConstants[], readlineConstantsEnd[],
    readlineData[], readlineDataEnd[];

namespace tenure {

namespace {

using Segment = ElfW(Phdr);

template <class Result> Result checked(Result result) {
    return result >= 0 ? result : throw std::system_error(errno, std::generic_category());
}

const ImageHeader& embeddedHeader() { return *reinterpret_cast<const ImageHeader*>(tenureBaseImage); }

// The running executable's segments, as the kernel has described them.
class Segments {
public:
    [[nodiscard]] std::size_t indexOf(const char* address) const {
        const auto holdsIt = [&](const Segment& each) {
            return each.p_type == PT_LOAD && linked(address) - each.p_vaddr < each.p_memsz;
        };
        return static_cast<std::size_t>(std::ranges::find_if(all_, holdsIt) - all_.begin());
    }
    [[nodiscard]] ByteCount fileOffsetOf(const char* address) const {
        const Segment& segment = all_[indexOf(address)];
        return segment.p_offset + (linked(address) - segment.p_vaddr);
    }

private:
    // The first segment is this table itself, which shows how far the executable has been moved.
    [[nodiscard]] std::uintptr_t linked(const char* address) const {
        return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(all_.data()) +
               all_.front().p_vaddr;
    }

    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    std::span<const Segment> all_{reinterpret_cast<const Segment*>(getauxval(AT_PHDR)), getauxval(AT_PHNUM)};
};

// All of this executable that comes before its image, as it is to be with an image of that size.
std::string runtimeFor(ByteCount imageBytes) {
    const Segments segments;
    std::string bytes(segments.fileOffsetOf(tenureBaseImage), '\0');
    const Descriptor self(checked(open("/proc/self/exe", O_RDONLY | O_CLOEXEC)));
    ImageSource::file(self).read(0, bytes);

    for (const auto& [start, end] : {std::pair{&readlineCode[0], &readlineCodeEnd[0]},
                                     {readlineConstants, readlineConstantsEnd},
                                     {readlineData, readlineDataEnd}})
        std::fill_n(&bytes[segments.fileOffsetOf(start)], end - start, '\0');

    auto& header = *reinterpret_cast<ElfW(Ehdr)*>(bytes.data());
    header.e_shoff = header.e_shnum = header.e_shstrndx = 0; // the sections' table came after the image
    Segment& image = reinterpret_cast<Segment*>(&bytes[header.e_phoff])[segments.indexOf(tenureBaseImage)];
    image.p_filesz = image.p_memsz = bytes.size() - image.p_offset + imageBytes;
    return bytes;
}

void letReadersExecute(int file) {
    struct stat status {};
    checked(fstat(file, &status));
    checked(fchmod(file, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2));
}

// In the program, the frame of this primitive is about to answer its receiver.
Value saveExecutable(Vm& vm, Value, const CString& path) try {
    ReplacingFile output(path.utf8);
    const Descriptor image(checked(memfd_create("image", MFD_CLOEXEC)));
    writeRunningImage(vm, image);
    const off_t imageBytes = checked(lseek(image, 0, SEEK_END));

    const std::string runtime = runtimeFor(static_cast<ByteCount>(imageBytes));
    writeAt(output.descriptor(), 0, runtime);
    checked(lseek(output.descriptor(), 0, SEEK_END));
    for (off_t copied = 0; copied < imageBytes;)
        checked(sendfile(output.descriptor(), image, &copied, static_cast<std::size_t>(imageBytes - copied)));
    letReadersExecute(output.descriptor());
    output.commit();
    return Value::nil();
} catch (const std::system_error& error) {
    return Value::systemFailure(error.code().value());
}

} // namespace

bool isBuiltProgram() { return embeddedHeader().library != 0; }

ImageSource ownImage() { return ImageSource::mapped({tenureBaseImage, embeddedHeader().fileBytes}); }

PrimitiveGroup buildPrimitives() {
    static constexpr Primitive group[] = {primitive<saveExecutable>("saveExecutable", Primitive::Effect::Safepoint)};
    return group;
}

} // namespace tenure
