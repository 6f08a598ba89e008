// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_QUANTISED_RUNTIME_H
#define WSN_QUANTISED_RUNTIME_H

/*
 * Runs a network of 8-bit weights. This is C99 without a library: wsn-ids compiles the same text
 * that it exports, so both give the same bits.
 *
 * A step's result is a matrix of whole numbers, its levels. Each row has a unit, which its levels
 * are multiplied by. Sums of products are exact integers, and only the units are floats.
 */

#ifdef __INT32_TYPE__
#define NET_INT __INT32_TYPE__
#else
#define NET_INT long
#endif

enum
{
    /* With these, no sum of products overflows 31 bits. */
    NET_MOST_WEIGHT = 127,
    NET_MOST_LEVEL = 4095,
    NET_MOST_ATTENTION = 511,
    NET_MOST_TERMS = 4096,     /* of a dense step */
    NET_MOST_ATTENDING = 1024, /* rows */
    NET_MOST_HEAD_WIDTH = 128
};

enum
{
    NET_INPUT,     /* the inputs as they are */
    NET_PIECES,    /* for each input, lines between `parts` + 1 evenly spaced vectors */
    NET_DENSE,     /* a convolution over `parts` rows */
    NET_ATTENTION, /* with `parts` heads, of rows that are [query, key, value][heads][width] */
    NET_MEAN,      /* of the rows */
    NET_MAX,       /* of the rows */
    NET_SUM        /* of `from` and `other` */
};

struct net_step
{
    NET_INT kind;
    NET_INT from; /* an earlier step */
    NET_INT other;
    NET_INT rows;
    NET_INT columns;
    NET_INT parts;
    NET_INT positioned; /* a vector for each row is added */
    NET_INT rectified;  /* by ReLU */
    /* Where its share of each array begins. */
    NET_INT weights;
    NET_INT numbers;
    NET_INT levels;
    NET_INT units;
};

struct net
{
    NET_INT count;
    const struct net_step* steps;
    const signed char* weights;
    const float* numbers;
    /* Working memory. */
    short* levels;
    float* units;
    float* row;       /* [the most columns]; at the end, the logits */
    float* scores;    /* [the rows that attend] */
    short* attention; /* the same */
};

/* Volatile, so that no compiler fuses it with an addition, which would round differently. */
static inline float
net_product(float a, float b)
{
    const volatile float product = a * b;
    return product;
}

/* Rounds the values to levels of at most `most`, and gives their unit. */
static inline float
net_round(float* values, NET_INT count, NET_INT most, short* levels)
{
    const float bound = 1e30f;
    float largest = 1e-30f;
    float factor;
    NET_INT i;
    for (i = 0; i < count; ++i)
    {
        float size = values[i] < 0 ? -values[i] : values[i];
        if (!(size <= bound)) /* or NaN, after an overflow */
        {
            values[i] = values[i] < 0 ? -bound : bound;
            size = bound;
        }
        largest = size > largest ? size : largest;
    }
    factor = 2 * (float)most / largest;
    for (i = 0; i < count; ++i)
    {
        const NET_INT halves = (NET_INT)(values[i] * factor);
        levels[i] = (short)((halves + (halves < 0 ? -1 : 1)) / 2);
    }
    return largest / (float)most;
}

/* On the line through `count` knots, which are pairs of x and y. It is level beyond them. */
static inline float
net_interpolate(const float* knots, NET_INT count, float x)
{
    const float* last = knots + 2 * (long)(count - 1);
    if (x <= knots[0] || x >= last[0])
    {
        return x <= knots[0] ? knots[1] : last[1];
    }
    while (knots[2] <= x)
    {
        knots += 2;
    }
    return knots[1] + net_product((x - knots[0]) / (knots[2] - knots[0]), knots[3] - knots[1]);
}

static inline const short*
net_levels(const struct net* net, const struct net_step* step, NET_INT row)
{
    const NET_INT first = step->levels + row * step->columns;
    return net->levels + first;
}

static inline float
net_value(const struct net* net, const struct net_step* step, NET_INT row, NET_INT column)
{
    return net_product((float)net_levels(net, step, row)[column], net->units[step->units + row]);
}

/* Weights: [rows][parts + 1][columns]. Numbers: the pieces in a unit of input, and each row's unit.
 */
static inline void
net_pieces(const struct net* net, const struct net_step* step, NET_INT row, float input)
{
    const float* numbers = net->numbers + step->numbers;
    const float place = net_product(input, numbers[0]) + net_product((float)step->parts, 0.5f);
    const float within = place > 0 ? (place < (float)step->parts ? place : (float)step->parts) : 0;
    const NET_INT piece = (NET_INT)within < step->parts ? (NET_INT)within : step->parts - 1;
    const NET_INT along = (NET_INT)((within - (float)piece) * (float)NET_MOST_LEVEL);
    const NET_INT first = step->weights + (row * (step->parts + 1) + piece) * step->columns;
    const signed char* below = net->weights + first;
    const float unit = numbers[1 + row] / (float)NET_MOST_LEVEL;
    NET_INT i;
    for (i = 0; i < step->columns; ++i)
    {
        const NET_INT sum = below[i] * (NET_MOST_LEVEL - along) + below[step->columns + i] * along;
        net->row[i] = (float)sum * unit;
    }
}

/*
 * Weights: [columns][parts][the columns of `from`], then any vectors, [rows][columns].
 * Numbers: the unit and the bias of each column, then the unit of the vectors.
 */
