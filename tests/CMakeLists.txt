find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# A folder of *_test.cpp files is one executable. It links the layer of its name, or else the whole VM.
file(GLOB unit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM unit_sources REPLACE "/.*" "" OUTPUT_VARIABLE unit_folders)
list(REMOVE_DUPLICATES unit_folders)
foreach(folder ${unit_folders})
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}_test ${sources})
    set(layer image)
    if(folder MATCHES "^(compiler|memory)$")
        set(layer ${folder})
    endif()
    target_link_libraries(${folder}_test PRIVATE ${layer} GTest::gmock_main)
    # Optimizing GoogleTest's macros takes far longer than it saves.
    target_compile_options(${folder}_test PRIVATE -O0)
    if(TENURE_SANITIZE STREQUAL "thread")
        add_test(NAME units/${folder} COMMAND ${folder}_test --gtest_filter=*Threads*)
    else()
        add_test(NAME units/${folder} COMMAND ${folder}_test)
    endif()
endforeach()

if(NOT TARGET tenure OR TENURE_SANITIZE STREQUAL "thread")
    return()
endif()

if(TENURE_SANITIZE STREQUAL "address")
    set(stress_flags --gc-stress --verify-heap)
    set(runner_flags --stress)
endif()

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} scripts/*.st)
foreach(script ${scripts})
    add_test(NAME ${script} COMMAND Python3::Interpreter run_script.py ${runner_flags} $<TARGET_FILE:tenure> ${script}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} library/*)
foreach(suite ${suites})
    add_test(NAME ${suite} COMMAND tenure ${stress_flags} --test ${CMAKE_CURRENT_SOURCE_DIR}/${suite})
endforeach()
