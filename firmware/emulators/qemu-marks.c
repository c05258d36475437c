/* A qemu plugin. At each mark it prints the mark's value, the instructions so far, and a hash of all
 * program counters and data addresses since the mark before. With `until=VALUE` it ends the run at
 * that mark. Debian has no qemu-plugin.h, hence the declarations. */
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

int qemu_plugin_version = 1;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_insn_exec_cb(void *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(void *, void (*)(unsigned, uint32_t, uint64_t, void *), int,
                                      int, void *);
size_t qemu_plugin_tb_n_insns(void *);
void *qemu_plugin_tb_get_insn(void *, size_t);
uint64_t qemu_plugin_insn_vaddr(void *);

enum { MARKS = 0x20300000, NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

static uint64_t count, hash, until = UINT64_MAX;

static void note(uint64_t address) {
    hash = (hash ^ address) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
}

static void on_instruction(unsigned cpu, void *address) {
    count++;
    note((uintptr_t)address);
}

static void on_access(unsigned cpu, uint32_t info, uint64_t address, void *unused) {
    uint64_t value = address - MARKS;
    if (value > UINT16_MAX) {
        note(address);
        return;
    }
    printf("%" PRIu64 " %" PRIu64 " %" PRIu64 "\n", value, count, hash);
    fflush(stdout);
    hash = 0;
    if (value == until) _exit(0);
}

static void on_translation(uint64_t id, void *block) {
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        void *instruction = qemu_plugin_tb_get_insn(block, i);
        void *address = (void *)(uintptr_t)qemu_plugin_insn_vaddr(instruction);
        qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_instruction, NO_REGISTERS, address);
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, LOADS_AND_STORES, NULL);
    }
}

int qemu_plugin_install(uint64_t id, void *info, int argc, char **argv) {
    if (argc > 0 && sscanf(argv[0], "until=%" SCNu64, &until) != 1) return 1;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return 0;
}
