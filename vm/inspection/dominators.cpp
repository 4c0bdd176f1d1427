#include "vm/inspection/dominators.h"

#include <limits>
#include <stdexcept>

namespace tenure {

namespace {

constexpr Node mostNodes = std::numeric_limits<Node>::max();
constexpr std::size_t bufferedEdgesPerObject = 3;

class SemiNca {
public:
    SemiNca(const HeapGraph& graph, DominatorTree& tree)
        : graph_(graph), progress_(graph.scope.progress), objects_(tree.objects), parents_(tree.dominators),
          nodeOf_(graph.size), semi_(graph.size + 1), labels_(graph.size + 1), ancestors_(graph.size + 1),
          counts_(graph.size + 1), pointsBack_(graph.size + 1) {}

    void run() {
        progress_.begin("Ordering objects", graph_.size);
        add(nullptr, 0);
        for (const Root& root : graph_.roots) search(root.object);
        firstLoose_ = size();
        for (const Root& root : graph_.lastResorts) search(root.object);

        for (Node end = size(); end > 1;) end = findSemidominatorsBefore(end);
        findDominators();
    }

private:
    [[nodiscard]] Node size() const { return static_cast<Node>(objects_.size()); }
    Node& nodeOf(Value value) { return nodeOf_[graph_.objects.numberOf(value.asObject())]; }

    // What the last resorts hold takes no share in what the roots do.
    [[nodiscard]] bool counts(Node from, Node to) const { return from < firstLoose_ || to >= firstLoose_; }

    Node add(Object* object, Node parent) {
        objects_.push(object);
        parents_.push(parent);
        semi_.push(parent);
        ancestors_.push(parent);
        progress_.advance();
        return size() - 1;
    }

    // Depth first, with no stack: a node's label is for now the next edge to follow from it.
    void search(Object* root) {
        if (Node known = nodeOf(root)) {
            if (firstLoose_ == mostNodes || known >= firstLoose_) semi_[known] = 0;
            return;
        }
        for (Node node = nodeOf(root) = add(root, 0); node != 0;) node = advance(node);
    }

    // Answers the next node to work on: a new child, or else the parent.
    Node advance(Node node) {
        HeapGraph::Edges edges = graph_.edgesOf(objects_[node]);
        if (edges.size() >= mostNodes) throw std::length_error("too many references");
        for (Node edge = labels_[node]; edge < edges.size(); ++edge) {
            Value value = edges[edge];
            if (!value.isObject()) continue;
            Node& target = nodeOf(value);
            if (target == 0) {
                labels_[node] = edge + 1;
                return target = add(value.asObject(), node);
            }
            if (target >= node) {
                semi_[target] = std::min(semi_[target], node);
            } else if (counts(node, target)) {
                pointsBack_[node] = true;
                if (counts_[target] != mostNodes) ++counts_[target];
            }
        }
        return parents_[node];
    }

    // The least semidominator among a node and its ancestors that come after `limit`. Halves the way for next time.
    Node leastAbove(Node node, Node limit) {
        Node least = mostNodes;
        for (; node > limit; node = ancestors_[node]) {
            if (Node above = ancestors_[node]; above > limit) {
                labels_[node] = std::min(labels_[node], labels_[above]);
                ancestors_[node] = ancestors_[above];
            }
            least = std::min(least, labels_[node]);
        }
        return least;
    }

    // Does a batch, and answers where that begins. Its last node needs no room, so even the most popular one fits.
    Node findSemidominatorsBefore(Node end) {
        const std::size_t room = std::min<std::size_t>(bufferedEdgesPerObject * size(), mostNodes - 1);
        Node last = end - 1, first = last;
        std::size_t used = 0;
        for (; first > 1 && used + counts_[first - 1] <= room; --first)
            used += std::exchange(counts_[first - 1], static_cast<Node>(used));
        Scratch<Node> predecessors(used);

        progress_.begin("Finding dominators", size() - first);
        for (Node node = first + 1; node < size(); ++node) {
            progress_.advance();
            if (!pointsBack_[node]) continue;
            HeapGraph::Edges edges = graph_.edgesOf(objects_[node]);
            for (std::size_t edge = 0; edge < edges.size(); ++edge) {
                Node target = edges[edge].isObject() ? nodeOf(edges[edge]) : 0;
                if (target < first || target > last || target >= node || !counts(node, target)) continue;
                if (target == last)
                    semi_[last] = std::min(semi_[last], leastAbove(node, last));
                else
                    predecessors[counts_[target]++] = node;
            }
        }

        labels_[last] = semi_[last];
        for (Node node = last, next = 0; node-- > first;) {
            for (; next < counts_[node]; ++next)
                semi_[node] = std::min(semi_[node], leastAbove(predecessors[next], node));
            labels_[node] = semi_[node];
        }
        return first;
    }

    // A dominator is the nearest one of the parent's that is not past the semidominator. A plain climb would take
    // quadratic time on a long list, so each node also has a jump, of a skew-binary length.
    void findDominators() {
        Scratch<Node>& jumps = ancestors_;
        Scratch<Node>& depths = labels_;
        jumps[0] = depths[0] = 0;
        for (Node node = 1; node < size(); ++node) {
            Node above = parents_[node];
            while (above > semi_[node]) above = jumps[above] >= semi_[node] ? jumps[above] : parents_[above];
            parents_[node] = above;
            depths[node] = depths[above] + 1;
            Node jump = jumps[above];
            jumps[node] = depths[above] - depths[jump] == depths[jump] - depths[jumps[jump]] ? jumps[jump] : above;
        }
    }

    const HeapGraph& graph_;
    Progress& progress_;
    Scratch<Object*>& objects_;
    Scratch<Node>& parents_; // in the depth-first tree, until they are the dominators
    Scratch<Node> nodeOf_;   // by the graph's number
    Scratch<Node> semi_, labels_, ancestors_;
    Scratch<Node> counts_;         // of predecessors that come later; in a batch, where those end in the buffer
    std::vector<bool> pointsBack_; // only these need reading again
    Node firstLoose_ = mostNodes;
};

} // namespace

DominatorTree::DominatorTree(const HeapGraph& graph) : objects(graph.size + 1), dominators(graph.size + 1) {
    SemiNca(graph, *this).run();
}

} // namespace tenure
