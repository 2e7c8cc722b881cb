#include "report/plot.h"

#include "base/memory.h"
#include "report/scale.h"
#include "report/style.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. */
enum { AREA_WIDTH = 520, AREA_HEIGHT = 320, LETTER = 8, LEGEND_STEP = 20, SAMPLE = 34, GAP = 16 };
enum { MOST_MARKED = 50, LONGEST_NAME = 60 };

/* Colours that colour-blind readers can tell apart. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[] = {"none", "8 4", "2 3", "9 3 2 3", "4 7", "9 3 2 3 2 3"};
enum { COLOURS = sizeof colours / sizeof *colours, DASHES = sizeof dashes / sizeof *dashes };

typedef struct {
    axis_scale x, y;
    long left, top; /* of the plotting area */
} frame;

static long intern_text(emc_space **seen, const char *text, long length)
{
    if (!*seen)
        *seen = emc_space_range(0);
    OWNED(emc_label_release) emc_label *key = label_string(text, length);
    return space_intern(*seen, key);
}

void plot_add(plot *p, const char *line, long first_factor, double x, double y)
{
    long length = (long)strlen(line), known = p->lines ? emc_space_size(p->lines) : 0;
    long index = intern_text(&p->lines, line, length);
    if (index == known) {
        p->line = reserve(p->line, &p->line_capacity, known + 1, sizeof *p->line);
        p->line[index] =
            (plot_line){{intern_text(p->levels, line, first_factor),
                         intern_text(p->levels + 1, line + first_factor, length - first_factor)}};
    }
    if (isnan(x))
        return;
    p->point = reserve(p->point, &p->capacity, p->count + 1, sizeof *p->point);
    p->point[p->count++] = (plot_point){index, x, y};
}

void plot_clear(plot *p)
{
    emc_space_release(p->lines);
    emc_space_release(p->levels[0]);
    emc_space_release(p->levels[1]);
    deallocate(p->line);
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

typedef struct {
    char colour[8], dashes[48];
} line_look;

/* More levels than there are colours run in order from purple through blue and green to gold. */
static void choose_colour(line_look *look, long level, long levels)
{
    static const double stop[][3] = {{68, 1, 84}, {49, 104, 172}, {33, 165, 133}, {230, 185, 0}};
    if (levels <= COLOURS) {
        snprintf(look->colour, sizeof look->colour, "%s", colours[level]);
        return;
    }
    double along = 3.0 * (double)level / (double)(levels - 1);
    int k = FLINT_MIN((int)along, 2);
    unsigned char part[3];
    for (int i = 0; i < 3; i++)
        part[i] = (unsigned char)lround(stop[k][i] + (along - k) * (stop[k + 1][i] - stop[k][i]));
    snprintf(look->colour, sizeof look->colour, "#%02x%02x%02x", part[0], part[1], part[2]);
}

static line_look look_of(const plot *p, long line)
{
    int coloured = emc_space_size(p->levels[1]) > emc_space_size(p->levels[0]);
    long dashed = p->line[line].level[!coloured];
    line_look look;
    choose_colour(&look, p->line[line].level[coloured], emc_space_size(p->levels[coloured]));
    if (dashed < DASHES)
        snprintf(look.dashes, sizeof look.dashes, "%s", dashes[dashed]);
    else
        snprintf(look.dashes, sizeof look.dashes, "%ld 3", 3 * dashed - 4);
    return look;
}

static void open_stroke(text_buffer *svg, line_look look)
{
    text_printf(svg,
                "<path fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\" d=\"",
                look.colour, look.dashes);
}

/* Marks can crowd out the dashes, so those of a dashed line are hollow. */
static void add_mark(text_buffer *svg, double x, double y, line_look look)
{
    text_printf(svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.4\" fill=\"%s\" stroke=\"%s\"/>\n", x,
                y, strcmp(look.dashes, dashes[0]) == 0 ? look.colour : "white", look.colour);
}

/* Points that fall on one spot are drawn once. A point with no neighbour is always marked. */
static void add_line(text_buffer *svg, const frame *f, line_look look, const plot_point *q,
                     long count)
{
    open_stroke(svg, look);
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
            add_mark(svg, across(f, q[i].x), down(f, q[i].y), look);
    }
}

/* Returns its right edge. */
static long add_legend(text_buffer *svg, const plot *p, const frame *f)
{
    long left = f->left + AREA_WIDTH + GAP, widest = 0;
    for (long line = 0; line < emc_space_size(p->lines); line++) {
        long y = f->top + LEGEND_STEP * line + LEGEND_STEP / 2;
        open_stroke(svg, look_of(p, line));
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
        add_line(&svg, &f, look_of(p, p->point[first].line), p->point + first, end - first);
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
