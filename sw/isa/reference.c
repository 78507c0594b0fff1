/* Writes the tables at the end of the instruction reference. */
#include "isa/forms.h"
#include "isa/generate.h"

#include <string.h>

static const char marker[] = "<!-- The rest is generated from sw/isa by `make generate`. -->\n";

static const char *unit_words(unit which) {
    return which == UNIT_LOAD0 ? "load" : which == UNIT_FRONT ? "scalar" : unit_name(which);
}

static void append_units(GString *out, const mnemonic *row) {
    form f = form_of(row);
    bool floats = types_include(row->types, TYPE_F64) || types_include(row->types, TYPE_F32);
    unit for_integers = unit_of(row->op, TYPE_I64);
    unit first = floats ? unit_of(row->op, TYPE_F64) : for_integers;
    if (!form_is_vector(&f) && (row->op == OP_LOAD || row->op == OP_STORE)) {
        g_string_append(out, "scalar port");
    } else if (!form_is_vector(&f) && row->op != OP_POP &&
               (first == UNIT_INT || (row->op == OP_CMP && !floats))) {
        g_string_append(out, unit_words(UNIT_FRONT));
    } else if (row->types == TYPES_ANY && first != for_integers) {
        g_string_append_printf(out, "%s or %s", unit_words(first), unit_words(for_integers));
    } else {
        g_string_append(out, unit_words(first));
    }
}

static void append_mnemonics(GString *out) {
    static const char *const suffixes[] = {"", "", "", ".D .S .L .W", ".D .S", ".L .W", ".to.from"};
    size_t count = 0;
    const mnemonic *rows = isa_mnemonics(&count);
    for (const mnemonic *row = rows; row < rows + count; row++) {
        if (row->name == NULL) {
            g_string_append_printf(out,
                                   "\n## %s\n\n| Instruction | Suffixes | Unit | Meaning |\n"
                                   "|---|---|---|---|\n",
                                   row->meaning);
            continue;
        }
        g_string_append_printf(out, "| `%s%s%s` | %s | ", row->name, *row->operands ? " " : "",
                               row->operands, suffixes[row->types]);
        append_units(out, row);
        g_string_append_printf(out, " | %s |\n", row->meaning);
    }
}

static void append_aliases(GString *out) {
    g_string_append(out, "\n## Other spellings\n\n"
                         "The operands choose among a spelling's meanings. A `*` is the same "
                         "letters on both sides,\nand a row builds on those above it.\n\n"
                         "| Spelling | Stands for |\n|---|---|\n");
    size_t count = 0;
    const alias *rows = isa_aliases(&count);
    for (const alias *row = rows; row < rows + count; row++) {
        g_auto(GStrv) words = g_strsplit(row->spellings, " ", -1);
        for (char **word = words; *word != NULL; word++) {
            g_string_append_printf(out, "%s `%s%s%s`", word == words ? "|" : ",", *word,
                                   *row->operands ? " " : "", row->operands);
        }
        g_string_append_printf(out, " | `%s` |\n", row->target);
    }
}

static void append_operations(GString *out) {
    g_string_append(out, "\n## Operations\n\n| op | Name | Meaning |\n|---|---|---|\n");
    for (operation op = 0; op < OP_COUNT; op++) {
        g_autoptr(GString) meaning = g_string_new(op_meaning(op));
        g_string_replace(meaning, "|", "\\|", 0);
        g_string_append_printf(out, "| %u | %s | %s |\n", op, op_name(op), meaning->str);
    }
}

char *generate_reference(const char *page) {
    const char *tables = strstr(page, marker);
    GString *out = g_string_new_len(page, tables != NULL ? tables - page : (gssize)strlen(page));
    g_string_append(out, marker);
    append_mnemonics(out);
    append_aliases(out);
    append_operations(out);
    return g_string_free(out, false);
}
