// Keeps a value for C++ code that outlasts a safepoint: a host program, or a primitive that enters the VM again.
#pragma once

#include "vm/object/value.h"

#include <boost/intrusive/list.hpp>

namespace tenure {

// A member of a list that leaves it when destroyed.
using AutoUnlink = boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;
template <class Element> using AutoList = boost::intrusive::list<Element, boost::intrusive::constant_time_size<false>>;

class Handle : public AutoUnlink {
public:
    Handle(AutoList<Handle>& handles, Value held) : value(held) { handles.push_back(*this); }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;

    Value value;
};

} // namespace tenure
