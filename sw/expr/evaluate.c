/* Runs compiled formulas. Work is charged before it is done, so too much is refused at once. */
#include "expr/formula.h"

#include <inttypes.h>
#include <math.h>

/* These write the fields that change and no more: copying whole numbers about is what costs. */
static inline void set_real(number *n, double value) {
    n->whole = n->also_whole = false;
    n->real = value;
}

static inline void set_whole(number *n, wide_int value) {
    n->whole = true;
    n->also_whole = false;
    n->integer = value;
}

static inline bool both_small(const number *a, const number *b) {
    return a->whole && b->whole && a->integer == (int64_t)a->integer &&
           b->integer == (int64_t)b->integer;
}

/* Is the result exact? `estimate` is what doubles give. */
static inline bool stays_whole(const number *a, const number *b, double estimate) {
    return a->whole && b->whole && fabs(estimate) < WHOLE_LIMIT;
}

/* Where doubles may have rounded what is whole, repeats the step on whole numbers, and adds their
 * answer to `result`. */
static void repeat_on_wholes(const step *s, const number *arguments, number *result) {
    number wholes[MAX_ARGUMENTS] = {0};
    bool any_real = false;
    bool may_differ = fabs(number_to_double(*result)) >= ROUNDING_LIMIT;
    for (unsigned k = 0; k < step_arguments(s); k++) {
        any_real |= !arguments[k].whole;
        may_differ |= arguments[k].also_whole;
        wholes[k].whole = number_as_whole(arguments[k], &wholes[k].integer);
        if (!wholes[k].whole) {
            return;
        }
    }
    if (any_real && may_differ && step_apply(s, wholes) == NULL && wholes->whole) {
        result->integer = wholes->integer;
        result->also_whole = !result->whole;
    }
}

/* Ends an add, a subtract or a multiply that gives a double. */
static inline void set_estimate(step_kind kind, number *a, const number *b, double estimate) {
    if (G_UNLIKELY(a->also_whole || b->also_whole || fabs(estimate) >= ROUNDING_LIMIT)) {
        number arguments[MAX_ARGUMENTS] = {*a, *b};
        set_real(a, estimate);
        repeat_on_wholes(&(step){.kind = kind}, arguments, a);
    } else {
        set_real(a, estimate);
    }
}

static inline void add(number *a, const number *b, int sign) {
    if (both_small(a, b)) {
        a->integer += sign * b->integer;
        return;
    }
    double estimate = number_to_double(*a) + sign * number_to_double(*b);
    if (stays_whole(a, b, estimate)) {
        a->integer += sign * b->integer;
    } else {
        set_estimate(sign > 0 ? STEP_ADD : STEP_SUBTRACT, a, b, estimate);
    }
}

static inline void multiply(number *a, const number *b) {
    int64_t product;
    if (both_small(a, b) &&
        !__builtin_mul_overflow((int64_t)a->integer, (int64_t)b->integer, &product)) {
        a->integer = product;
        return;
    }
    double estimate = number_to_double(*a) * number_to_double(*b);
    if (stays_whole(a, b, estimate)) {
        a->integer *= b->integer;
    } else {
        set_estimate(STEP_MULTIPLY, a, b, estimate);
    }
}

static const char *call(const step *s, number *arguments) {
    bool any_real = false;
    for (unsigned k = 0; k < s->function->arguments; k++) {
        any_real |= !arguments[k].whole;
    }
    if (!any_real) {
        return s->function->body(arguments);
    }
    number given[MAX_ARGUMENTS] = {0};
    for (unsigned k = 0; k < s->function->arguments; k++) {
        given[k] = arguments[k];
    }
    const char *problem = s->function->body(arguments);
    if (problem == NULL) {
        repeat_on_wholes(s, given, arguments);
    }
    return problem;
}

const char *step_apply(const step *s, number *arguments) {
    switch (s->kind) {
    case STEP_ADD:
    case STEP_SUBTRACT:
        add(arguments, arguments + 1, s->kind == STEP_ADD ? 1 : -1);
        return NULL;
    case STEP_MULTIPLY:
        multiply(arguments, arguments + 1);
        return NULL;
    case STEP_COMPARE:
        set_whole(arguments, (number_relation(arguments, arguments + 1) & s->index) != 0);
        return NULL;
    default:
        if (s->function->real == NULL) {
            return call(s, arguments);
        }
        set_real(arguments, s->function->real(number_to_double(*arguments)));
        return NULL;
    }
}

/* SplitMix64, so that every host and library version gives the same numbers. */
static double next_random(expr_names *names) {
    uint64_t z = names->random_state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (double)((z ^ z >> 31) >> 11) * 0x1p-53;
}

static bool charge(expr_names *names, double steps, const formula *f, size_t offset,
                   GError **error) {
    names->steps_taken += steps;
    return names->steps_taken <= MAX_FORMULA_STEPS ||
           input_error(error, formula_position(f, offset),
                       "this formula is too much work: the limit is %.0f steps for a whole "
                       "program; use smaller sizes, or a closed form",
                       (double)MAX_FORMULA_STEPS);
}

