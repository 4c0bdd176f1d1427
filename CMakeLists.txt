cmake_minimum_required(VERSION 3.22)
project(Tenure VERSION 0.1.0 LANGUAGES CXX ASM)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Objects are raw words seen through several layouts, hence no strict aliasing.
add_compile_options(-Wall -Wextra -Wshadow -Werror -fno-strict-aliasing -ffp-contract=off)
add_compile_definitions(FMT_HEADER_ONLY)
include_directories(${PROJECT_SOURCE_DIR})

# Loading shared libraries would take longer than all the rest of start-up.
foreach(library gmp utf8proc pcre2-32 xxhash readline tinfo boost_program_options)
    find_library(${library}_LIBRARY NAMES lib${library}.a ${library} REQUIRED)
endforeach()

# A layer is the sources of one folder. It links only the layers below it.
function(add_layer name folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    if(sources)
        add_library(${name} STATIC ${sources})
        target_link_libraries(${name} PUBLIC ${ARGN})
    else()
        add_library(${name} INTERFACE)
        target_link_libraries(${name} INTERFACE ${ARGN})
    endif()
endfunction()

add_layer(compiler compiler ${utf8proc_LIBRARY})
add_layer(object vm/object)
add_layer(memory vm/memory object)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(memory PRIVATE -mpopcnt) # the compactor counts mark bits for every pointer
endif()
add_layer(runtime vm/runtime memory compiler ${gmp_LIBRARY} ${xxhash_LIBRARY})
add_layer(primitives vm/primitives runtime ${pcre2-32_LIBRARY})
add_layer(interpreter vm/interpreter runtime)
add_layer(image image interpreter primitives)

include(tools/CMakeLists.txt OPTIONAL)
include(CTest)
if(BUILD_TESTING AND EXISTS ${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt)
    add_subdirectory(tests)
endif()
