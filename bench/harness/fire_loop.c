/* The least that a fire can cost: one step of the heat filter at full size, and a palette. */

#include <stddef.h>
#include <stdint.h>

/* `heat` has two more rows than the frame, which hold the fuel, and a spare byte at either end. */
void fire_step(uint8_t *restrict next, const uint8_t *restrict heat,
               const uint32_t *restrict palette, uint32_t *restrict pixels, size_t width,
               size_t height) {
    for (size_t y = 0; y < height; y++) {
        const uint8_t *under = heat + 1 + (y + 1) * width;
        uint8_t *row = next + 1 + y * width;
        for (size_t x = 0; x < width; x++) {
            row[x] = (uint8_t)(((under - 1)[x] + under[x] + under[x + 1] + under[x + width]) >> 2);
        }
        for (size_t x = 0; x < width; x++) {
            pixels[y * width + x] = palette[row[x]];
        }
    }
}
