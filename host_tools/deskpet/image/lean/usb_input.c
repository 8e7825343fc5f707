// What hardware/console.py does to read, in a twentieth of the time. Python can only ask for one
// byte at a time, which would be a quarter of the way from an event to its first pixel.

#include "py/mphal.h"
#include "py/runtime.h"
#include "py/stream.h"

static bool is_waiting(void) {
    // The poll also moves bytes from USB's own buffer into the ring.
    return ringbuf_peek(&stdin_ringbuf) >= 0 || mp_hal_stdio_poll(MP_STREAM_POLL_RD) & MP_STREAM_POLL_RD;
}

static mp_obj_t has_input(void) {
    return mp_obj_new_bool(is_waiting());
}
static MP_DEFINE_CONST_FUN_OBJ_0(has_input_obj, has_input);

#define BURST 512 // bytes taken before the pet gets a turn

static mp_obj_t read_line(mp_obj_t line_in, mp_obj_t filled_in) {
    mp_buffer_info_t line;
    mp_get_buffer_raise(line_in, &line, MP_BUFFER_WRITE);
    size_t filled = mp_obj_get_int(filled_in);
    size_t stop = MIN(line.len, filled + BURST);
    while (filled < stop && is_waiting()) {
        uint8_t byte = ringbuf_get(&stdin_ringbuf);
        ((uint8_t *)line.buf)[filled++] = byte;
        if (byte < ' ') {
            break;
        }
    }
    return MP_OBJ_NEW_SMALL_INT(filled);
}
static MP_DEFINE_CONST_FUN_OBJ_2(read_line_obj, read_line);

static const mp_rom_map_elem_t globals_table[] = {
    { MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_usb_input) },
    { MP_ROM_QSTR(MP_QSTR_has_input), MP_ROM_PTR(&has_input_obj) },
    { MP_ROM_QSTR(MP_QSTR_read_line), MP_ROM_PTR(&read_line_obj) },
};
static MP_DEFINE_CONST_DICT(globals, globals_table);

const mp_obj_module_t mp_module_usb_input = {
    .base = { &mp_type_module },
    .globals = (mp_obj_dict_t *)&globals,
};
MP_REGISTER_MODULE(MP_QSTR_usb_input, mp_module_usb_input);
