/* Parses operands: numbers, names, addresses and lists of them. */
#include "ptx/parser.h"

#include <errno.h>
#include <string.h>

static bool read_digits(const char *text, unsigned base, uint64_t *out) {
    char *end;
    errno = 0;
    *out = g_ascii_strtoull(text, &end, base);
    /* Any other errno comes from waiting while another thread makes GLib's first call. */
    return errno != ERANGE && end != text && (*end == '\0' || g_str_equal(end, "U"));
}

static bool read_number(const char *text, ptx_term *out) {
    int prefix = text[0] == '0' ? g_ascii_tolower(text[1]) : 0;
    if (prefix == 'f' || prefix == 'd') {
        out->kind = prefix == 'f' ? TERM_F32 : TERM_F64;
        return strlen(text) == (prefix == 'f' ? 10 : 18) && read_digits(text + 2, 16, &out->bits);
    }
    if (prefix != 'x' && strpbrk(text, ".eE") != NULL) {
        char *end;
        double real = g_ascii_strtod(text, &end);
        memcpy(&out->bits, &real, sizeof real);
        out->kind = TERM_F64;
        return *end == '\0';
    }
    return prefix == 'b' ? read_digits(text + 2, 2, &out->bits) : read_digits(text, 0, &out->bits);
}

static ptx_term parse_number(parser *p) {
    ptx_term term = {.kind = TERM_INTEGER, .where = p->at->where};
    bool negative = accept(p, "-");
    if (p->at->kind != TOKEN_NUMBER || !read_number(p->at->text, &term)) {
        expected(p, "a number");
        return term;
    }
    p->at++;
    if (negative) {
        uint64_t sign = 1ULL << (term.kind == TERM_F32 ? 31 : 63);
        term.bits = term.kind == TERM_INTEGER ? -term.bits : term.bits ^ sign;
    }
    return term;
}

uint64_t parse_integer(parser *p) {
    ptx_term term = parse_number(p);
    if (term.kind != TERM_INTEGER) {
        stop(p, term.where, "this must be a whole number");
    }
    return term.bits;
}

/* The module takes over the array's elements. */
const void *parser_keep(parser *p, GArray *array) {
    void *elements = g_array_free(array, false);
    g_ptr_array_add(p->module->lists, elements);
    return elements;
}

static ptx_term list_of(parser *p, GArray *items, source_pos where) {
    ptx_term list = {.kind = TERM_LIST, .count = items->len, .where = where};
    list.items = parser_keep(p, items);
    return list;
}

ptx_term parse_list(parser *p, const char *close) {
    source_pos where = p->at->where;
    GArray *items = g_array_new(false, false, sizeof(ptx_term));
    descend(p);
    for (bool more = !sees(p, close); more; more = accept(p, ",")) {
        ptx_term item = parse_term(p);
        if (accept(p, "|")) {
            GArray *pair = g_array_new(false, false, sizeof(ptx_term));
            g_array_append_vals(pair, (ptx_term[]){item, parse_term(p)}, 2);
            item = list_of(p, pair, item.where);
        }
        g_array_append_val(items, item);
    }
    p->nesting--;
    expect(p, close);
    return list_of(p, items, where);
}

uint64_t parse_offset(parser *p) {
    return accept(p, "+") || sees(p, "-") ? parse_integer(p) : 0;
}

ptx_term parse_named(parser *p) {
    ptx_term term = {.kind = TERM_NAME, .where = p->at->where};
    term.negated = accept(p, "!");
    term.name = parse_name(p);
    term.bits = parse_offset(p);
    return term;
}

ptx_term parse_term(parser *p) {
    if (accept(p, "{")) {
        return parse_list(p, "}");
    }
    if (accept(p, "(")) {
        return parse_list(p, ")");
    }
    if (accept(p, "[")) {
        ptx_term inner = parse_list(p, "]"); /* a texture's address has several parts */
        ptx_term address = inner.count == 1 ? inner.items[0] : inner;
        address.bracketed = true;
        return address;
    }
    if (p->at->kind == TOKEN_NUMBER || sees(p, "-")) {
        return parse_number(p);
    }
    if (p->at->kind != TOKEN_WORD && !sees(p, "!")) {
        expected(p, "an operand");
    }
    return parse_named(p);
}
