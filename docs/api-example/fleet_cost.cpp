#include <cutlist/cutlist.h>

#include <iostream>

int main(int argc, char** argv) {
    cutlist::v1::Request request;
    request.paths.assign(argv + 1, argv + argc);
    try {
        const cutlist::v1::Result fleet = cutlist::v1::plan(request);
        for (const cutlist::v1::Node& node : fleet.nodes)
            std::cout << node.instanceType << ' ' << node.capacityType << ' ' << node.zone << '\n';
        for (const auto& [workload, pods] : fleet.unscheduled)
            std::cout << workload << ": " << pods << " pending\n";
        std::cout << '$' << fleet.perMonth << " a month\n";
        return 0;
    } catch (const cutlist::v1::Error& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
