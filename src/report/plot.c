#include "report/plot.h"

#include "base/memory.h"
#include "report/scale.h"
#include "report/style.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. */
enum { AREA_WIDTH = 520, AREA_HEIGHT = 320, LETTER = 8, LEGEND_STEP = 20, SAMPLE = 28, GAP = 16 };
enum { MOST_MARKED = 50, LONGEST_NAME = 60 };

/* Colours that colour-blind readers can tell apart. The two counts are coprime,
 * so 21 lines all differ; dashes also let one line be seen on top of another. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[] = {"none", "7 4", "2 3"};

typedef struct {
    axis_scale x, y;
    long left, top; /* of the plotting area */
} frame;

void plot_add(plot *p, const char *line, double x, double y)
{
    if (!p->lines)
        p->lines = emc_space_range(0);
    emc_label *name = emc_label_string(line);
    long index = space_intern(p->lines, name);
    emc_label_release(name);
    if (isnan(x))
        return;
    p->point = reserve(p->point, &p->capacity, p->count + 1, sizeof *p->point);
    p->point[p->count++] = (plot_point){index, x, y};
}

void plot_clear(plot *p)
{
    emc_space_release(p->lines);
    deallocate(p->point);
}

static int by_line_then_x(const void *first, const void *second)
{
    const plot_point *a = first, *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

static bool fit_scales(frame *f, const plot *p)
{
    double x_low = INFINITY, x_high = -INFINITY, y_low = INFINITY, y_high = -INFINITY;
    bool is_whole = true;
    for (const plot_point *q = p->point; q < p->point + p->count; q++) {
        x_low = fmin(x_low, q->x);
        x_high = fmax(x_high, q->x);
        y_low = fmin(y_low, q->y);
        y_high = fmax(y_high, q->y);
        double x = p->x.is_log ? pow(10, q->x) : q->x;
        is_whole &= fabs(x - round(x)) <= 1e-9 * fabs(x);
    }
    if (y_low > y_high)
        return false;
    f->x = scale_for(x_low, x_high, p->x.is_log, is_whole);
    f->y = scale_for(y_low, y_high, p->y.is_log, false);
    return true;
}

static double across(const frame *f, double x)
{
    return (double)f->left + AREA_WIDTH * scale_place(&f->x, x);
}

static double down(const frame *f, double y)
{
    return (double)f->top + AREA_HEIGHT * (1 - scale_place(&f->y, y));
}

/* Returns the width in pixels, roughly. */
static long add_words(text_buffer *svg, double x, double y, const char *attributes,
                      const char *words)
{
    text_buffer cut = {0};
    text_add(&cut, words);
    text_shorten(&cut, 0, LONGEST_NAME);
    text_printf(svg, "<text x=\"%.1f\" y=\"%.1f\"%s>", x, y, attributes);
    text_add_escaped(svg, text_view(&cut), FORMAT_SVG);
    text_add(svg, "</text>\n");
    long width = LETTER * text_width(cut.bytes, cut.length);
    text_clear(&cut);
    return width;
}

static void add_axes(text_buffer *svg, const plot *p, const frame *f)
{
    static const char middle[] = " text-anchor=\"middle\"";
    double left = (double)f->left, top = (double)f->top, bottom = top + AREA_HEIGHT;
    text_add(svg, "<path stroke=\"#e4e4e4\" d=\"");
    for (int i = 0; i < f->x.count; i++)
        text_printf(svg, "M%.1f %ldv%d", across(f, f->x.tick[i].at), f->top, AREA_HEIGHT);
    for (int i = 0; i < f->y.count; i++)
        text_printf(svg, "M%ld %.1fh%d", f->left, down(f, f->y.tick[i].at), AREA_WIDTH);
    text_printf(svg, "\"/>\n<path fill=\"none\" stroke=\"#555\" d=\"M%ld %ldv%dh%d\"/>\n", f->left,
                f->top, AREA_HEIGHT, AREA_WIDTH);
    for (int i = 0; i < f->x.count; i++)
        add_words(svg, across(f, f->x.tick[i].at), bottom + 18, middle, f->x.tick[i].label);
    for (int i = 0; i < f->y.count; i++)
        add_words(svg, left - 6, down(f, f->y.tick[i].at) + 4, " text-anchor=\"end\"",
                  f->y.tick[i].label);
    add_words(svg, left + AREA_WIDTH / 2.0, bottom + 42, middle, p->x.label);
    add_words(svg, -top - AREA_HEIGHT / 2.0, 22,
              " text-anchor=\"middle\" transform=\"rotate(-90)\"", p->y.label);
    if (p->title)
        add_words(svg, left + AREA_WIDTH / 2.0, 26, " text-anchor=\"middle\" font-size=\"16\"",
                  p->title);
}

static const char *colour_of(long line)
{
    return colours[line % (long)(sizeof colours / sizeof *colours)];
}

static void open_stroke(text_buffer *svg, long line)
{
    text_printf(svg,
                "<path fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\" d=\"",
                colour_of(line), dashes[line % (long)(sizeof dashes / sizeof *dashes)]);
}

/* Points that fall on one spot are drawn once. A point with no neighbour is always marked. */
static void add_line(text_buffer *svg, const frame *f, const plot_point *q, long count)
{
    open_stroke(svg, q->line);
    double pen_x = NAN, pen_y = NAN;
    for (long i = 0; i < count; i++) {
        double x = across(f, q[i].x), y = down(f, q[i].y);
        if (hypot(x - pen_x, y - pen_y) < 0.2)
            continue;
        if (!isnan(y))
            text_printf(svg, "%c%.1f %.1f", isnan(pen_y) ? 'M' : 'L', x, y);
        pen_x = x;
        pen_y = y;
    }
    text_add(svg, "\"/>\n");
    for (long i = 0; i < count; i++) {
        bool is_alone = (i == 0 || isnan(q[i - 1].y)) && (i + 1 == count || isnan(q[i + 1].y));
        if (!isnan(q[i].y) && (count <= MOST_MARKED || is_alone))
            text_printf(svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.8\" fill=\"%s\"/>\n",
                        across(f, q[i].x), down(f, q[i].y), colour_of(q->line));
    }
}

/* Returns its right edge. */
static long add_legend(text_buffer *svg, const plot *p, const frame *f)
{
    long left = f->left + AREA_WIDTH + GAP, widest = 0;
    for (long line = 0; line < emc_space_size(p->lines); line++) {
        long y = f->top + LEGEND_STEP * line + LEGEND_STEP / 2;
        open_stroke(svg, line);
        text_printf(svg, "M%ld %ldh%d\"/>\n", left, y, SAMPLE);
        long width = add_words(svg, (double)left + SAMPLE + LETTER, (double)y + 4, "",
                               emc_label_get_string(emc_space_label(p->lines, line)));
        widest = FLINT_MAX(widest, width);
    }
    return left + SAMPLE + LETTER + widest;
}

emc_status text_add_plot(text_buffer *text, plot *p, emc_context *ctx)
{
    frame f = {.top = p->title ? 44 : GAP, .left = 44};
    if (!fit_scales(&f, p))
        return fail(ctx, "the table has no point that these axes can show");
    for (int i = 0; i < f.y.count; i++)
        f.left = FLINT_MAX(f.left, 44 + LETTER * (long)strlen(f.y.tick[i].label));
    qsort(p->point, p->count, sizeof *p->point, by_line_then_x);
    text_buffer svg = {0};
    add_axes(&svg, p, &f);
    for (long first = 0, end = 0; first < p->count; first = end) {
        while (end < p->count && p->point[end].line == p->point[first].line)
            end++;
        add_line(&svg, &f, p->point + first, end - first);
    }
    long width = add_legend(&svg, p, &f) + GAP;
    long height = f.top + FLINT_MAX(AREA_HEIGHT + 56, LEGEND_STEP * emc_space_size(p->lines) + GAP);
    text_printf(
        text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" "
        "viewBox=\"0 0 %ld %ld\" font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n",
        width, height, width, height, text_view(&svg));
    text_clear(&svg);
    return EMC_OK;
}
