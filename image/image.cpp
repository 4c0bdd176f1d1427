#include "image/image.h"

#include "image/audit.h"
#include "image/frames.h"
#include "image/library.h"
#include "image/reader.h"
#include "image/replacing_file.h"
#include "image/translation.h"
#include "image/writer.h"
#include "vm/primitives/system_calls.h"

namespace tenure {

namespace {

void prepareToRun(Vm& vm, const LoadedImage& image, const ImageSource& base) {
    vm.roots.library = Value::integer(base.header().fingerprint());
    internVmNames(vm);
    for (StackChunk* chunk : image.stacks) linkFrames(vm, chunk);
}

// Answers the arguments of LibraryUpgrade, which does the rest.
Value applyLibraryOf(const ImageSource& base, Vm& vm) try {
    Vm fresh({}, {});
    readImage(fresh, base);
    LibraryChanges changes = applyLibrary(vm, libraryOf(fresh));
    return newArray(vm, {newArray(vm, changes.statements), newArray(vm, changes.newMethods),
                         newArray(vm, changes.retiredVariables)});
} catch (const std::runtime_error& error) {
    throw ImageError(std::string("cannot be upgraded to this Tenure's library: ") + error.what());
}

// In the image, the frame of this primitive is about to answer its receiver.
Value saveImage(Vm& vm, Value, const CString& path) try {
    ReplacingFile file(path.utf8);
    if (vm.optimizer) vm.optimizer->deoptimizeAll(); // an image holds only the interpreter's frames
    vm.stack.park();
    vm.interrupts.request(Interrupt::Collect); // so that Smalltalk hears of what the collection finds
    writeImage(vm, file.descriptor());
    file.commit();
    return Value::nil();
} catch (const std::system_error& error) {
    return Value::systemFailure(error.code().value());
}

// The semaphores that the alarm or a descriptor is to signal.
Value awaitedSemaphores(Vm& vm, Value) {
    std::vector<Value> semaphores;
    vm.scheduler.visitRoots(
        [&](std::span<Value> roots) { std::ranges::copy_if(roots, std::back_inserter(semaphores), &Value::isObject); });
    return newArray(vm, semaphores);
}

Value becomeMain(Vm& vm, Process* self) {
    if (self->stack.isNil()) return Failure::BadReceiver;
    vm.code.keepLastStatement(); // it may be running in the old one
    return vm.roots.mainProcess = self;
}

Value librarySources(Vm& vm, Value) { return vm.roots.librarySources; }

// An Array of Strings for each step.
Value commandLine(Vm& vm, Value) {
    std::vector<Value> steps;
    for (const std::vector<std::string>& step : vm.commandLine) {
        std::vector<Value> words;
        words.reserve(step.size());
        for (const std::string& word : step) words.emplace_back(newSystemString(vm, word));
        steps.emplace_back(newArray(vm, words));
    }
    return newArray(vm, steps);
}

} // namespace

void startFromBase(Vm& vm, const ImageSource& base) {
    prepareToRun(vm, readImage(vm, base), base);
    vm.scheduler.start(vm.methodFor(Selector::Launch), std::array<Value, 1>{vm.classes[Known::VirtualMachine]});
}

void startFromFile(Vm& vm, const ImageSource& base, const std::string& path) try {
    LoadedImage image = readImage(vm, ImageSource::file(path));
    if (image.header.library == 0) throw ImageError("is a base image, which only an executable can start from");
    bool isCurrent = image.header.library == base.header().fingerprint();
    if (!isCurrent) translateObjects(vm, image.opcodes);
    if (vm.heap.verifies()) auditLayouts(vm);
    prepareToRun(vm, image, base);
    Value changes = isCurrent ? Value::nil() : applyLibraryOf(base, vm);

    vm.scheduler.start(vm.methodFor(Selector::Resume),
                       std::array<Value, 2>{vm.classes[Known::VirtualMachine], changes});
    vm.scheduler.active()->priority = Value::integer(Scheduler::highestPriority); // the saved processes must wait
    vm.interrupts.request(Interrupt::Collect);                                    // for the mourners
} catch (const ImageError& error) {
    throw std::runtime_error(path + ' ' + error.what());
}

PrimitiveGroup imagePrimitives() {
    static constexpr Primitive group[] = {
        primitive<saveImage>("saveImage", Primitive::Effect::Safepoint),
        primitive<awaitedSemaphores>("awaitedSemaphores"),
        primitive<becomeMain>("becomeMain"),
        primitive<librarySources>("librarySources"),
        primitive<commandLine>("commandLine"),
    };
    return group;
}

} // namespace tenure
