// Read before the on-board compiler's sources, so that it makes only bytecode and the linker drops
// the machine code emitters. Native code that mpy-cross has made still loads and runs.

// These come first, so that their structures are laid out as in every other file.
#include "py/asmbase.h"
#include "py/compile.h"
#include "py/emit.h"
#include "py/nativeglue.h"
#include "py/persistentcode.h"
#include "py/runtime.h"

#undef MICROPY_EMIT_NATIVE
#define MICROPY_EMIT_NATIVE (0)
#undef MICROPY_EMIT_INLINE_ASM
#define MICROPY_EMIT_INLINE_ASM (0)
