#include "random/values.h"

uint64_t random_bits(GRand *dice) {
    uint64_t high = g_rand_int(dice);
    return high << 32 | g_rand_int(dice);
}

/* A pattern of `width` bits that tends to carry far, tie or cancel. */
static uint64_t random_pattern(GRand *dice, unsigned width) {
    uint64_t ones = UINT64_MAX >> (64 - width), any = random_bits(dice) & ones;
    uint64_t bit = 1ULL << random_below(dice, width), top = 1ULL << (width - 1);
    const uint64_t patterns[] = {0,   0,       1,          ones,       ones - 1, top, top - 1,
                                 bit, bit - 1, ones ^ bit, any & -bit, any,      any};
    return RANDOM_PICK(dice, patterns);
}

static uint64_t random_float(GRand *dice, unsigned fraction_bits, unsigned exponent_bits) {
    uint64_t top = (1U << exponent_bits) - 1, bias = top / 2;
    uint64_t exponent = bias - 2 + random_below(dice, 6);
    uint64_t fraction = random_pattern(dice, fraction_bits);
    if (random_below(dice, 3) == 0) {
        /* Both ends, where products reach them, the integers' limits, and those of f32. */
        const uint64_t edges[] = {0,
                                  0,
                                  0,
                                  1,
                                  2,
                                  top,
                                  top,
                                  top - 1,
                                  bias / 2,
                                  bias + bias / 2,
                                  bias + 30,
                                  bias + 31,
                                  bias + 62,
                                  bias + 63,
                                  bias + fraction_bits,
                                  bias + 23,
                                  bias - 1,
                                  bias - 24,
                                  bias - 127,
                                  bias + 127,
                                  bias - 53,
                                  random_below(dice, (uint32_t)top)};
        exponent = RANDOM_PICK(dice, edges);
    } else if (random_below(dice, 3) == 0) {
        fraction &= 3ULL << (fraction_bits - 2);
    }
    return ((uint64_t)random_below(dice, 2) << exponent_bits | exponent) << fraction_bits |
           fraction;
}

uint64_t random_value(GRand *dice, value_type type) {
    if (type_is_float(type)) {
        return type == TYPE_F64 ? random_float(dice, 52, 11) : random_float(dice, 23, 8);
    }
    switch (random_below(dice, 3)) {
    case 0:
        return (uint64_t)random_below(dice, 80) - 12;
    case 1:
        return (uint64_t)(int64_t)(int32_t)random_pattern(dice, 32);
    default:
        return random_pattern(dice, 8 * type_bytes(type));
    }
}
