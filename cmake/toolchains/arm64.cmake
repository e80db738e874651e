# 64-bit ARM Linux, with NEON. Tests run under qemu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# qemu computes some seventy times slower, so the drives of a simulated hour are left out.
set(SULCO_DOCTEST_FLAGS "--test-case-exclude=*an hour*over bumps*" CACHE STRING "")
set(SULCO_TEST_SECONDS 7200 CACHE STRING "")
