// What `blit` in show/paint.py does, in a third of the time. pack/layout.py describes a sprite.

#include "py/runtime.h"

enum { SCREEN_WIDTH = 128, HEADER_SIZE = 4, MASKED = 128, ORIGIN = 96 };

typedef struct {
    uint8_t left, right, first_row, end_row;
} window_t;

static void *bytes_of(mp_obj_t object) {
    mp_buffer_info_t buffer;
    mp_get_buffer_raise(object, &buffer, MP_BUFFER_READ);
    return buffer.buf;
}

static mp_obj_t blit(size_t count, const mp_obj_t *args) {
    uint8_t *screen = bytes_of(args[0]);
    const uint8_t *sprite = bytes_of(args[1]);
    bool mirrored = mp_obj_get_int(args[4]);
    const window_t *window = bytes_of(args[5]);

    int width = sprite[0], height = sprite[1] % MASKED, pivot = sprite[2] - ORIGIN;
    int x = mp_obj_get_int(args[2]) - (mirrored ? width - pivot : pivot);
    int y = mp_obj_get_int(args[3]) - (sprite[3] - ORIGIN);
    int rows = (height + 7) >> 3, top_row = y >> 3, shift = y & 7;
    int to_mask = sprite[1] & MASKED ? width * rows : 0;
    int left = MAX(x, window->left), right = MIN(x + width, window->right);
    int end_row = MIN((y + height + 7) >> 3, window->end_row);
    int stride = mirrored ? -rows : rows;

    for (int row = MAX(top_row, window->first_row); row < end_row; row++) {
        // A byte of the screen takes the top of one of the sprite's, and the foot of the one above.
        int own = row - top_row;
        const uint8_t *from = sprite + HEADER_SIZE + own;
        from += (mirrored ? x + width - 1 - left : left - x) * rows;
        for (int at = row * SCREEN_WIDTH + left; at < row * SCREEN_WIDTH + right; at++) {
            uint32_t bits = own < rows ? (from[to_mask] << 16 | from[0]) << shift : 0;
            if (own) {
                bits |= (from[to_mask - 1] << 16 | from[-1]) >> (8 - shift);
            }
            screen[at] = (screen[at] & ~(bits >> 16)) | bits;
            from += stride;
        }
    }
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(blit_obj, 6, 6, blit);

static const mp_rom_map_elem_t globals_table[] = {
    { MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_sprite_blit) },
    { MP_ROM_QSTR(MP_QSTR_blit), MP_ROM_PTR(&blit_obj) },
};
static MP_DEFINE_CONST_DICT(globals, globals_table);

const mp_obj_module_t mp_module_sprite_blit = {
    .base = { &mp_type_module },
    .globals = (mp_obj_dict_t *)&globals,
};
MP_REGISTER_MODULE(MP_QSTR_sprite_blit, mp_module_sprite_blit);
