/* Tokens to a module, by recursive descent. After the first error every token reads as the end of
 * the text, which unwinds all loops. */
#include "ptx/lexer.h"
#include "ptx/module.h"

#include <errno.h>
#include <string.h>

enum { MAX_NESTING = 64 };
static const uint64_t MAX_ELEMENTS = 1ULL << 30;

typedef struct {
    const ptx_token *at, *end;
    ptx_module *module;
    unsigned nesting;
    GError *error;
} parser;

static void stop(parser *p, source_pos where, const char *format, ...) G_GNUC_PRINTF(3, 4);
static void stop(parser *p, source_pos where, const char *format, ...) {
    if (p->error == NULL) {
        va_list arguments;
        va_start(arguments, format);
        input_verror(&p->error, where, format, arguments);
        va_end(arguments);
    }
    p->at = p->end;
}

static void expected(parser *p, const char *what) {
    if (p->at == p->end) {
        stop(p, p->at->where, "expected %s, but the PTX ends here", what);
    } else {
        stop(p, p->at->where, "expected %s, not `%.40s`", what, p->at->text);
    }
}

static bool sees(const parser *p, const char *text) {
    return g_str_equal(p->at->text, text);
}

static bool accept(parser *p, const char *text) {
    bool seen = sees(p, text);
    p->at += seen;
    return seen;
}

static void expect(parser *p, const char *text) {
    if (!accept(p, text)) {
        g_autofree char *quoted = g_strdup_printf("`%s`", text);
        expected(p, quoted);
    }
}

static const char *parse_name(parser *p) {
    if (p->at->kind != TOKEN_WORD) {
        expected(p, "a name");
        return "";
    }
    return p->at++->text;
}

static void descend(parser *p) {
    if (++p->nesting > MAX_NESTING) {
        stop(p, p->at->where, "brackets nest more than %d deep", MAX_NESTING);
    }
}

/* Terms. */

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

static uint64_t parse_integer(parser *p) {
    ptx_term term = parse_number(p);
    if (term.kind != TERM_INTEGER) {
        stop(p, term.where, "this must be a whole number");
    }
    return term.bits;
}

/* The module takes over the array's elements. */
static const void *keep(parser *p, GArray *array) {
    void *elements = g_array_free(array, false);
    g_ptr_array_add(p->module->lists, elements);
    return elements;
}

static ptx_term list_of(parser *p, GArray *items, source_pos where) {
    ptx_term list = {.kind = TERM_LIST, .count = items->len, .where = where};
    list.items = keep(p, items);
    return list;
}

static ptx_term parse_term(parser *p);

