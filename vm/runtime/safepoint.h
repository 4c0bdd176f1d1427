// What the VM does where a call or a loop finds the stack guard tripped.
#pragma once

namespace tenure {

class Vm;

// Works on Stack::top, and may leave it anywhere, in any process.
void attendToRequests(Vm& vm);

} // namespace tenure
