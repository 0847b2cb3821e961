/* The five-dice shot as one C loop, on Steelyard's hash. The five dice are base-6 digits of one word, as they are there. */
#include <stdint.h>

static inline uint32_t mix(uint32_t x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

static inline uint32_t reaches(uint32_t word, uint32_t need) { return word >= (need - 1) * 715827883u; }

void shots(uint32_t first, uint32_t second, uint32_t trials, uint32_t *totals) {
    uint32_t hits = 0, wounds = 0, floored = 0;
    for (uint32_t trial = 0; trial < trials; trial++) {
        uint32_t low = mix(mix(second + trial * 0x9E3779B9u) ^ first);
        uint32_t high = mix((second + low) * 0x2C1B3C6Du + 0x297A2D39u);
        uint32_t word = mix(mix(low + 0x9E3779B9u) ^ high);
        uint32_t hit = reaches(word, 3) & reaches(word * 6, 4);
        uint32_t wound = hit & reaches(word * 36, 6) & reaches(word * 216, 4);
        hits += hit, wounds += wound, floored += wound & reaches(word * 1296, 3);
    }
    totals[0] = hits, totals[1] = wounds, totals[2] = floored;
}
