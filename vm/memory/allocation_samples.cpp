#include "vm/memory/allocation_samples.h"

#include "vm/memory/mapping.h"

namespace tenure {

namespace {

constexpr ByteCount leastGap = kilobyte, greatestGap = 4 * megabyte;
constexpr std::size_t mostSamples = 1 << 14; // each global collection reads them all in one pause
constexpr std::size_t samplesBetweenAdapting = 32;
constexpr std::chrono::microseconds timeBetweenSamples{100};

} // namespace

void AllocationSamples::start(ByteCount allocated, ByteCount meanGap) {
    adapts_ = meanGap == 0;
    meanGap_ = adapts_ ? leastGap : meanGap;
    adaptedAt_ = std::chrono::steady_clock::now();
    next_ = allocated + gap();
}

void AllocationSamples::take(Object* object, ByteCount allocated) {
    ByteCount bytes = 0;
    // One that spans many gaps counts for exactly what it is.
    if (ByteCount own = object->words() * wordBytes; own > 4 * meanGap_) next_ += bytes = own;
    while (next_ < allocated) {
        bytes += meanGap_;
        next_ += gap();
    }
    objects.emplace_back(object);
    records.push_back({bytes});
    if (adapts_ && ++sinceAdapting_ == samplesBetweenAdapting) adapt();
}

void AllocationSamples::adapt() {
    auto now = std::chrono::steady_clock::now();
    auto each = (now - std::exchange(adaptedAt_, now)) / std::exchange(sinceAdapting_, 0);
    if (each < timeBetweenSamples * 3 / 4) meanGap_ = std::min(2 * meanGap_, greatestGap);
    if (each > timeBetweenSamples * 2) meanGap_ = std::max(meanGap_ / 2, leastGap);
}

void AllocationSamples::notePlaced() {
    placed_ = objects.size();
    if (placed_ < mostSamples) return;
    dropDeadFrom(old_ = 0);
    while (placed_ > mostSamples / 2) thin();
}

// A light sample either goes, or stands for as much as a heavy one, with the chance that leaves the sum the same.
void AllocationSamples::thin() {
    ByteCount total = 0;
    for (const Record& record : records) total += record.bytes;
    ByteCount heavy = total / (mostSamples / 3) + 1, carried = random_() % heavy;
    for (std::size_t index = 0; index < records.size(); ++index) {
        ByteCount& bytes = records[index].bytes;
        if (bytes >= heavy) continue;
        carried += std::exchange(bytes, heavy);
        carried < heavy ? void(objects[index] = Value::nil()) : void(carried -= heavy);
    }
    dropDeadFrom(0);
}

void AllocationSamples::dropDeadFrom(std::size_t first) {
    std::size_t kept = first;
    for (std::size_t index = first; index < objects.size(); ++index) {
        if (objects[index].isNil()) continue;
        objects[kept] = objects[index];
        records[kept++] = records[index];
    }
    placed_ -= objects.size() - kept;
    objects.resize(kept);
    records.resize(kept);
}

} // namespace tenure
