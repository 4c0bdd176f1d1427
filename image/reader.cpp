#include "image/reader.h"

#include "image/audit.h"
#include "vm/memory/collector_bits.h"
#include "vm/runtime/vm.h"

#include <cstdio>
#include <sys/stat.h>
#include <unistd.h>

namespace tenure {

namespace {

ImageError unreadable(int error) { return ImageError("cannot be read: " + std::generic_category().message(error)); }
std::string megabytes(ByteCount bytes) { return std::to_string((bytes >> 20) + 1) + "M"; }

class Reader {
public:
    Reader(Vm& vm, const ImageSource& source) : vm_(vm), source_(source) {}

    LoadedImage read() {
        image_.header = source_.header();
        readTables();
        if (vm_.heap.verifies() && !source_.isTrusted) auditStructure(source_, tables_);
        placeBlocks();
        ByteCount offset = sizeof(ImageHeader);
        for (std::size_t index = 0; index < places_.size(); ++index) {
            auto [words, headerBits] = places_[index];
            readChecked(offset, {reinterpret_cast<char*>(words.data()), words.size_bytes()},
                        tables_.blocks[index].checksum);
            relocate(words, headerBits);
            offset += words.size_bytes();
        }
        restoreState();
        return std::move(image_);
    }

private:
    void readChecked(ByteCount offset, std::span<char> into, std::uint64_t checksum) const {
        source_.read(offset, into);
        if (source_.isTrusted || checksumOf(bytesOf(into)) == checksum) return;
        throw ImageError("is damaged: bytes " + std::to_string(offset) + " to " + std::to_string(offset + into.size()) +
                         " do not match their checksum");
    }

    void readTables() {
        std::string bytes(source_.size - image_.header.tablesOffset, '\0');
        readChecked(image_.header.tablesOffset, bytes, image_.header.tablesChecksum);
        tables_ = ImageTables::decode(bytes, image_.header.format);

        // Pages go up, and by no more than the blocks before them could fill.
        ByteCount left = image_.header.tablesOffset - sizeof(ImageHeader);
        std::size_t lowest = 0, highest = 0;
        bool isSound = !tables_.blocks.empty();
        for (const ImageBlock& block : tables_.blocks) {
            isSound &= block.page >= lowest && block.page <= highest && block.words <= left / wordBytes &&
                       Heap::canAdopt(block.place, block.words);
            left -= block.words * wordBytes;
            lowest = block.page + std::size_t{1};
            highest = lowest + 1 + (block.words * wordBytes >> pageShift);
        }
        if (!isSound || left != 0) throw ImageError("is damaged: its table of blocks does not describe it");
    }

    void placeBlocks() {
        if (!vm_.heap.hasRoomFor(source_.size)) {
            if (vm_.heap.ceiling() > 2 * source_.size) throw std::bad_alloc(); // the system has refused
            throw ImageError("needs " + megabytes(source_.size) + " of heap, and --max-heap or the machine allows " +
                             megabytes(vm_.heap.ceiling() - 1));
        }
        shifts_.resize(tables_.blocks.back().page + std::size_t{1});
        for (const ImageBlock& block : tables_.blocks) {
            places_.push_back(vm_.heap.adopt(block.place, block.words));
            shifts_[block.page] = reinterpret_cast<std::uintptr_t>(places_.back().words.data()) - block.address;
        }
    }

    void relocate(std::span<Value> slots) const {
        const std::uint64_t* shifts = shifts_.data();
        for (Value& slot : slots) {
            // A branch on the tag would be mispredicted too often.
            std::uint64_t ifPointer = -static_cast<std::uint64_t>(slot.isObject());
            slot = Value::fromBits(slot.bits() + (shifts[slot.bits() >> pageShift & ifPointer] & ifPointer));
        }
    }

    void relocate(std::span<std::uint64_t> words, std::uint64_t headerBits) {
        for (std::uint64_t *next = words.data(), *end = next + words.size(); next < end;) {
            if (Object header{*next}; isShortAndStrong(header)) [[likely]] {
                *next = header.header | headerBits;
                relocate({reinterpret_cast<Value*>(next + 1), shortSizeOf(header)});
                next += 1 + shortSizeOf(header);
                continue;
            }
            Object* object = Object::startingAt(next);
            object->header |= headerBits;
            relocate(object->references());
            if (object->shape() == Shape::Stack) image_.stacks.push_back(static_cast<StackChunk*>(object));
            next += object->words();
        }
    }

    void restoreState() {
        for (auto* values : {&tables_.roots, &tables_.classes, &tables_.mourners}) relocate(*values);
        restoreRoots(vm_.roots, tables_);
        vm_.classes.restore(tables_.classes);
        vm_.heap.hashState = image_.header.hashState;
        vm_.heap.finishAdopting(tables_.mourners);
        image_.saver = std::move(tables_.saver);
    }

    Vm& vm_;
    const ImageSource& source_;
    LoadedImage image_{};
    ImageTables tables_;
    std::vector<Heap::Adopted> places_; // by block
    std::vector<std::uint64_t> shifts_; // by page: from an address in the image to the one in the heap
};

} // namespace

ImageSource ImageSource::embedded(std::string_view bytes) {
    return {bytes.size(), true,
            [bytes](ByteCount offset, std::span<char> into) { bytes.copy(into.data(), into.size(), offset); }};
}

ImageSource ImageSource::file(int descriptor) {
    struct stat status {};
    if (fstat(descriptor, &status) != 0) throw unreadable(errno);
    if (!S_ISREG(status.st_mode)) throw ImageError("is not a regular file, and so not a Tenure image");
    return {static_cast<ByteCount>(status.st_size), false, [descriptor](ByteCount offset, std::span<char> into) {
                for (std::size_t done = 0; done < into.size();) {
                    ssize_t count =
                        pread(descriptor, &into[done], into.size() - done, static_cast<off_t>(offset + done));
                    if (count < 0) throw unreadable(errno);
                    if (count == 0) throw ImageError("was truncated while it was being read");
                    done += static_cast<std::size_t>(count);
                }
            }};
}

ImageHeader ImageSource::header() const {
    std::string bytes(std::min(size, sizeof(ImageHeader)), '\0');
    read(0, bytes);
    return ImageHeader::parse(bytes, size);
}

LoadedImage readImage(Vm& vm, const ImageSource& source) { return Reader(vm, source).read(); }

} // namespace tenure
