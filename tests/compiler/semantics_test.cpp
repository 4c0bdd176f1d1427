// Random methods are written twice, as text and as C++ closures that do what the text means.
// The compiled text must behave as those do, whatever was inlined, copied or boxed.
#include "tests/compiler/toy_machine.h"

#include <gtest/gtest.h>
#include <map>
#include <memory>
#include <random>

namespace tenure::compiler::toy {
namespace {

struct Scope {
    World* world;
    std::map<std::string, std::shared_ptr<Value>> variables;
};

struct Code {
    std::string text;
    std::function<Value(const Scope&)> run;
};

struct BlockCode {
    std::string text;
    std::function<Value(Scope, Value)> run;
};

class Author {
public:
    explicit Author(unsigned seed) : random_(seed) {}

    // Without its brackets.
    BlockCode body(int depth, bool hasParameter = false) {
        const std::size_t mark = names_.size();
        const std::string parameter = "p" + std::to_string(mark);
        const std::string temporary = "t" + std::to_string(below(4));
        std::string text = (hasParameter ? ":" + parameter + " | | " : "| ") + temporary + " | ";
        if (hasParameter) names_.push_back(parameter);
        names_.push_back(temporary);
        std::vector<Code> statements;
        for (std::size_t count = mark == 0 ? 6 : below(4); count > 0; --count) {
            statements.push_back(statement(depth - 1));
            text += statements.back().text + ". ";
        }
        names_.resize(mark);
        return {text, [=](Scope scope, Value argument) {
                    if (hasParameter) scope.variables[parameter] = std::make_shared<Value>(argument);
                    scope.variables[temporary] = std::make_shared<Value>(nil);
                    Value last = nil;
                    for (const Code& each : statements) last = each.run(scope);
                    return last;
                }};
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }

    static Code constant(const std::string& text, Value value) {
        return {text, [=](const Scope&) { return value; }};
    }

    static Code send(const Code& receiver, const std::string& selector, const Code& argument = constant("", nil)) {
        return {"(" + receiver.text + " " + selector + " " + argument.text + ")", [=](const Scope& scope) {
                    const Value first = receiver.run(scope);
                    return scope.world->send(selector, first, argument.run(scope));
                }};
    }

    Code statement(int depth) {
        const Code value = expression(depth);
        if (below(40) > 0) return below(3) == 0 ? send(value, "log") : value;
        return {"^" + value.text, [=](const Scope& scope) -> Value { throw HomeReturn{value.run(scope)}; }};
    }

    Code expression(int depth) {
        switch (below(depth > 0 ? 17 : 5)) {
        case 0: return constant("7", 7);
        case 1: return send(constant("self", self), below(2) == 0 ? "runKept" : "log");
        case 2:
        case 3:
        case 4: return variable();
        case 5:
        case 6:
        case 7: return assignment(depth);
        case 8: return send(expression(depth - 1), "*", expression(depth - 1));
        case 9: return send(closure(depth), "value");
        case 10: return send(closure(depth), "keep");
        case 11: return choice(depth);
        case 12: return nilChoice(depth);
        case 13: return whileLoop(depth);
        case 14: return countingLoop(depth);
        case 15: return cascade(depth);
        default: return condition(depth);
        }
    }

    Code variable() {
        const std::string name = names_[below(names_.size())];
        return {name, [=](const Scope& scope) { return *scope.variables.at(name); }};
    }

    Code assignment(int depth) {
        const std::string name = names_[below(names_.size())];
        Code value = expression(depth - 1);
        if (name[0] == 'p') return value;
        return {"(" + name + " := " + value.text + ")",
                [=](const Scope& scope) { return *scope.variables.at(name) = value.run(scope); }};
    }

    Code cascade(int depth) {
        const Code receiver = expression(depth - 1);
        const Code argument = expression(depth - 1);
        return {"(" + receiver.text + " * " + argument.text + "; log small; small)", [=](const Scope& scope) {
                    const Value value = receiver.run(scope);
                    argument.run(scope);
                    return scope.world->send("small", scope.world->send("log", value));
                }};
    }

