#define MICROPY_HW_BOARD_NAME "Raspberry Pi Pico W"
// As on stock MicroPython, which would format a filesystem of another size.
#define MICROPY_HW_FLASH_STORAGE_BYTES (848 * 1024)
