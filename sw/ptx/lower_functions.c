/* The special functions. The lanes have no unit for them, so each is a short series in f64, which
 * leaves little more error than the final rounding to f32. */
#include "ptx/lower.h"

#include <math.h>

static const value_type WIDE = TYPE_F64;

/* Adding this leaves a small number's nearest integer in the low bits of the sum. */
static const double ROUNDER = 0x1.8p52;

static value with(lowering *l, operation op, value a, double b) {
    return op2(l, op, WIDE, a, real(WIDE, b));
}

static value polynomial(lowering *l, value x, const double *coefficients, unsigned count) {
    value sum = real(WIDE, coefficients[count - 1]);
    for (unsigned i = count - 1; i-- > 0;) {
        sum = multiply_add(l, WIDE, sum, x, real(WIDE, coefficients[i]));
    }
    return sum;
}

/* x less its nearest integer, which is left in the low bits of `whole`. */
static value fraction(lowering *l, value x, value *whole) {
    *whole = with(l, OP_ADD, x, ROUNDER);
    return op2(l, OP_SUB, WIDE, x, with(l, OP_SUB, *whole, ROUNDER));
}

static condition is_below(lowering *l, value x, double limit) {
    return compare(l, WIDE, op1(l, OP_ABS, WIDE, x), RELATION_LESS, real(WIDE, limit));
}

static value power_of_two(lowering *l, value x) {
    double series[8] = {1};
    for (unsigned i = 1; i < G_N_ELEMENTS(series); i++) {
        series[i] = series[i - 1] * M_LN2 / i;
    }
    value whole, limited = with(l, OP_MIN, with(l, OP_MAX, x, -200), 200);
    value power = polynomial(l, fraction(l, limited, &whole), series, G_N_ELEMENTS(series));
    power = op2(l, OP_ADD, TYPE_I64, power, opk(l, OP_SLL, TYPE_I64, whole, 52));
    return choose(l, compare(l, WIDE, x, RELATION_UNORDERED, x), x, power);
}

/* x = m 2^e with m near 1, and log m = 2 atanh((m - 1) / (m + 1)). */
static value logarithm(lowering *l, value x) {
    double series[5];
    for (unsigned i = 0; i < G_N_ELEMENTS(series); i++) {
        series[i] = 2 * M_LOG2E / (2 * i + 1);
    }
    value e = opk(l, OP_SRA, TYPE_I64, op2(l, OP_SUB, TYPE_I64, x, real(WIDE, M_SQRT1_2)), 52);
    value m = op2(l, OP_SUB, TYPE_I64, x, opk(l, OP_SLL, TYPE_I64, e, 52));
    value below = with(l, OP_SUB, m, 1);
    value s = op2(l, OP_DIV, WIDE, below, with(l, OP_ADD, m, 1));
    value sum = polynomial(l, op2(l, OP_MUL, WIDE, s, s), series, G_N_ELEMENTS(series));
    sum = multiply_add(l, WIDE, sum, s, convert(l, WIDE, TYPE_I64, ROUND_NEAREST, e));
    sum = choose(l, is_below(l, x, INFINITY), sum, x);
    sum = choose(l, compare(l, WIDE, x, RELATION_LESS, constant(0)), real(WIDE, NAN), sum);
    return choose(l, compare(l, WIDE, x, RELATION_EQUAL, constant(0)), real(WIDE, -INFINITY), sum);
}

/* sin(pi t). Each whole half turn flips the sign. */
static value sine_of_half_turns(lowering *l, value t) {
    double series[7] = {M_PI};
    for (unsigned i = 1; i < G_N_ELEMENTS(series); i++) {
        series[i] = -series[i - 1] * M_PI * M_PI / (2 * i * (2 * i + 1));
    }
    condition has_fraction = is_below(l, t, 0x1p51);
    value whole, r = fraction(l, choose(l, has_fraction, t, with(l, OP_MUL, t, 0)), &whole);
    value sum = polynomial(l, op2(l, OP_MUL, WIDE, r, r), series, G_N_ELEMENTS(series));
    sum = op2(l, OP_MUL, WIDE, sum, r);
    return op2(l, OP_XOR, TYPE_I64, sum, opk(l, OP_SLL, TYPE_I64, whole, 63));
}

static value sine(lowering *l, value x) {
    return sine_of_half_turns(l, with(l, OP_MUL, x, M_1_PI));
}

static value cosine(lowering *l, value x) {
    return sine_of_half_turns(l, multiply_add(l, WIDE, x, real(WIDE, M_1_PI), real(WIDE, 0.5)));
}

static value hyperbolic_tangent(lowering *l, value x) {
    value growth = power_of_two(l, with(l, OP_MUL, x, 2 * M_LOG2E));
    value below = with(l, OP_SUB, growth, 1);
    value ratio = op2(l, OP_DIV, WIDE, below, with(l, OP_ADD, growth, 1));
    return choose(l, is_below(l, x, 0x1p-13), x, ratio);
}

enum { EX2, LG2, SIN, COS, TANH };

static void lower_series(lowering *l) {
    static value (*const functions[])(lowering *, value) = {power_of_two, logarithm, sine, cosine,
                                                            hyperbolic_tangent};
    take(l, "approx");
    bool ftz = l->variant != TANH && take(l, "ftz");
    value x = float_source(l, 1, ftz && (l->variant == LG2 || l->variant == SIN));
    x = functions[l->variant](l, convert(l, WIDE, TYPE_F32, ROUND_NEAREST, x));
    x = convert(l, TYPE_F32, WIDE, ROUND_NEAREST, x);
    put_result(l, flush(l, TYPE_F32, x, ftz && l->variant == EX2));
}

static value reciprocal(lowering *l, rounding round, value a, bool ftz) {
    value_type type = machine_type(l->type);
    bool of_root = l->variant == OP_SQRT;
    ir_instruction in = {.op = OP_DIV, .type = type, .round = round, .source = {real(type, 1)}};
    a = flush(l, type, a, ftz);
    in.source[1] = of_root ? op1(l, OP_SQRT, type, a) : a;
    return flush(l, type, emit_value(l, in), ftz && !of_root);
}

/* With .approx.ftz.f64, only the upper words of the operand and the result count. */
static value gross_reciprocal(lowering *l, value a) {
    const uint64_t upper = UINT64_MAX << 32;
    value result = reciprocal(l, ROUND_NEAREST, opk(l, OP_AND, TYPE_U64, a, upper), true);
    condition is_nan = compare(l, WIDE, result, RELATION_UNORDERED, result);
    return opk(l, OP_AND, TYPE_U64, choose(l, is_nan, constant(INT64_MAX), result), upper);
}

static void lower_reciprocal(lowering *l) {
    bool approximate = take(l, "approx");
    rounding round = approximate || l->variant == OP_SQRT ? ROUND_NEAREST : take_rounding(l);
    value a = raw_source(l, 1);
    if (approximate && l->type.bits == 64 && take(l, "ftz")) {
        put_result(l, gross_reciprocal(l, a));
    } else {
        put_result(l, reciprocal(l, round, a, take_ftz(l)));
    }
}

const lowering_rule function_rules[] = {
    {"rcp", lower_reciprocal, "f", 2, 2, OP_DIV}, {"rsqrt", lower_reciprocal, "f", 2, 2, OP_SQRT},
    {"ex2", lower_series, "f=", 2, 2, EX2},       {"lg2", lower_series, "f=", 2, 2, LG2},
    {"sin", lower_series, "f=", 2, 2, SIN},       {"cos", lower_series, "f=", 2, 2, COS},
    {"tanh", lower_series, "f=", 2, 2, TANH},     {0},
};
