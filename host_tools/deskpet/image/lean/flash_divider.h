// Read before rp2_flash.c. MicroPython 1.25 takes every flash chip to run at 133 MHz, and divides
// the system clock to suit, at boot and after each write. The MacroPad's is read with a command
// that is good for 50. So that file is told of a clock that gives the board's own divider.

#include "hardware/clocks.h"
#include "py/mpconfig.h"

#if MICROPY_VERSION < MICROPY_MAKE_VERSION(1, 26, 0)
#define clock_get_hz(clock) (PICO_FLASH_SPI_CLKDIV * 133000000)
#endif
