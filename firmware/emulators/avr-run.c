/* `avr-run PART FIRMWARE` runs it on simavr. At each mark it prints the mark's value, the cycles so far,
 * and a hash of the program counters since the mark before. */
#include <inttypes.h>
#include <simavr/sim_avr.h>
#include <simavr/sim_elf.h>
#include <simavr/sim_io.h>
#include <stdio.h>
#include <stdlib.h>

enum { GPIOR0 = 0x3e, GPIOR1 = 0x4a, EXIT = 0x8000 };

static uint64_t hash;

static void on_mark(avr_t *avr, avr_io_addr_t address, uint8_t high, void *unused) {
    unsigned value = high << 8 | avr->data[GPIOR0];
    printf("%u %" PRIu64 " %" PRIu64 "\n", value, avr->cycle, hash);
    hash = 0;
    if (value >= EXIT) exit(0);
}

int main(int argc, char **argv) {
    static elf_firmware_t firmware;
    if (argc != 3 || elf_read_firmware(argv[2], &firmware)) return 1;
    avr_t *avr = avr_make_mcu_by_name(argv[1]);
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr_register_io_write(avr, GPIOR1, on_mark, NULL);
    while (avr_run(avr) == cpu_Running) {
        hash = (hash ^ avr->pc) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    fputs("the firmware crashed or slept\n", stderr);
    return 1;
}