    Code closure(int depth) {
        const BlockCode block = body(depth);
        return {"[" + block.text + "]",
                [=](const Scope& scope) { return scope.world->closure([=] { return block.run(scope, nil); }); }};
    }

    Code condition(int depth) {
        switch (below(depth > 0 ? 7 : 4)) {
        case 0: return below(2) == 0 ? constant("true", yes) : constant("false", no);
        case 1: return send(expression(depth - 1), "==", constant("nil", nil));
        case 2:
        case 3: return send(expression(depth - 1), "<=", expression(depth - 1));
        default: return shortCircuit(condition(depth - 1), below(2) == 0, condition(depth - 1));
        }
    }

    static Code shortCircuit(const Code& left, bool isAnd, const Code& right) {
        return {"(" + left.text + (isAnd ? " and: [" : " or: [") + right.text + "])", [=](const Scope& scope) {
                    const Value first = left.run(scope);
                    return (first == yes) == isAnd ? right.run(scope) : first;
                }};
    }

    Code choice(int depth) {
        const Code test = condition(depth - 1);
        const BlockCode ifTrue = body(depth);
        const BlockCode ifFalse = body(depth);
        const std::size_t arms = 1 + below(3);
        return {"(" + test.text + (arms != 2 ? " ifTrue: [" + ifTrue.text + "]" : "") +
                    (arms != 1 ? " ifFalse: [" + ifFalse.text + "])" : ")"),
                [=](const Scope& scope) {
                    if (test.run(scope) == yes) return arms != 2 ? ifTrue.run(scope, nil) : nil;
                    return arms != 1 ? ifFalse.run(scope, nil) : nil;
                }};
    }

    Code nilChoice(int depth) {
        const Code subject = expression(depth - 1);
        const BlockCode ifNil = body(depth);
        const BlockCode ifNotNil = body(depth, below(2) == 0);
        const std::size_t arms = 1 + below(3);
        return {"(" + subject.text + (arms != 2 ? " ifNil: [" + ifNil.text + "]" : "") +
                    (arms != 1 ? " ifNotNil: [" + ifNotNil.text + "])" : ")"),
                [=](const Scope& scope) {
                    const Value value = subject.run(scope);
                    if (value == nil) return arms != 2 ? ifNil.run(scope, nil) : nil;
                    return arms != 1 ? ifNotNil.run(scope, value) : value;
                }};
    }

    Code whileLoop(int depth) {
        const Code test = shortCircuit(condition(depth - 1), true, send(constant("self", self), "tick"));
        const BlockCode pass = body(depth);
        return {"([" + test.text + "] whileTrue: [" + pass.text + "])", [=](const Scope& scope) {
                    while (test.run(scope) == yes) pass.run(scope, nil);
                    return nil;
                }};
    }

    Code countingLoop(int depth) {
        const bool repeats = below(3) == 0;
        const Code start = repeats ? constant("", 1) : send(expression(depth - 1), "small");
        const Code limit = below(4) == 0 ? variable() : send(expression(depth - 1), "small");
        const BlockCode pass = body(depth, !repeats);
        return {"(" + (repeats ? limit.text + " timesRepeat: [" : start.text + " to: " + limit.text + " do: [") +
                    pass.text + "])",
                [=](const Scope& scope) {
                    const Value first = start.run(scope);
                    const Value last = limit.run(scope);
                    for (Value counter = first; counter <= last; ++counter) pass.run(scope, counter);
                    return repeats ? last : first;
                }};
    }

    std::mt19937 random_;
    std::vector<std::string> names_;
};

TEST(Semantics, RandomMethodsDoWhatTheirTextMeans) {
    for (unsigned seed = 0; seed < 1500; ++seed) {
        const BlockCode method = Author(seed).body(5);
        SCOPED_TRACE(method.text);
        Arena arena;
        const Function& function = compileExpression(method.text, arena);
        check(function);
        World meant;
        World compiled;
        ASSERT_EQ(compiled.observe([&] { return run(compiled, function, {self}); }), meant.observe([&] {
            return method.run({&meant, {}}, nil);
        }));
    }
}

} // namespace
} // namespace tenure::compiler::toy
