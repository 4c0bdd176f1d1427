// Empties eden by copying what is alive to a survivor space or, once it is old enough, to old space.
//
// It works depth first from a list, which puts an object near those that it points to. While the marker is active
// it also shades each old object that it meets, and what it tenures is marked. While the evacuator is, it shows that
// each old object that it scans.
#pragma once

#include "vm/memory/evacuator.h"
#include "vm/memory/marker.h"

namespace tenure {

class Scavenger {
public:
    struct Plan {
        // Tenures all that any pointer reaches, however weak, and leaves the judging to the marker.
        bool tenuresAll = false;
        // Every pointer to from[i], which must be young, becomes one to to[i].
        std::span<Object* const> from{};
        std::span<Object* const> to{};
    };

    Scavenger(Spaces& spaces, Marker& marker, Evacuator& evacuator)
        : spaces_(spaces), marker_(marker), evacuator_(evacuator) {}

    // The caller has reserved room to tenure the whole nursery, and flips it afterwards.
    ScavengeResult run(const Plan& plan);

private:
    void prepare(const Plan& plan);
    void forwardInAdvance(const Plan& plan);
    void copyRoots();
    void copyRemembered();
    void copyReachable();
    bool fireEphemerons();
    void clearWeakSlots();
    void updateSamples();

    Object* copy(Object* object);
    Object* survivorOf(Object* object);
    bool update(Value& slot, bool shades);
    bool updateAll(std::span<Value> slots, bool shades);
    bool updateWeak(Object* object, std::size_t slot, std::size_t strongSlots);
    void scan(Object* object);
    void scanWeakling(Object* object);
    void prefetchCard(std::size_t current) const;
    void scanCard(Card card, bool weakPart);
    void rememberIf(bool pointsToYoung, Object* object);
    [[nodiscard]] bool isUnreached(Value value) const;

    Spaces& spaces_;
    Marker& marker_;
    Evacuator& evacuator_;
    WorkList<Object*> unscanned_;
    WorkList<Object*> weak_;
    WorkList<Object*> wereRemembered_;
    WorkList<Card> dirtyCards_;
    WaitingEphemerons waiting_{spaces_.helper};
    WorkList<EphemeronTable::Entry> doomed_;

    // For the present run.
    AddressRange from_, to_;
    std::uint64_t* top_ = nullptr;
    std::uint64_t* limit_ = nullptr;
    std::uint64_t tenuringAge_ = 0; // as it stands in a header
    bool isMarking_ = false, isEvacuating_ = false;
    bool ignoresWeakness_ = false;
    WordCount scanned_ = 0;
};

} // namespace tenure
