/* Each entry of an image is one of Arb's dot products, which rounds once. Integer weights are used
 * as they are, and the operands are gathered as shallow copies. */
#include "linalg/sparse/ball_operator.h"

#include "base/memory.h"
#include "number/real/computation.h"

typedef struct {
    arb_ptr share;          /* of each row: the coefficient over the total */
    arb_ptr weight;         /* or NULL, where the integers serve */
    sparse_columns columns; /* if it acts forward */
} ball_link;

struct ball_operator {
    const linear_operator *A;
    bool forward;
    long precision;
    ball_link *link;
    long *offset; /* of each node's vector, and then the length of them all */
    arb_ptr node;

    long widest;
    arb_ptr scaled;
    arb_struct *operands, *weights;
    fmpz *integers;
};

void scalar_enclose_at(arb_t ball, scalar x, precisions at)
{
    scalar_enclose(ball, x, scalar_is_rational(x) ? at.working : at.given);
}

arb_ptr vector_enclose_weights(const vector *v, precisions at)
{
    arb_ptr balls = _arb_vec_init(v->length);
    for (long i = 0; i < v->length; i++)
        scalar_enclose_at(balls + i, vector_weight(v, i), at);
    return balls;
}

static bool integers_serve(const sparse_mat *F, ball_action action)
{
    bool serve = sparse_is_rational(F);
    for (long k = 0; serve && action == BALLS_ABSOLUTE && k < sparse_entries(F); k++)
        serve = fmpz_sgn(F->weight + k) > 0;
    return serve;
}

static void link_init(ball_link *made, const operator_link *link, ball_action action, precisions at)
{
    const sparse_mat *F = link->factor;
    BALL(coefficient);
    scalar_enclose_at(coefficient, link->coefficient, at);
    if (action == BALLS_ABSOLUTE)
        arb_abs(coefficient, coefficient);
    made->share = _arb_vec_init(F->rows);
    for (long i = 0; i < F->rows; i++) {
        scalar_enclose_at(made->share + i, sparse_total(F, i), at);
        arb_div(made->share + i, coefficient, made->share + i, at.working);
    }
    made->weight = integers_serve(F, action) ? NULL : _arb_vec_init(sparse_entries(F));
    for (long k = 0; made->weight && k < sparse_entries(F); k++) {
        scalar_enclose_at(made->weight + k, sparse_weight(F, k), at);
        if (action == BALLS_ABSOLUTE)
            arb_abs(made->weight + k, made->weight + k);
    }
    if (action == BALLS_FORWARD)
        sparse_columns_init(&made->columns, F);
}

ball_operator *ball_operator_new(const linear_operator *A, ball_action action, precisions at)
{
    ball_operator *B = allocate(1, sizeof *B);
    *B = (ball_operator){.A = A,
                         .forward = action == BALLS_FORWARD,
                         .precision = at.working,
                         .link = allocate(A->links, sizeof *B->link),
                         .offset = allocate(A->nodes + 1, sizeof *B->offset)};
    for (long l = 0; l < A->links; l++) {
        link_init(B->link + l, A->link + l, action, at);
        B->offset[A->link[l].from + 1] = A->link[l].factor->rows;
        B->offset[A->link[l].to + 1] = A->link[l].factor->columns;
    }
    for (long node = 0; node < A->nodes; node++) {
        B->widest = FLINT_MAX(B->widest, B->offset[node + 1]);
        B->offset[node + 1] += B->offset[node];
    }
    B->node = _arb_vec_init(B->offset[A->nodes]);
    B->scaled = _arb_vec_init(B->widest);
    B->operands = allocate(B->widest, sizeof *B->operands);
    B->weights = allocate(B->widest, sizeof *B->weights);
    B->integers = allocate(B->widest, sizeof *B->integers);
    return B;
}

