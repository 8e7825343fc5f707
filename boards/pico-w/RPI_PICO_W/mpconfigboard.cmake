# Built as a plain Pico, which leaves the radio unpowered. The flash chip is the same.
set(PICO_BOARD "pico")
set(PICO_PLATFORM "rp2040")
