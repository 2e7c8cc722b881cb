/* Line plots in SVG. */
#ifndef REPORT_PLOT_H
#define REPORT_PLOT_H

#include "label/space.h"

typedef struct {
    const char *label;
    bool is_log;
} plot_axis;

/* Coordinates come from number_coordinate. */
typedef struct {
    long line;
    double x, y;
} plot_point;

/* A line's level of each of the two factors that tell lines apart. */
typedef struct {
    long level[2];
} plot_line;

/* Start it with the title, which may be NULL, and the axes. */
typedef struct {
    const char *title;
    plot_axis x, y;
    emc_space *lines; /* their names, as strings */
    emc_space *levels[2];
    plot_line *line;
    long line_capacity;
    plot_point *point;
    long count, capacity;
} plot;

/* Points come in any order. One whose y is NaN is a gap in its line. The first `first_factor` bytes
 * of the line's name are its level of one factor, and the rest that of the other. Colour follows
 * the factor with more levels, and dashes the other. */
void plot_add(plot *p, const char *line, long first_factor, double x, double y);
void plot_clear(plot *p);

/* A whole document, unless there is no point to draw. It sorts the points. */
emc_status text_add_plot(text_buffer *text, plot *p, emc_context *ctx);

#endif
