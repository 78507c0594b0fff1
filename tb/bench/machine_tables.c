/* How few cycles the machine takes: kernels beside Ara, the hashed bank map, and more lanes. */
#include "bench/bench.h"

#include <math.h>

#define DAXPY "lectures/daxpy"
#define DOT "lectures/dot_product"
#define MATMUL "bench/matmul_blocked"
#define STRIDED "bench/load_stride"

/* LONG elements make start-up and draining a small part of a run. */
enum { LONG = 8192, WIDEST_STRIDE = 128 };

static double cycles(bench *b, const char *name, const char *machine, unsigned n) {
    return (double)bench_run(b, name, machine, n).figures.cycles;
}

static void cycle_rows(bench *b) {
    static const struct {
        const char *title, *name;
        unsigned n, ara, most[2], floor;
    } rows[] = {
        {"Matrix multiply 16 x 16", MATMUL, 16, 2504, {1250, 1150}, 1024},
        {"Matrix multiply 32 x 32", MATMUL, 32, 11376, {8600, 8400}, 8192},
        {"Matrix multiply 64 x 64", MATMUL, 64, 69778, {66200, 65900}, 65536},
        {"DAXPY 64", DAXPY, 64, 132, {130, 66}, 16},
        {"DAXPY 1,024", DAXPY, 1024, 1582, {1582, 320}, 256},
        {"Dot product 64", DOT, 64, 189, {150, 94}, 16},
        {"Dot product 1,024", DOT, 1024, 1282, {1130, 370}, 256},
    };
    for (size_t r = 0; r < G_N_ELEMENTS(rows); r++) {
        bench_cell(b, "%s | %u", rows[r].title, rows[r].ara);
        for (size_t m = 0; m < 2; m++) {
            const double took = cycles(b, rows[r].name, m ? "default" : "lean", rows[r].n);
            bench_cell(b, "%.0f%s | %u", took, bench_target(b, took <= rows[r].most[m]),
                       rows[r].most[m]);
        }
        bench_cell(b, "%u", rows[r].floor);
        bench_end_row(b);
    }
}

static void rate_rows(bench *b) {
    static const struct {
        const char *title, *name;
        double ara, least[2];
    } rows[] = {
        {"Load at stride 7", STRIDED, 0.49, {1.8, 3.8}},
        {"Random gather", "bench/load_gather", 0.49, {1.0, 2.2}},
    };
    for (size_t r = 0; r < G_N_ELEMENTS(rows); r++) {
        bench_cell(b, "%s, elements a cycle | %.2f", rows[r].title, rows[r].ara);
        for (size_t m = 0; m < 2; m++) {
            const double rate = LONG / cycles(b, rows[r].name, m ? "default" : "lean", LONG);
            bench_cell(b, "%.2f%s | %.1f", rate, bench_target(b, rate >= rows[r].least[m]),
                       rows[r].least[m]);
        }
        bench_cell(b, "4 a port");
        bench_end_row(b);
    }
}

void bench_kernels(bench *b) {
    bench_table(b, "Kernels, in cycles",
                "Kernel | Ara | lean | Target | default | Target | Limit of default");
    cycle_rows(b);
    rate_rows(b);
}

void bench_spread(bench *b) {
    enum { N = 2048, LEAST_RATE = 2 };
    bench_table(b, "Bank maps on default, in elements a cycle",
                "bank_map | Slowest stride of 1 to 128, at least 2 with spread | Mean | DAXPY");
    for (int spread = 0; spread < 2; spread++) {
        const char *machine = spread ? "default bank_map=spread" : "default bank_map=low";
        double slowest = INFINITY;
        double total = 0;
        unsigned slowest_words = 0;
        for (unsigned words = 1; words <= WIDEST_STRIDE; words++) {
            g_autofree char *params = g_strdup_printf("n=%d words=%u", N, words);
            const double rate =
                N / (double)bench_run_with(b, STRIDED, machine, params, NULL).figures.cycles;
            total += rate;
            if (rate < slowest) {
                slowest = rate;
                slowest_words = words;
            }
        }
        bench_cell(b, "`%s` | %.2f, at %u words%s", strchr(machine, '=') + 1, slowest,
                   slowest_words, spread ? bench_target(b, slowest >= LEAST_RATE) : "");
        bench_cell(b, "%.2f | %.2f", total / WIDEST_STRIDE, LONG / cycles(b, DAXPY, machine, LONG));
        bench_end_row(b);
    }
}

const bench_width bench_widths[BENCH_WIDTHS] = {
    {4, "default"},
    {8, "default lanes=8 mvl=128 banks=64"},
    {16, "default lanes=16 mvl=256 banks=128"},
};

void bench_scaling(bench *b) {
    static const struct {
        const char *name;
        unsigned n, multiplies;
    } kernels[] = {{DAXPY, 65536, 65536}, {MATMUL, 128, 128 * 128 * 128}};
    bench_table(b, "More lanes: cycles, and the share of the peak (at least 90%)",
                "Machine | DAXPY 65,536 | Matrix multiply 128 x 128");
    for (const bench_width *w = bench_widths; w < bench_widths + BENCH_WIDTHS; w++) {
        bench_cell(b, "`%s`", w->machine);
        for (size_t k = 0; k < G_N_ELEMENTS(kernels); k++) {
            const double took = cycles(b, kernels[k].name, w->machine, kernels[k].n);
            const double share = kernels[k].multiplies / took / w->lanes;
            bench_cell(b, "%.0f, %.1f%%%s", took, 100 * share,
                       bench_target(b, share >= GOOD_SHARE));
        }
        bench_end_row(b);
    }
}
