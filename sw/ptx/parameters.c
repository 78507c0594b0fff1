/* The .param variables of calls. Each lives in registers, one for each piece that is stored into
 * it, and a call makes the callee's parameter share the caller's pieces, unless they are to hold
 * a result too. One whose address the
 * callee takes is copied to local memory, and a result back from there. */
#include "ptx/lower.h"

typedef struct {
    uint64_t offset, bytes;
    value reg;
} piece;

static GArray *pieces_of(const call_frame *frame, const ptx_symbol *variable) {
    binding *b = binding_of(frame, variable);
    if (b->pieces == NULL) {
        b->pieces = g_array_new(false, false, sizeof(piece));
    }
    return b->pieces;
}

static bool overlaps(const piece *p, uint64_t offset, uint64_t bytes) {
    return p->offset < offset + bytes && offset < p->offset + p->bytes;
}

void write_parameter(lowering *l, const ptx_symbol *variable, uint64_t offset, uint64_t bytes,
                     value v) {
    GArray *pieces = pieces_of(l->frame, variable);
    piece wanted = {offset, bytes, {0}};
    for (guint i = 0; i < pieces->len; i++) {
        const piece *p = &g_array_index(pieces, piece, i);
        if (p->offset == offset && p->bytes == wanted.bytes) {
            wanted.reg = p->reg;
        } else if (overlaps(p, offset, wanted.bytes)) {
            refuse(l, l->statement->where,
                   "stores of different sizes to one part of `%s` are not supported",
                   variable->name);
        }
    }
    if (wanted.reg.n == 0) {
        wanted.reg = ir_register(l->ir, CLASS_V);
        g_array_append_val(pieces, wanted);
    }
    assign(l, wanted.reg, v);
}

value read_parameter(lowering *l, const ptx_symbol *variable, uint64_t offset, ptx_type type) {
    const GArray *pieces = pieces_of(l->frame, variable);
    uint64_t bytes = type.bits / 8U;
    value whole = constant(0);
    for (guint i = 0; i < pieces->len; i++) {
        const piece *p = &g_array_index(pieces, piece, i);
        if (p->offset == offset && p->bytes >= bytes) {
            whole = p->reg;
        } else if (overlaps(p, offset, bytes)) {
            bool is_top = p->offset + p->bytes >= offset + bytes;
            value part = is_top ? p->reg : extend(l, p->reg, (ptx_type){'u', 8 * p->bytes});
            part = p->offset < offset ? opk(l, OP_SRL, TYPE_U64, part, 8 * (offset - p->offset))
                                      : opk(l, OP_SLL, TYPE_U64, part, 8 * (p->offset - offset));
            whole = op2(l, OP_OR, TYPE_U64, whole, part);
        }
    }
    return whole;
}

static bool is_formal(const ptx_symbol *function, const ptx_symbol *variable) {
    return g_ptr_array_find(function->parameters, variable, NULL);
}

bool is_input_parameter(const ptx_symbol *function, const ptx_symbol *variable) {
    guint index;
    return g_ptr_array_find(function->parameters, variable, &index) && index >= function->results;
}

void find_addressed_parameters(const call_frame *callee) {
    const GArray *body = callee->function->body;
    for (guint i = 0; i < body->len; i++) {
        const ptx_statement *s = &g_array_index(body, ptx_statement, i);
        if (s->operands.count != 2 || s->operands.items[1].kind != TERM_NAME ||
            s->operands.items[1].bracketed) {
            continue;
        }
        const ptx_symbol *symbol = ptx_lookup(s->scope, s->operands.items[1].name, s->index);
        if (symbol != NULL && symbol->space == SPACE_PARAM && is_formal(callee->function, symbol)) {
            binding_of(callee, symbol)->home = symbol;
        }
    }
}

static void check_argument(lowering *l, const ptx_symbol *formal, const ptx_symbol *actual) {
    source_pos where = l->statement->where;
    if (is_formal(l->frame->function, actual)) {
        refuse(l, where, "`%s` cannot be passed on; copy it to a .param variable of the call's own",
               actual->name);
    } else if (formal->count != 0 && ptx_symbol_bytes(formal) != ptx_symbol_bytes(actual)) {
        refuse(l, where, "`%s` is passed as `%s`, which has another size", actual->name,
               formal->name);
    }
}

static bool holds_result(const call_frame *callee, const GArray *pieces) {
    for (uint32_t i = 0; i < callee->function->results; i++) {
        if (binding_of(callee, callee->function->parameters->pdata[i])->pieces == pieces) {
            return true;
        }
    }
    return false;
}

static GArray *copy_pieces(lowering *l, GArray *pieces) {
    GArray *copy = g_array_copy(pieces);
    for (guint i = 0; i < copy->len; i++) {
        piece *p = &g_array_index(copy, piece, i);
        p->reg = op1(l, OP_MOV, TYPE_I64, p->reg);
    }
    return copy;
}

void pass_argument(lowering *l, const call_frame *callee, const ptx_symbol *formal,
                   const ptx_symbol *actual) {
    check_argument(l, formal, actual);
    binding *b = binding_of(callee, formal);
    GArray *pieces = pieces_of(l->frame, actual);
    b->pieces = holds_result(callee, pieces) ? copy_pieces(l, pieces) : g_array_ref(pieces);
    if (b->home != NULL &&
        formal->count == 0) { /* variable arguments take the size of the call's */
        b->home = actual;
    }
    for (guint i = 0; b->home != NULL && i < b->pieces->len; i++) {
        const piece *p = &g_array_index(b->pieces, piece, i);
        ir_instruction store =
            access_at(OP_STORE, (unsigned)__builtin_ctzll(p->bytes), local_address(l, b->home));
        store.source[0] = p->reg;
        store.offset = (int64_t)p->offset;
        emit(l, store);
    }
}

void fetch_result(lowering *l, const call_frame *callee, const ptx_symbol *formal,
                  const ptx_symbol *actual) {
    if (binding_of(callee, formal)->home == NULL) {
        return;
    }
    uint64_t size = ptx_symbol_bytes(formal), bytes = MIN(formal->align, 8);
    while (size % bytes != 0) {
        bytes /= 2;
    }
    for (uint64_t offset = 0; offset < size && spend_statement(l); offset += bytes) {
        ir_instruction load =
            access_at(OP_LOAD, (unsigned)__builtin_ctzll(bytes), local_address(l, formal));
        load.offset = (int64_t)offset;
        write_parameter(l, actual, offset, bytes, emit_value(l, load));
    }
}
