/* A qemu plugin. At each mark it prints the mark's value, the time so far, and a hash of all program
 * counters and data addresses since the mark before. Its arguments are `core=NAME`, and `until=VALUE`,
 * which ends the run at that mark. Debian has no qemu-plugin.h, hence the declarations.
 *
 * On Cortex-M the time is in cycles, modelled with the timings of each core's technical reference
 * manual, for memory without wait states. Elsewhere it is in instructions. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int qemu_plugin_version = 1;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_insn_exec_cb(void *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(void *, void (*)(unsigned, uint32_t, uint64_t, void *), int,
                                      int, void *);
size_t qemu_plugin_tb_n_insns(void *);
void *qemu_plugin_tb_get_insn(void *, size_t);
uint64_t qemu_plugin_insn_vaddr(void *);
size_t qemu_plugin_insn_size(void *);
const void *qemu_plugin_insn_data(void *);
unsigned qemu_plugin_mem_size_shift(uint32_t);

/* The marks are 3 MiB into RAM, whose address differs between boards in the top four bits. */
enum { MARKS = 0x300000, WITHIN_RAM = 0xfffffff, NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

/* The cycles to fill the pipeline again after a taken branch. The manuals give 1 to 3. */
enum { REFILL = 2 };

struct instruction {
    uint64_t address, size, cycles;
};

static int cortex_m = -1;
static uint64_t time_so_far, hash, until = UINT64_MAX;

/* The address after the instruction that is running, and how many accesses that has made. */
static uint64_t next_address, accesses;
static bool follows_single_access;

static void note(uint64_t address) {
    hash = (hash ^ address) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
}

/* The cycles of an instruction, without its accesses. Where they depend on its operands, the most. */
static uint64_t own_cycles(const uint16_t *code, size_t size) {
    if (cortex_m < 3 || size != 4) return 1;
    if ((code[0] & 0xffd0) == 0xfb90) return 12; /* SDIV, UDIV */
    if (cortex_m > 3) return 1;
    if ((code[0] & 0xffd0) == 0xfb80) return 5; /* SMULL, UMULL */
    if ((code[0] & 0xffd0) == 0xfbc0) return 7; /* SMLAL, UMLAL */
    if ((code[0] & 0xfff0) == 0xfb00 && code[1] >> 12 != 15) return 2; /* MLA, MLS */
    return 1;
}

static void on_instruction(unsigned cpu, void *data) {
    const struct instruction *instruction = data;
    note(instruction->address);
    time_so_far += instruction->cycles;
    if (cortex_m < 0) return;
    /* What the instruction before took besides: a cycle for each word that it moved, and its branch.
     * From the M3 on, neighbouring loads and stores of one register overlap. */
    bool overlaps = cortex_m >= 3 && accesses == 1 && follows_single_access;
    time_so_far += (overlaps ? 0 : accesses) + (instruction->address == next_address ? 0 : REFILL);
    follows_single_access = accesses == 1;
    accesses = 0;
    next_address = instruction->address + instruction->size;
}

static void on_access(unsigned cpu, uint32_t info, uint64_t address, void *unused) {
    accesses++;
    /* An unaligned access is split in two, or a word at an odd address in three. */
    unsigned shift = qemu_plugin_mem_size_shift(info);
    if (cortex_m >= 0 && address % (1 << shift) != 0) time_so_far += address % 2 ? shift : 1;

    uint64_t value = (address & WITHIN_RAM) - MARKS;
    if (value > UINT16_MAX) {
        note(address);
        return;
    }
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", value, time_so_far, hash);
    fflush(stdout);
    hash = 0;
    if (value == until) _exit(0);
}

static void on_translation(uint64_t id, void *block) {
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        void *handle = qemu_plugin_tb_get_insn(block, i);
        struct instruction *instruction = malloc(sizeof *instruction);
        instruction->address = qemu_plugin_insn_vaddr(handle);
        instruction->size = qemu_plugin_insn_size(handle);
        instruction->cycles = own_cycles(qemu_plugin_insn_data(handle), instruction->size);
        qemu_plugin_register_vcpu_insn_exec_cb(handle, on_instruction, NO_REGISTERS, instruction);
        qemu_plugin_register_vcpu_mem_cb(handle, on_access, NO_REGISTERS, LOADS_AND_STORES, NULL);
    }
}

int qemu_plugin_install(uint64_t id, void *info, int argc, char **argv) {
    for (int i = 0; i < argc; i++) {
        sscanf(argv[i], "core=cortex-m%d", &cortex_m);
        sscanf(argv[i], "until=%" SCNu64, &until);
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
