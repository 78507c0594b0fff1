/* Counting and finding bits, and bit fields. */
#include "ptx/lower.h"

static const value_type WORD = TYPE_U64;

/* Sums neighbouring fields of 1, 2 and 4 bits; a multiplication then sums the bytes. */
static value count_ones(lowering *l, value v) {
    const value_type t = TYPE_U64;
    const uint64_t bytes = UINT64_MAX / 255;
    v = op2(l, OP_SUB, t, v, opk(l, OP_AND, t, opk(l, OP_SRL, t, v, 1), 0x55 * bytes));
    value even = opk(l, OP_AND, t, v, 0x33 * bytes);
    v = op2(l, OP_ADD, t, even, opk(l, OP_AND, t, opk(l, OP_SRL, t, v, 2), 0x33 * bytes));
    v = opk(l, OP_AND, t, op2(l, OP_ADD, t, v, opk(l, OP_SRL, t, v, 4)), 0x0F * bytes);
    return opk(l, OP_SRL, t, opk(l, OP_MUL, t, v, bytes), 56);
}

static void lower_popc(lowering *l) {
    gives_word(l);
    put_result(l, count_ones(l, unsigned_source(l, 1)));
}

/* The bits that `v` needs, from its exponent as a double. */
static value bit_length(lowering *l, value v) {
    value exponent = opk(l, OP_SRL, WORD, convert(l, TYPE_F64, WORD, ROUND_ZERO, v), 52);
    return opk(l, OP_MAX, TYPE_I64, opk(l, OP_SUB, TYPE_I64, exponent, 1022), 0);
}

static void lower_clz(lowering *l) {
    gives_word(l);
    value length = bit_length(l, unsigned_source(l, 1));
    put_result(l, op2(l, OP_SUB, TYPE_I32, constant(l->type.bits), length));
}

static void lower_bfind(lowering *l) {
    gives_word(l);
    value a = extend(l, raw_source(l, 1), l->type);
    if (l->type.kind == 's') {
        a = op2(l, OP_XOR, WORD, a, opk(l, OP_SRA, TYPE_I64, a, 63));
    }
    value length = bit_length(l, a);
    if (take(l, "shiftamt")) {
        condition none = compare(l, WORD, length, RELATION_EQUAL, constant(0));
        value count = op2(l, OP_SUB, TYPE_I32, constant(l->type.bits), length);
        put_result(l, choose(l, none, constant(UINT64_MAX), count));
    } else {
        put_result(l, opk(l, OP_SUB, TYPE_I32, length, 1));
    }
}

static void lower_brev(lowering *l) {
    value v = raw_source(l, 1);
    for (unsigned width = 1; width < l->type.bits; width *= 2) {
        uint64_t lows = UINT64_MAX / ((1ULL << width) + 1);
        value up = opk(l, OP_SLL, WORD, opk(l, OP_AND, WORD, v, lows), width);
        v = op2(l, OP_OR, WORD, up, opk(l, OP_AND, WORD, opk(l, OP_SRL, WORD, v, width), lows));
    }
    put_result(l, v);
}

static value byte_source(lowering *l, unsigned index) {
    return opk(l, OP_AND, WORD, word_source(l, index), 255);
}

static value low_ones(lowering *l, value count) {
    return opk(l, OP_SUB, WORD, shift(l, OP_SLL, WORD, constant(1), count), 1);
}

/* The low `length` bits of `v`, extended as the instruction's type says. */
static value low_field(lowering *l, value v, value length) {
    if (l->type.kind != 's') {
        return op2(l, OP_AND, WORD, v, low_ones(l, length));
    }
    value spare = op2(l, OP_SUB, WORD, constant(64), opk(l, OP_MIN, WORD, length, 64));
    return shift(l, OP_SRA, TYPE_I64, shift(l, OP_SLL, WORD, v, spare), spare);
}

static void lower_bfe(lowering *l) {
    value a = extend(l, raw_source(l, 1), l->type), position = byte_source(l, 2);
    value length = byte_source(l, 3);
    value moved = shift(l, l->type.kind == 's' ? OP_SRA : OP_SRL, WORD, a, position);
    put_result(l, low_field(l, moved, length));
}

static void lower_bfi(lowering *l) {
    value position = byte_source(l, 3), b = raw_source(l, 2);
    value field = shift(l, OP_SLL, WORD, low_ones(l, byte_source(l, 4)), position);
    value changes = op2(l, OP_XOR, WORD, op2(l, OP_SLL, WORD, raw_source(l, 1), position), b);
    put_result(l, op2(l, OP_XOR, WORD, b, op2(l, OP_AND, WORD, changes, field)));
}

static void lower_szext(lowering *l) {
    value length = limited_count(l, 2, take_wrap(l));
    put_result(l, low_field(l, raw_source(l, 1), length));
}

static void lower_bmsk(lowering *l) {
    bool wrap = take_wrap(l);
    value position = limited_count(l, 1, wrap);
    put_result(l, op2(l, OP_SLL, WORD, low_ones(l, limited_count(l, 2, wrap)), position));
}

/* Walks from the base, a bit a round, until it has met as many ones as the offset says. */
static void lower_fns(lowering *l) {
    const value_type t = TYPE_I32;
    uint32_t after = skip_unless_guard(l), again = new_label(l);
    value bits = raw_source(l, 1), base = raw_source(l, 2), offset = raw_source(l, 3);
    value at_base = op2(l, OP_AND, t, bits, op2(l, OP_SLL, t, constant(1), base));
    bits = choose(l, compare(l, t, offset, RELATION_EQUAL, constant(0)), at_base, bits);
    value step = opk(l, OP_OR, t, opk(l, OP_SRA, t, offset, 31), 1);
    value wanted = opk(l, OP_MAX, TYPE_U32, op1(l, OP_ABS, t, offset), 1);
    value position = op2(l, OP_SUB, t, base, step);
    place_label(l, again);
    assign(l, position, op2(l, OP_ADD, t, position, step));
    value bit = opk(l, OP_AND, t, op2(l, OP_SRL, t, bits, position), 1);
    assign(l, wanted, op2(l, OP_SUB, t, wanted, bit));
    condition inside = compare(l, TYPE_U32, position, RELATION_LESS, constant(32));
    condition short_of = compare(l, TYPE_U32, wanted, RELATION_GREATER, constant(0));
    branch(l, combine(l, TRUTH_A & TRUTH_B, inside, short_of), again);
    put_result(l, choose(l, inside, position, constant(UINT64_MAX)));
    place_label(l, after);
}

const lowering_rule field_rules[] = {
    {"popc", lower_popc, "b+", 2, 2, 0},    {"clz", lower_clz, "b+", 2, 2, 0},
    {"bfind", lower_bfind, "su+", 2, 2, 0}, {"brev", lower_brev, "b+", 2, 2, 0},
    {"bfe", lower_bfe, "su+", 4, 4, 0},     {"bfi", lower_bfi, "b+", 5, 5, 0},
    {"szext", lower_szext, "su=", 3, 3, 0}, {"bmsk", lower_bmsk, "b=", 3, 3, 0},
    {"fns", lower_fns, "b=", 4, 4, 0},      {0},
};
