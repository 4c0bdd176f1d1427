#include "vm/memory/heap_history.h"

#include <utility>

namespace tenure {

namespace {

using Spell = HeapHistory::Spell;
using Use = HeapHistory::Use;

constexpr std::size_t mostSpells = 600, mostDecisions = 200;

void append(std::vector<Spell>& spells, const Spell& spell, HeapHistory::Duration grain) {
    if (spells.empty() || grain.count() == 0 || spells.back().end / grain != spell.end / grain)
        return spells.push_back(spell);
    Spell& last = spells.back();
    last.end = spell.end;
    if (spell.longestPause > last.longestPause) last.work = spell.work;
    last.longestPause = std::max(last.longestPause, spell.longestPause);
    for (ByteCount Use::*space : {&Use::young, &Use::old, &Use::large}) {
        last.most.*space = std::max(last.most.*space, spell.most.*space);
        last.least.*space = std::min(last.least.*space, spell.least.*space);
    }
}

} // namespace

void HeapHistory::notePause(Duration length, Work work, Use before, Use after) {
    append(spells_, {.end = now(), .longestPause = length, .work = work, .most = before, .least = after}, grain_);
    if (spells_.size() < mostSpells) return;
    grain_ = now() / static_cast<Duration::rep>(mostSpells / 2);
    for (const Spell& spell : std::exchange(spells_, {})) append(spells_, spell, grain_);
}

void HeapHistory::noteDecision(std::string action, std::string reason) {
    if (decisions_.size() == mostDecisions) decisions_.erase(decisions_.begin());
    decisions_.push_back({now(), std::move(action), std::move(reason)});
    ++decisionCount_;
}

} // namespace tenure