void ball_operator_free(ball_operator *B)
{
    if (!B)
        return;
    for (long l = 0; l < B->A->links; l++) {
        _arb_vec_clear(B->link[l].share, B->A->link[l].factor->rows);
        if (B->link[l].weight)
            _arb_vec_clear(B->link[l].weight, sparse_entries(B->A->link[l].factor));
        sparse_columns_clear(&B->link[l].columns);
    }
    _arb_vec_clear(B->node, B->offset[B->A->nodes]);
    _arb_vec_clear(B->scaled, B->widest);
    deallocate(B->operands);
    deallocate(B->weights);
    deallocate(B->integers);
    deallocate(B->offset);
    deallocate(B->link);
    deallocate(B);
}

/* The sum over first <= m < end of x[index[m]] times the weight at place[m], or at m. */
static void gathered_dot(arb_t dot, ball_operator *B, const ball_link *link, const sparse_mat *F,
                         arb_srcptr x, const int32_t *index, const long *place, long first,
                         long end)
{
    long count = 0;
    for (long m = first; m < end; m++) {
        if (arb_is_zero(x + index[m]))
            continue;
        if (link->weight)
            B->weights[count] = link->weight[place ? place[m] : m];
        else
            B->integers[count] = F->weight[place ? place[m] : m];
        B->operands[count++] = x[index[m]];
    }
    if (link->weight)
        arb_dot(dot, NULL, 0, B->operands, 1, B->weights, 1, count, B->precision);
    else
        arb_dot_fmpz(dot, NULL, 0, B->operands, 1, B->integers, 1, count, B->precision);
}

static void flow_forward(arb_ptr y, ball_operator *B, const ball_link *link, const sparse_mat *F,
                         arb_srcptr x)
{
    const sparse_columns *by = &link->columns;
    BALL(dot);
    for (long i = 0; i < F->rows; i++)
        arb_mul(B->scaled + i, x + i, link->share + i, B->precision);
    for (long j = 0; j < F->columns; j++) {
        gathered_dot(dot, B, link, F, B->scaled, by->row, by->place, by->start[j],
                     by->start[j + 1]);
        arb_add(y + j, y + j, dot, B->precision);
    }
}

static void flow_backward(arb_ptr y, ball_operator *B, const ball_link *link, const sparse_mat *F,
                          arb_srcptr x)
{
    BALL(dot);
    for (long i = 0; i < F->rows; i++) {
        if (F->start[i] == F->start[i + 1])
            continue;
        gathered_dot(dot, B, link, F, x, F->column, NULL, F->start[i], F->start[i + 1]);
        arb_addmul(y + i, dot, link->share + i, B->precision);
    }
}

void ball_operator_apply(arb_ptr y, ball_operator *B, arb_srcptr x)
{
    const linear_operator *A = B->A;
    long source = B->forward ? 0 : A->nodes - 1, sink = A->nodes - 1 - source;
    _arb_vec_zero(B->node, B->offset[A->nodes]);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, B->forward, k);
        (B->forward ? flow_forward : flow_backward)(
            B->node + B->offset[way.target], B, B->link + (way.link - A->link), way.link->factor,
            way.source == source ? x : B->node + B->offset[way.source]);
    }
    for (long i = B->offset[sink]; i < B->offset[sink + 1]; i++)
        arb_swap(y++, B->node + i);
}

void ball_operator_form(arb_ptr matrix, long stride, ball_operator *B)
{
    long n = operator_rows(B->A);
    arb_ptr line = _arb_vec_init(n);
    for (long i = 0; i < n; i++) {
        _arb_vec_zero(line, n);
        arb_one(line + i);
        ball_operator_apply(line, B, line);
        for (long j = 0; j < n; j++)
            arb_swap(matrix + (B->forward ? i * stride + j : j * stride + i), line + j);
    }
    _arb_vec_clear(line, n);
}

/* A term of a dot product costs about half as much as an operation by itself. */
double ball_operator_cost(const linear_operator *A)
{
    double cost = operator_cost(A) / 2;
    for (long l = 0; l < A->links; l++)
        cost += 2 * (double)A->link[l].factor->rows;
    return cost;
}
