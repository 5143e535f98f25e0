/* Sets of cells on a variant's grid, counted from 0 at a1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { LONGEST_SIDE = 16 };
enum { WHITE, BLACK };

typedef struct {
    uint16_t ranks[LONGEST_SIDE]; /* a bit for each file */
} Region;

/* A region for White and one for Black. */
typedef struct {
    Region of[2];
} Regions;

static inline bool region_has(Region region, int file, int rank)
{
    return file >= 0 && file < LONGEST_SIDE && rank >= 0 && rank < LONGEST_SIDE &&
           region.ranks[rank] >> file & 1;
}

static inline void region_add(Region *region, int file, int rank)
{
    if (file >= 0 && file < LONGEST_SIDE && rank >= 0 && rank < LONGEST_SIDE)
        region->ranks[rank] |= (uint16_t)(1U << file);
}

static inline Region region_cell(int file, int rank)
{
    Region region = {0};
    region_add(&region, file, rank);
    return region;
}

/* The ranks from `first` to `last`. */
static inline Region region_ranks(int first, int last)
{
    Region region = {0};
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        region.ranks[rank] = rank >= first && rank <= last ? UINT16_MAX : 0;
    return region;
}

static inline Region region_file(int file)
{
    Region region = {0};
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        region_add(&region, file, rank);
    return region;
}

static inline Region region_and(Region a, Region b)
{
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        a.ranks[rank] &= b.ranks[rank];
    return a;
}

static inline Region region_or(Region a, Region b)
{
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        a.ranks[rank] |= b.ranks[rank];
    return a;
}

static inline Region region_not(Region region)
{
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        region.ranks[rank] ^= UINT16_MAX;
    return region;
}

static inline Region region_shifted(Region region, int files, int ranks)
{
    Region out = {0};
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        for (int file = 0; file < LONGEST_SIDE; file++)
            if (region_has(region, file, rank))
                region_add(&out, file + files, rank + ranks);
    return out;
}

static inline bool region_equal(Region a, Region b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

static inline bool region_is_empty(Region region)
{
    return region_equal(region, (Region){0});
}

static inline Regions regions_alike(Region region)
{
    return (Regions){{region, region}};
}

static inline Regions regions_and(Regions a, Regions b)
{
    return (Regions){{region_and(a.of[WHITE], b.of[WHITE]), region_and(a.of[BLACK], b.of[BLACK])}};
}

static inline Regions regions_not(Regions regions)
{
    return (Regions){{region_not(regions.of[WHITE]), region_not(regions.of[BLACK])}};
}

static inline bool regions_are_empty(Regions regions)
{
    return region_is_empty(regions.of[WHITE]) && region_is_empty(regions.of[BLACK]);
}

/* Keeps the regions of the sides that have a bit in `sides`. */
static inline Regions regions_for(Regions regions, unsigned sides)
{
    for (int side = WHITE; side <= BLACK; side++)
        if (!(sides >> side & 1))
            regions.of[side] = (Region){0};
    return regions;
}

/* The ranks from `first` to `last`, as each side counts them on a board of `ranks`. */
static inline Regions regions_ranks(int first, int last, int ranks)
{
    return (Regions){
        {region_ranks(first, last), region_ranks(ranks - 1 - last, ranks - 1 - first)}};
}
