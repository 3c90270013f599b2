#include "app/gui/startup/launch.hpp"

int main(int argc, char** argv) {
    return solverscope::launchGui(argc, argv);
}