static inline void
net_dense(const struct net* net, const struct net_step* step, NET_INT row)
{
    const struct net_step* from = net->steps + step->from;
    const NET_INT terms = from->columns;
    const NET_INT vector = step->weights + step->columns * (step->parts * terms + row);
    const float* numbers = net->numbers + step->numbers;
    const signed char* weights = net->weights + step->weights;
    NET_INT column, part, i;
    for (column = 0; column < step->columns; ++column, numbers += 2)
    {
        float total = 0;
        for (part = 0; part < step->parts; ++part, weights += terms)
        {
            const NET_INT source = row + part - step->parts / 2;
            if (source >= 0 && source < from->rows)
            {
                const short* levels = net_levels(net, from, source);
                NET_INT sum = 0;
                for (i = 0; i < terms; ++i)
                {
                    sum += (NET_INT)weights[i] * levels[i];
                }
                total += net_product((float)sum, net->units[from->units + source]);
            }
        }
        net->row[column] = net_product(total, numbers[0]) + numbers[1];
    }
    for (column = 0; step->positioned && column < step->columns; ++column)
    {
        net->row[column] += net_product((float)net->weights[vector + column], numbers[0]);
    }
}

/* e^x for x <= 0, within 0.0003, as (1 + x / 1024)^1024. */
static inline float
net_exponential(float x)
{
    float power = x > -16 ? 1 + net_product(x, 1.0f / 1024) : 0;
    int i;
    for (i = 0; i < 3; ++i)
    {
        power *= power;
        power *= power;
        power *= power;
    }
    return net_product(power, power);
}

/* Numbers: the factor of the scores. */
static inline void
net_attention(const struct net* net, const struct net_step* step, NET_INT row)
{
    const struct net_step* from = net->steps + step->from;
    const float* units = net->units + from->units;
    const float factor = units[row] * net->numbers[step->numbers];
    const NET_INT width = step->columns / step->parts;
    NET_INT head, key, i;
    for (head = 0; head < step->columns; head += width)
    {
        const short* query = net_levels(net, from, row) + head;
        float best = 0, total = 0, unit;
        for (key = 0; key < from->rows; ++key)
        {
            const short* levels = net_levels(net, from, key) + step->columns + head;
            NET_INT sum = 0;
            for (i = 0; i < width; ++i)
            {
                sum += (NET_INT)query[i] * levels[i];
            }
            net->scores[key] = net_product((float)sum * factor, units[key]);
            best = key == 0 || net->scores[key] > best ? net->scores[key] : best;
        }
        for (key = 0; key < from->rows; ++key)
        {
            const float share = net_exponential(net->scores[key] - best);
            total += share;
            net->scores[key] = share * units[key];
        }
        unit = net_round(net->scores, from->rows, NET_MOST_ATTENTION, net->attention) / total;
        for (i = head; i < head + width; ++i)
        {
            NET_INT sum = 0;
            for (key = 0; key < from->rows; ++key)
            {
                sum += (NET_INT)net->attention[key] *
                       net_levels(net, from, key)[2 * step->columns + i];
            }
            net->row[i] = (float)sum * unit;
        }
    }
}

static inline float
net_pool(const struct net* net, const struct net_step* step, NET_INT column)
{
    const struct net_step* from = net->steps + step->from;
    float pooled = net_value(net, from, 0, column);
    NET_INT row;
    for (row = 1; row < from->rows; ++row)
    {
        const float value = net_value(net, from, row, column);
        pooled = step->kind == NET_MEAN ? pooled + value : (value > pooled ? value : pooled);
    }
    return step->kind == NET_MEAN ? pooled / (float)from->rows : pooled;
}

/* Sets net->row to that row of the step's result. */
static inline void
net_compute(const struct net* net, const struct net_step* step, NET_INT row, const float* inputs)
{
    NET_INT i;
    if (step->kind == NET_PIECES)
    {
        net_pieces(net, step, row, inputs[row]);
    }
    else if (step->kind == NET_DENSE)
    {
        net_dense(net, step, row);
    }
    else if (step->kind == NET_ATTENTION)
    {
        net_attention(net, step, row);
    }
    for (i = 0; i < step->columns; ++i)
    {
        if (step->kind == NET_INPUT)
        {
            net->row[i] = inputs[row + i];
        }
        else if (step->kind == NET_MEAN || step->kind == NET_MAX)
        {
            net->row[i] = net_pool(net, step, i);
        }
        else if (step->kind == NET_SUM)
        {
            net->row[i] = net_value(net, net->steps + step->from, row, i) +
                          net_value(net, net->steps + step->other, row, i);
        }
        net->row[i] = step->rectified && net->row[i] < 0 ? 0 : net->row[i];
    }
}

/* Gives the class, and leaves the logits in net->row. Two classes share one logit. */
static inline int
net_classify(const struct net* net, const float* inputs)
{
    const struct net_step* last = net->steps + net->count - 1;
    const struct net_step* step;
    NET_INT i, best = 0;
    for (step = net->steps; step <= last; ++step)
    {
        short* levels = net->levels + step->levels;
        for (i = 0; i < step->rows; ++i, levels += step->columns)
        {
            net_compute(net, step, i, inputs);
            net->units[step->units + i] =
                net_round(net->row, step->columns, NET_MOST_LEVEL, levels);
        }
    }
    for (i = 1; i < last->columns; ++i)
    {
        best = net->row[i] > net->row[best] ? i : best;
    }
    return last->columns == 1 ? net->row[0] > 0 : (int)best;
}

#endif // WSN_QUANTISED_RUNTIME_H
