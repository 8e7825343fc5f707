// A quicker way to find a name in a module, class or instance, where a fifth of a frame's work goes.
// MicroPython divides at each probe of a hash table, which a Cortex-M0+ does slowly. These tables
// are small, so a scan is quicker. The linker sends calls of `mp_map_lookup` here.

#include "py/obj.h"

#define HINTS 512

mp_map_elem_t *__real_mp_map_lookup(mp_map_t *map, mp_obj_t key, mp_map_lookup_kind_t kind);

// Where a name was last found in a map. Only a guess, which is checked before it is used.
static uint8_t hints[HINTS];

mp_map_elem_t *__wrap_mp_map_lookup(mp_map_t *map, mp_obj_t key, mp_map_lookup_kind_t kind) {
    size_t size = map->is_ordered ? map->used : map->alloc;
    // Interned names are equal only if they are the same word.
    bool only_names = map->all_keys_are_qstrs && mp_obj_is_qstr(key);
    if (!only_names || size > UINT8_MAX || kind == MP_MAP_LOOKUP_REMOVE_IF_FOUND) {
        return __real_mp_map_lookup(map, key, kind);
    }
    mp_map_elem_t *table = map->table;
    uint8_t *hint = &hints[(MP_OBJ_QSTR_VALUE(key) + ((uintptr_t)map >> 4)) % HINTS];
    if (*hint < size && table[*hint].key == key) {
        return &table[*hint];
    }
    #pragma GCC unroll 4
    for (mp_map_elem_t *slot = table + size; slot != table;) {
        if ((--slot)->key == key) {
            *hint = slot - table;
            return slot;
        }
    }
    return kind == MP_MAP_LOOKUP ? NULL : __real_mp_map_lookup(map, key, kind);
}
