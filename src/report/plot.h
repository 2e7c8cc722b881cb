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

/* Start it with the title, which may be NULL, and the axes. */
typedef struct {
    const char *title;
    plot_axis x, y;
    emc_space *lines; /* their names, as strings */
    plot_point *point;
    long count, capacity;
} plot;

/* Points come in any order. One whose y is NaN is a gap in its line. */
void plot_add(plot *p, const char *line, double x, double y);
void plot_clear(plot *p);

/* A whole document, unless there is no point to draw. It sorts the points. */
emc_status text_add_plot(text_buffer *text, plot *p, emc_context *ctx);

#endif
