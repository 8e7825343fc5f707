# Neither MicroPython nor the SDK defines this board. This one of the SDK's has the same flash chip.
set(PICO_BOARD "waveshare_rp2040_plus_16mb")
set(PICO_PLATFORM "rp2040")