/* The slow path of an index: one that is a double, or wrong. */
static bool settle_index(const formula *f, const step *s, number *index, GError **error) {
    wide_int value;
    if (!number_as_whole(*index, &value)) {
        return input_error(error, formula_position(f, s->offset),
                           "the index of %s is %s, not a whole number; use div() or floor()",
                           s->array->name, number_format(*index).text);
    }
    if (value < 0 || value >= s->array->count) {
        return input_error(error, formula_position(f, s->offset),
                           "%s[%s] is outside %s, which has %" PRIu64 " elements counted from 0",
                           s->array->name, number_format(*index).text, s->array->name,
                           s->array->count);
    }
    set_whole(index, value);
    return true;
}

/* Turns the count at `slots` into a total, a count and a variable. */
static bool begin_sum(expr_names *names, const formula *f, const step *s, number *slots,
                      GError **error) {
    wide_int count;
    if (!number_as_whole(slots[0], &count) || count < 0) {
        return input_error(error, formula_position(f, s->offset),
                           "this sum has %s terms; give a whole number, 0 or more",
                           number_format(slots[0]).text);
    }
    double terms = number_to_double(slots[0]);
    set_whole(&slots[0], 0);
    set_whole(&slots[1], count);
    set_whole(&slots[2], 0);
    return charge(names, terms * s->term_cost, f, s->offset, error);
}

/* Pushes the formula's value at `top`. */
static bool run(expr_names *names, const formula *f, number *stack, number *top, GError **error) {
    const step *steps = &g_array_index(f->steps, step, 0);
    for (const step *next = steps;;) {
        const step *s = next++;
        switch (s->kind) {
        case STEP_END:
            return true;
        case STEP_CONSTANT:
            *top++ = s->constant;
            break;
        case STEP_VARIABLE:
            set_whole(top++, (int64_t)stack[s->index].integer);
            break;
        case STEP_ELEMENT:
            if ((!top[-1].whole || top[-1].integer < 0 || top[-1].integer >= s->array->count) &&
                !settle_index(f, s, top - 1, error)) {
                return false;
            }
            top[-1] = names_element(names, s->array, (uint64_t)top[-1].integer);
            break;
        case STEP_RANDOM:
            set_real(top++, next_random(names));
            break;
        case STEP_JUMP:
            next = steps + s->index;
            break;
        case STEP_JUMP_UNLESS:
            top--;
            next = (top->whole ? top->integer == 0 : top->real == 0) ? steps + s->index : next;
            break;
        case STEP_SUM_BEGIN:
            if (!begin_sum(names, f, s, top - 1, error)) {
                return false;
            }
            next = top->integer == 0 ? steps + s->index : next;
            top += top->integer == 0 ? 0 : 2;
            break;
        case STEP_SUM_NEXT:
            top--;
            add(top - 3, top, 1);
            if (++top[-1].integer < top[-2].integer) {
                next = steps + s->index;
            } else {
                top -= 2;
            }
            break;
        case STEP_ADD:
            top--;
            add(top - 1, top, 1);
            break;
        case STEP_MULTIPLY:
            top--;
            multiply(top - 1, top);
            break;
        default: {
            top -= step_arguments(s);
            const char *problem = step_apply(s, top++);
            if (problem != NULL) {
                return input_error(error, formula_position(f, s->offset), "%s", problem);
            }
        }
        }
    }
}

static void formula_clear(formula *f) {
    g_clear_pointer(&f->steps, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(formula, formula_clear)

bool expr_evaluate(expr_names *names, const char *text, source_pos where, data_reading reading,
                   number *out, GError **error) {
    if (!g_ascii_isalpha(text[*text == '-' || *text == '+']) && number_parse(text, out)) {
        return true;
    }
    g_auto(formula) f = {.text = text, .where = where};
    if (!formula_compile(&f, names, reading, false, error) ||
        !charge(names, f.cost, &f, 0, error)) {
        return false;
    }
    g_autofree number *stack = g_new0(number, f.stack_size);
    bool evaluated = run(names, &f, stack, stack, error);
    *out = stack[0];
    return evaluated;
}

bool expr_evaluate_bits(expr_names *names, const char *text, source_pos where, value_type type,
                        uint64_t *bits, GError **error) {
    number value;
    data_reading reading = type_is_float(type) ? DATA_AS_VALUE : DATA_AS_ADDRESS;
    return expr_evaluate(names, text, where, reading, &value, error) &&
           number_to_bits(value, type, where, bits, error);
}

bool expr_evaluate_each(expr_names *names, const char *text, source_pos where, value_type type,
                        uint64_t count, uint64_t *bits, GError **error) {
    g_auto(formula) f = {.text = text, .where = where};
    if (!formula_compile(&f, names, DATA_AS_VALUE, true, error) ||
        !charge(names, (double)count * f.cost, &f, 0, error)) {
        return false;
    }
    g_autofree number *stack = g_new0(number, f.stack_size);
    for (uint64_t i = 0; i < count; i++) {
        g_autoptr(GError) problem = NULL;
        set_whole(stack, i);
        if (!run(names, &f, stack, stack + 1, &problem) ||
            !number_to_bits(stack[1], type, where, &bits[i], &problem)) {
            return input_error(error, (source_pos){0}, "%s (at i = %" PRIu64 ")", problem->message,
                               i);
        }
    }
    return true;
}