static ptx_term parse_list(parser *p, const char *close) {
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

static uint64_t parse_offset(parser *p) {
    return accept(p, "+") || sees(p, "-") ? parse_integer(p) : 0;
}

static ptx_term parse_named(parser *p) {
    ptx_term term = {.kind = TERM_NAME, .where = p->at->where};
    term.negated = accept(p, "!");
    term.name = parse_name(p);
    term.bits = parse_offset(p);
    return term;
}

static ptx_term parse_term(parser *p) {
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

/* Declarations. */

static ptx_symbol *declare(parser *p, ptx_scope *scope, const ptx_symbol *symbol) {
    const ptx_symbol *old;
    ptx_symbol *added = ptx_declare(scope, symbol, &old);
    if (old != NULL && !old->is_extern && (old->space != SPACE_FUNCTION || old->body != NULL)) {
        stop(p, symbol->where, "`%s` is already declared, on line %u", symbol->name,
             old->where.line);
    }
    return added;
}

static bool sees_space(const parser *p) {
    ptx_space space;
    return p->at->kind == TOKEN_DIRECTIVE && ptx_space_named(p->at->text + 1, &space);
}

static ptx_symbol parse_attributes(parser *p) {
    ptx_symbol symbol = {.count = 1};
    if (!sees_space(p)) {
        expected(p, "a state space such as .param");
        return symbol;
    }
    ptx_space_named(p->at++->text + 1, &symbol.space);
    bool pointee = false; /* what follows .ptr describes the memory pointed to */
    while (p->at->kind == TOKEN_DIRECTIVE) {
        if (accept(p, ".align")) {
            uint64_t align = parse_integer(p);
            if (align == 0 || align > PAGE_BYTES || (align & (align - 1)) != 0) {
                stop(p, p->at->where, "an alignment must be a power of two up to %d", PAGE_BYTES);
            }
            symbol.align = pointee ? symbol.align : align;
        } else if (accept(p, ".attribute")) {
            expect(p, "(");
            expect(p, ".managed");
            expect(p, ")");
        } else if (sees(p, ".ptr") || (pointee && sees_space(p))) {
            pointee = true;
            p->at++;
        } else if (ptx_type_named(p->at->text + 1, &symbol.type)) {
            p->at++;
        } else {
            stop(p, p->at->where, "`%s` is not supported in a declaration", p->at->text);
        }
    }
    if (symbol.type.bits == 0) {
        expected(p, "a type such as .b32");
    } else if (symbol.type.kind == 'p' && symbol.space != SPACE_REG) {
        stop(p, p->at->where, "only a register can be a .pred");
    }
    symbol.align = MAX(symbol.align, symbol.type.bits / 8U);
    return symbol;
}

/* The variables that may be named here have the same address in the generic space. */
static ptx_term parse_initial_value(parser *p) {
    ptx_term term = parse_term(p);
    if (g_strcmp0(term.name, "generic") == 0 && accept(p, "(")) {
        term.name = parse_name(p);
        expect(p, ")");
        term.bits = parse_offset(p);
    }
    return term;
}

static void parse_initial(parser *p, uint64_t index, GArray *values) {
    ptx_initial initial = {.index = index, .value = parse_initial_value(p)};
    if (initial.value.kind == TERM_INTEGER && accept(p, "(")) {
        while (initial.shift < 64 && initial.value.bits != 0xFFULL << initial.shift) {
            initial.shift += 8;
        }
        if (initial.shift == 64) {
            stop(p, initial.value.where, "a mask must pick one byte, as 0xFF00 does");
        }
        initial.value = parse_initial_value(p);
        expect(p, ")");
    }
    g_array_append_val(values, initial);
}

/* The values in braces for the elements from `first`. As in C, a row may be short or lack braces of
 * its own. `lengths` are the inner dimensions. Returns how many elements the rows cover. */
static uint64_t parse_rows(parser *p, const uint64_t *lengths, unsigned rank, uint64_t first,
                           GArray *values) {
    uint64_t row = 1, covered = 0;
    for (unsigned i = 0; i < rank; i++) {
        row *= lengths[i];
    }
    for (bool more = !sees(p, "}"); more; more = accept(p, ",")) {
        source_pos where = p->at->where;
        if (rank > 0 && accept(p, "{")) {
            if (parse_rows(p, lengths + 1, rank - 1, first + covered, values) > row) {
                stop(p, where, "this row has more values than elements");
            }
            covered += row;
        } else {
            parse_initial(p, first + covered++, values);
        }
    }
    expect(p, "}");
    return align_up(covered, MAX(row, 1));
}

/* `lengths` has one entry for each dimension, and its first may be 0, for "as many as are given".
 */
static void parse_initializer(parser *p, ptx_symbol *symbol, const uint64_t *lengths,
                              unsigned rank) {
    if (symbol->space != SPACE_GLOBAL && symbol->space != SPACE_CONST) {
        stop(p, symbol->where, "only .global and .const variables can have initial values");
    }
    GArray *values = g_array_new(false, false, sizeof(ptx_initial));
    uint64_t covered = 1;
    if (rank > 0 && accept(p, "{")) {
        covered = parse_rows(p, lengths + 1, rank - 1, 0, values);
    } else {
        parse_initial(p, 0, values);
    }
    symbol->initial_count = values->len;
    symbol->initial = keep(p, values);
    symbol->count = symbol->count == 0 ? covered : symbol->count;
    if (covered > symbol->count) {
        stop(p, symbol->where, "`%s` has more values than elements", symbol->name);
    }
}

static ptx_symbol *parse_declarator(parser *p, ptx_scope *scope, ptx_symbol symbol) {
    symbol.where = p->at->where;
    symbol.name = parse_name(p);
    if (symbol.space == SPACE_REG && accept(p, "<")) {
        g_autofree char *family = g_strconcat(symbol.name, "<", NULL);
        symbol.name = g_string_chunk_insert(p->module->texts, family);
        symbol.count = parse_integer(p);
        expect(p, ">");
    }
    uint64_t lengths[MAX_NESTING], elements = 1;
    unsigned rank = 0;
    while (symbol.space != SPACE_REG && rank < MAX_NESTING && accept(p, "[")) {
        uint64_t length = sees(p, "]") ? 0 : parse_integer(p);
        elements *= CLAMP(length, 1, MAX_ELEMENTS + 1);
        if (elements > MAX_ELEMENTS) {
            stop(p, symbol.where, "`%s` is larger than any machine's memory", symbol.name);
        } else if (length == 0 && rank > 0) {
            stop(p, symbol.where, "only the first size of `%s` may be left out", symbol.name);
        }
        lengths[rank++] = length;
        symbol.is_array = true;
        symbol.count *= length;
        expect(p, "]");
    }
    if (accept(p, "=")) {
        parse_initializer(p, &symbol, lengths, rank);
    }
    return declare(p, scope, &symbol);
}

static void parse_variables(parser *p, ptx_scope *scope, bool is_extern, uint32_t seen_from) {
    ptx_symbol common = parse_attributes(p);
    common.is_extern = is_extern;
    common.seen_from = seen_from;
    do {
        parse_declarator(p, scope, common);
    } while (accept(p, ","));
    expect(p, ";");
}

static void skip_past(parser *p, const char *mark) {
    while (p->at != p->end && !sees(p, mark)) {
        p->at++;
    }
    expect(p, mark);
}

static void skip_numbers(parser *p) {
    while (p->at->kind == TOKEN_NUMBER || p->at->kind == TOKEN_STRING || sees(p, ",") ||
           sees(p, "+")) {
        p->at++;
    }
}

/* `.loc 1 2 3, function_name label + 4, inlined_at 5 6 7` */
static void skip_location(parser *p) {
    skip_numbers(p);
    if (accept(p, "function_name")) {
        p->at += p->at != p->end;
        skip_numbers(p);
        expect(p, "inlined_at");
        skip_numbers(p);
    }
}

/* Directives that do not change what a kernel computes. */
static bool skip_directive(parser *p) {
    if (accept(p, ".version") || accept(p, ".file")) {
        skip_numbers(p);
    } else if (accept(p, ".loc")) {
        skip_location(p);
    } else if (accept(p, ".pragma") || accept(p, ".callprototype") || accept(p, ".calltargets")) {
        skip_past(p, ";");
    } else if (accept(p, ".section")) {
        skip_past(p, "}");
    } else {
        return false;
    }
    return true;
}

/* Functions. */

static const char *text_between(parser *p, const ptx_token *first, const ptx_token *end) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (const ptx_token *token = first; token < end; token++) {
        g_string_append(text, token->spaced && token != first ? " " : "");
        g_string_append(text, token->text);
    }
    return g_string_chunk_insert(p->module->texts, text->str);
}

static void parse_statement(parser *p, ptx_scope *scope, GArray *body) {
    const ptx_token *first = p->at;
    ptx_statement statement = {.scope = scope, .index = body->len, .where = first->where};
    if (first->kind == TOKEN_WORD && g_str_equal(first[1].text, ":")) {
        ptx_symbol label = {.name = first->text, .where = first->where, .space = SPACE_LABEL};
        p->at += 2;
        if (accept(p, ".branchtargets")) {
            label.space = SPACE_TARGETS;
            label.targets = parse_list(p, ";");
        }
        statement.label = declare(p, scope, &label);
    } else {
        if (accept(p, "@")) {
            statement.guard = parse_named(p);
        }
        if (p->at->kind != TOKEN_WORD) {
            expected(p, "an instruction");
        }
        statement.opcode = parse_name(p);
        statement.operands = parse_list(p, ";");
        statement.text = text_between(p, first, p->at - 1);
    }
    g_array_append_val(body, statement);
}

static void parse_block(parser *p, ptx_scope *scope, GArray *body) {
    descend(p);
    while (p->at != p->end && !sees(p, "}")) {
        bool is_extern = accept(p, ".extern");
        if (is_extern || sees_space(p)) {
            parse_variables(p, scope, is_extern, body->len);
        } else if (accept(p, "{")) {
            parse_block(p, ptx_scope_new(p->module, scope), body);
        } else if (!skip_directive(p)) {
            parse_statement(p, scope, body);
        }
    }
    p->nesting--;
    expect(p, "}");
}

static void parse_parameters(parser *p, ptx_scope *scope, GPtrArray *parameters) {
    if (accept(p, "(")) {
        for (bool more = !sees(p, ")"); more; more = accept(p, ",")) {
            g_ptr_array_add(parameters, parse_declarator(p, scope, parse_attributes(p)));
        }
        expect(p, ")");
    }
}

static void parse_block_size(parser *p, uint32_t size[3]) {
    for (unsigned axis = 0; axis < 3; axis++) {
        uint64_t threads = axis == 0 || accept(p, ",") ? parse_integer(p) : 1;
        size[axis] = (uint32_t)CLAMP(threads, 1, UINT16_MAX);
    }
}

/* A directive before a function's body. Most only advise NVIDIA's assembler. */
static void parse_tuning(parser *p, ptx_symbol *function) {
    if (accept(p, ".maxntid")) {
        parse_block_size(p, function->largest_block);
    } else if (accept(p, ".reqntid")) {
        parse_block_size(p, function->required_block);
    } else if (sees(p, ".blocksareclusters")) {
        stop(p, p->at->where, "clusters are not supported");
    } else if (!skip_directive(p)) {
        p->at++;
        skip_numbers(p);
    }
}

static void parse_function(parser *p, bool is_kernel) {
    ptx_scope *scope = ptx_scope_new(p->module, p->module->scope);
    ptx_symbol function = {.space = SPACE_FUNCTION, .is_kernel = is_kernel};
    function.parameters = g_ptr_array_new();
    if (!is_kernel) {
        parse_parameters(p, scope, function.parameters);
    }
    function.results = function.parameters->len;
    function.where = p->at->where;
    function.name = parse_name(p);
    parse_parameters(p, scope, function.parameters);
    while (p->at->kind == TOKEN_DIRECTIVE) {
        parse_tuning(p, &function);
    }
    ptx_symbol *declared = declare(p, p->module->scope, &function);
    if (!accept(p, ";")) {
        expect(p, "{");
        declared->body = g_array_new(false, false, sizeof(ptx_statement));
        parse_block(p, scope, declared->body);
        if (is_kernel) {
            g_ptr_array_add(p->module->kernels, declared);
        }
    }
}

/* The first GPUs flush subnormals unasked, and may compute f64 as f32. */
static void parse_target(parser *p) {
    static const char *const ancient[] = {"sm_10", "sm_11",          "sm_12",
                                          "sm_13", "map_f64_to_f32", NULL};
    do {
        if (g_strv_contains(ancient, p->at->text)) {
            stop(p, p->at->where,
                 "the arithmetic of `%s` is not supported; compile for sm_20 or later",
                 p->at->text);
        }
        parse_name(p);
    } while (accept(p, ","));
}

static void parse_top_level(parser *p) {
    bool is_extern = accept(p, ".extern");
    while (accept(p, ".visible") || accept(p, ".weak") || accept(p, ".common")) {
    }
    if (sees(p, ".entry") || sees(p, ".func")) {
        parse_function(p, g_str_equal(p->at++->text, ".entry"));
    } else if (sees_space(p)) {
        parse_variables(p, p->module->scope, is_extern, 0);
    } else if (accept(p, ".target")) {
        parse_target(p);
    } else if (accept(p, ".address_size")) {
        source_pos where = p->at->where;
        if (parse_integer(p) != 64) {
            stop(p, where, "only 64-bit addresses are supported; compile with -m64");
        }
    } else if (sees(p, "#") || sees(p, "__global__") || sees(p, "extern")) {
        stop(p, p->at->where, "this is CUDA source, not PTX; compile it with `nvcc -ptx`");
    } else if (!skip_directive(p)) {
        expected(p, "a PTX directive such as .entry");
    }
}

ptx_module *ptx_parse(const source_line *lines, size_t count, source_pos origin, GError **error) {
    g_autoptr(ptx_module) module = ptx_module_new();
    g_autoptr(GArray) tokens = ptx_tokenize(lines, count, origin, module->texts, error);
    if (tokens == NULL) {
        return NULL;
    }
    const ptx_token *first = &g_array_index(tokens, ptx_token, 0);
    parser p = {.at = first, .end = first + tokens->len - 1, .module = module};
    while (p.at != p.end) {
        parse_top_level(&p);
    }
    if (p.error != NULL) {
        g_propagate_error(error, p.error);
        return NULL;
    }
    return g_steal_pointer(&module);
}
