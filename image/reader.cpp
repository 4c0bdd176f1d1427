#include "image/reader.h"

#include "image/audit.h"
#include "vm/memory/collector_bits.h"
#include "vm/memory/mapping.h"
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
        if (!mapBlocks()) copyBlocks();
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
        if (!hasSoundBlocks()) throw ImageError("is damaged: its table of blocks does not describe it");
    }

    // Pages go up, and by no more than the blocks before them and the end of a segment could fill.
    [[nodiscard]] bool hasSoundBlocks() const {
        constexpr std::size_t slack = 2 * hugePageBytes >> pageShift;
        for (std::size_t lowest = 0, highest = SIZE_MAX; const ImageBlock& block : tables_.blocks) {
            if (block.page < lowest || block.page > highest) return false;
            if (block.words > source_.size / wordBytes || !Heap::canAdopt(block.place, block.words)) return false;
            lowest = block.page + std::size_t{1};
            highest = lowest + slack + (2 * block.words * wordBytes >> pageShift);
        }
        return !tables_.blocks.empty() && endOf(tables_.blocks.size() - 1) == image_.header.tablesOffset;
    }

    // The last of the blocks that follow on from this one in memory.
    [[nodiscard]] std::size_t lastAdjoining(std::size_t block) const {
        const std::vector<ImageBlock>& blocks = tables_.blocks;
        while (block + 1 < blocks.size() && blocks[block + 1].address == blocks[block].end()) ++block;
        return block;
    }

    [[nodiscard]] ByteCount endOf(std::size_t block) const {
        return tables_.offsets[block] + tables_.blocks[block].words * wordBytes;
    }

    // Answers whether it could.
    bool mapBlocks() {
        if (source_.mappedFile.empty() || !vm_.heap.allowsGrowthBy(source_.size)) return false;
        std::vector<std::tuple<Place, WordCount, Mapping>> runs;
        for (std::size_t first = 0, last = 0; first < tables_.blocks.size(); first = last + 1) {
            const ImageBlock& block = tables_.blocks[first];
            last = lastAdjoining(first);
            std::string_view bytes = source_.mappedFile.substr(0, endOf(last)).substr(tables_.offsets[first]);
            Heap::Footprint footprint = Heap::footprintOf(block.place, bytes.size() / wordBytes);
            Mapping memory = Mapping::at(block.address - footprint.start, footprint.size);
            if (!memory || !memory.overlay(footprint.start, bytes)) return false;
            runs.emplace_back(block.place, bytes.size() / wordBytes, std::move(memory));
        }
        for (auto& [place, words, memory] : runs) vm_.heap.adopt(place, words, std::move(memory));
        for (Value stack : tables_.stacks) image_.stacks.push_back(stack.as<StackChunk>());
        return true;
    }

    void copyBlocks() {
        std::vector<std::span<std::uint64_t>> places = placeBlocks();
        for (std::size_t index = 0; index < places.size(); ++index) {
            const ImageBlock& block = tables_.blocks[index];
            checkGap(index == 0 ? sizeof(ImageHeader) : endOf(index - 1), tables_.offsets[index]);
            readChecked(tables_.offsets[index],
                        {reinterpret_cast<char*>(places[index].data()), block.words * wordBytes}, block.checksum);
            relocate(places[index], Heap::headerBitsIn(block.place));
        }
        for (auto* values : {&tables_.roots, &tables_.classes, &tables_.mourners}) relocate(*values);
    }

    void checkGap(ByteCount start, ByteCount end) const {
        if (start == end) return;
        std::string zeros(end - start, '\0');
        readChecked(start, zeros, checksumOf(zeros));
    }

    std::vector<std::span<std::uint64_t>> placeBlocks() {
        if (!vm_.heap.hasRoomFor(source_.size)) {
            if (vm_.heap.ceiling() > 2 * source_.size) throw std::bad_alloc(); // the system has refused
            throw ImageError("needs " + megabytes(source_.size) + " of heap, and --max-heap or the machine allows " +
                             megabytes(vm_.heap.ceiling() - 1));
        }
        std::vector<std::span<std::uint64_t>> places;
        firstPage_ = tables_.blocks.front().page;
        shifts_.resize(tables_.blocks.back().page - firstPage_ + 1);
        for (const ImageBlock& block : tables_.blocks) {
            places.push_back(vm_.heap.adopt(block.place, block.words));
            shifts_[block.page - firstPage_] = reinterpret_cast<std::uintptr_t>(places.back().data()) - block.address;
        }
        return places;
    }

    void relocate(std::span<Value> slots) const {
        const std::uint64_t *shifts = shifts_.data(), firstPage = firstPage_;
        for (Value& slot : slots) {
            // A branch on the tag would be mispredicted too often.
            std::uint64_t ifPointer = -static_cast<std::uint64_t>(slot.isObject());
            std::uint64_t page = (slot.bits() >> pageShift) - firstPage;
            slot = Value::fromBits(slot.bits() + (shifts[page & ifPointer] & ifPointer));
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
        restoreRoots(vm_.roots, tables_);
        vm_.classes.restore(tables_.classes);
        vm_.heap.hashState = image_.header.hashState;
        vm_.heap.finishAdopting(tables_.mourners, image_.header.library == 0);
        image_.saver = std::move(tables_.saver);
    }

    Vm& vm_;
    const ImageSource& source_;
    LoadedImage image_{};
    ImageTables tables_;
    std::uint64_t firstPage_ = 0;
    std::vector<std::uint64_t> shifts_; // by page: from an address in the image to the one in the heap
};

} // namespace

ImageSource ImageSource::embedded(std::string_view bytes) {
    return {bytes.size(), true,
            [bytes](ByteCount offset, std::span<char> into) { bytes.copy(into.data(), into.size(), offset); }};
}

ImageSource ImageSource::mapped(std::string_view bytes) {
    ImageSource source = embedded(bytes);
    source.mappedFile = bytes;
    return source;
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
