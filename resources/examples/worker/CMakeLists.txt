cmake_minimum_required(VERSION 3.25)
project(MyWorker LANGUAGES CXX)

find_package(SolverScope 0.1 REQUIRED COMPONENTS worker)
add_executable(sor_worker sor_worker.cpp)
target_link_libraries(sor_worker PRIVATE SolverScope::worker)
