#include "image/audit.h"

#include "vm/memory/collector_bits.h"
#include "vm/object/layouts.h"

namespace tenure {

namespace {

void require(bool condition, const char* problem) {
    if (!condition) throw ImageError(std::string("is damaged: ") + problem);
}

// Works on a copy of the image's own address space.
class StructureAudit {
public:
    explicit StructureAudit(const ImageTables& tables)
        : tables_(tables), origin_(std::uint64_t{tables.blocks.front().page} << pageShift),
          instSizeSlot_(tables.saver.slotOf("Behavior", "instSize")) {}

    void run(const ImageSource& source) {
        words_.resize(((std::size_t{tables_.blocks.back().page + 1} << pageShift) - origin_) / wordBytes +
                      tables_.blocks.back().words);
        isHeader_.resize(words_.size());
        ByteCount previousEnd = origin_;
        for (auto offset = tables_.offsets.begin(); const ImageBlock& block : tables_.blocks) {
            WordCount first = indexAt(block.address);
            require(block.address % wordBytes == 0 && block.address >= previousEnd &&
                        first + block.words <= words_.size(),
                    "a block is out of place");
            source.read(*offset++, {reinterpret_cast<char*>(&words_[first]), block.words * wordBytes});
            findObjects(block);
            previousEnd = block.end();
        }
        checkTables();
        for (std::size_t index = 0; index < words_.size(); ++index) {
            if (isHeader_[index]) checkObject(objectAt(index));
        }
    }

private:
    [[nodiscard]] std::size_t indexAt(std::uint64_t address) const { return (address - origin_) / wordBytes; }
    Object* objectAt(std::size_t index) { return reinterpret_cast<Object*>(&words_[index]); }

    Object* objectOf(Value value) {
        std::size_t index = indexAt(value.bits());
        require(value.isObject() && index < words_.size() && isHeader_[index], "a pointer leads to no object");
        return objectAt(index);
    }

    void findObjects(const ImageBlock& block) {
        for (std::size_t next = indexAt(block.address), end = next + block.words; next < end;) {
            bool overflows = objectAt(next)->hasOverflow();
            std::size_t index = overflows ? next + 1 : next;
            require(index < end && (origin_ + index * wordBytes) >> pageShift == block.page,
                    "an object is out of place");
            Object* object = objectAt(index);
            require(object->hasOverflow() == overflows && (object->size() >= Object::overflowSize) == overflows &&
                        object->size() <= Object::maxSize && object->words() <= end - next,
                    "an object has an impossible size");
            require(object->shape() < Shape::Free && !hasBit(object, placeBits & ~Heap::headerBitsIn(block.place)),
                    "an object has an impossible header");
            require(block.place != Place::Large || (overflows && object->words() == block.words),
                    "a large object does not fill its block");
            isHeader_[index] = true;
            next += object->words();
        }
    }

    void checkTables() {
        require(tables_.classes.size() <= maxClasses, "it has too many classes");
        for (Value entry : tables_.classes) {
            if (entry.isNil()) continue;
            Object* behavior = objectOf(entry);
            require(behavior->shape() == Shape::Fields && behavior->size() > instSizeSlot_ &&
                        behavior->slot(instSizeSlot_).isInteger(),
                    "the class table holds something else than a class");
        }
        for (Value root : tables_.roots) checkValue(root);
        for (std::size_t index = 0; index < tables_.mourners.size(); index += 2) objectOf(tables_.mourners[index]);
        for (Value each : tables_.mourners) checkValue(each);
    }

    void checkObject(Object* object) {
        auto index = static_cast<std::size_t>(object->classIndex());
        require(index < tables_.classes.size() && !tables_.classes[index].isNil(), "an object has no class");
        if (holdsBits(object->shape())) return;
        if (object->shape() == Shape::Indirect) {
            Object* contents = objectOf(object->slot(0));
            return require(contents->shape() == Shape::Words && contents->size() == object->size(),
                           "a wide String has lost its characters");
        }
        require(object->size() >= objectOf(tables_.classes[index])->slot(instSizeSlot_).asSize(),
                "an object lacks variables of its class");
        require(object->shape() != Shape::Ephemeron || object->size() > 0, "an ephemeron has no key");
        require(object->shape() != Shape::Stack ||
                    (object->slot(0).isInteger() && object->slot(0).asSize() - 1 < object->size()),
                "a stack overflows");
        for (Value value : object->references()) checkValue(value);
    }

    void checkValue(Value value) {
        if (value.isInteger() || value.isSmallFloat() || value.isNil() || value.isBoolean()) return;
        if (value.isCharacter()) return require(value.bits() >> 8 <= Value::maxCharacter, "a Character is too large");
        objectOf(value);
    }

    const ImageTables& tables_;
    std::uint64_t origin_;
    std::size_t instSizeSlot_;
    std::vector<std::uint64_t> words_;
    std::vector<bool> isHeader_;
};

} // namespace

void auditStructure(const ImageSource& source, const ImageTables& tables) { StructureAudit(tables).run(source); }

} // namespace tenure
