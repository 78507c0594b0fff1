/* Random numbers that lean toward the edges of their type. */
#ifndef VLANE_RANDOM_VALUES_H
#define VLANE_RANDOM_VALUES_H

#include "isa/isa.h"

#include <glib.h>

static inline uint32_t random_below(GRand *dice, uint32_t bound) {
    return (uint32_t)g_rand_int_range(dice, 0, (gint32)bound);
}

uint64_t random_bits(GRand *dice);

/* One element of an array. */
#define RANDOM_PICK(dice, array) ((array)[random_below(dice, G_N_ELEMENTS(array))])

/* A value's bits: plain small numbers, zeros, subnormals, infinities, NaNs, ties and limits. */
uint64_t random_value(GRand *dice, value_type type);

#endif
