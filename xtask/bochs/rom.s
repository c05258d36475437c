# A ROM that goes from reset to 64-bit mode, and is just enough of Linux for a static program with one
# thread and no files. The program runs in ring 0, with all memory mapped to itself.
#
# `xtask/src/plumbing/bochs.rs` lays out the image. The stack grows down from it, and the heap follows it.

    .intel_syntax noprefix

    .set ROM, 0xf0000
    .set IMAGE, 0x1000000           # as in `bochsrc`, and so is the end of memory
    .set END_OF_MEMORY, 256 << 20

    # The image starts with these two words, and goes on with the stack that a program starts on.
    .set ENTRY, IMAGE
    .set HEAP, IMAGE + 8
    .set STACK, IMAGE + 16

    .set PML4, 0x1000
    .set PDPT, 0x2000
    .set PAGE_DIRECTORY, 0x3000
    .set BREAK, 0x4000              # the end of the heap
    .set LENGTH, 0x4008             # of the write in progress
    .set TWO_PAGES, 0x5000          # for `mmap`

    # The parallel ports.
    .set STDOUT, 0x378
    .set STDERR, 0x278

    .code16
start:
    lgdt cs:[gdt_pointer]
    mov eax, 1                      # protection, for a data segment of 4 GiB
    mov cr0, eax
    mov ax, 16
    mov ds, ax

    # Bochs 2.7 reads the image into consecutive blocks of its own memory, but assigns those to
    # addresses in the order of first use. So the image's addresses must be used first, and in order.
    mov edi, IMAGE
    mov esi, HEAP
1:  mov eax, [edi]
    add edi, 0x1000
    cmp edi, [esi]
    jb 1b

    mov dword ptr ds:[PML4], PDPT + 3                 # present and writable
    mov dword ptr ds:[PDPT], PAGE_DIRECTORY + 3
    mov eax, 0x83                   # the same, for a page of 2 MiB
    mov di, PAGE_DIRECTORY
1:  mov [di], eax
    add di, 8
    add eax, 2 << 20
    cmp eax, END_OF_MEMORY
    jb 1b
    mov eax, PML4
    mov cr3, eax

    mov eax, 0x50620                # PAE, OSFXSR, OSXMMEXCPT, FSGSBASE and OSXSAVE
    mov cr4, eax
    xor edx, edx
    mov ecx, 0xc0000080             # EFER: long mode, and SYSCALL
    mov eax, 0x101
    wrmsr
    mov ecx, 0xc0000082             # LSTAR: where SYSCALL goes
    mov eax, offset ROM + system_call
    wrmsr
    mov eax, 0x80000023             # paging and protection, and native floating point
    mov cr0, eax
    .byte 0x66, 0xea                # a far jump into the 64-bit segment
    .long ROM + long_mode
    .word 8

    .code64
long_mode:
    xor ecx, ecx
    mov eax, 0xe7                   # XCR0: x87, SSE, AVX, the masks and ZMM
    xsetbv
    mov rax, [HEAP]
    mov [BREAK], rax
    mov esp, STACK
    jmp [ENTRY]                     # with 0 in rdx, for no function to call at exit

# The number is in rax, and so is the result. Only rcx, r11 and the flags may change, and the
# program's stack may have data below its pointer.
system_call:
    .macro on number, label
    cmp eax, \number
    je \label
    .endm
    on 1, write
    on 7, succeed                   # poll, by which Rust sees that the standard streams are open
    on 9, mmap
    on 10, succeed                  # mprotect
    on 12, brk
    on 13, succeed                  # rt_sigaction
    on 158, arch_prctl
    on 202, succeed                 # futex, with no thread to wake
    on 231, exit_group
    on 234, tgkill
unknown:
    mov rax, -38                    # ENOSYS
    jmp rcx

# glibc copies its tunables into the rest of the program's last page. If too little is left, it maps two
# pages, once. Larger requests come from malloc, which then uses brk.
mmap:
    cmp rsi, 0x2000
    jne unknown
    mov eax, TWO_PAGES
    jmp rcx

succeed:
    xor eax, eax
    jmp rcx

# Sends al to the parallel port dx, which takes a byte when its strobe rises.
    .macro send
    out dx, al
    add edx, 2
    mov al, 0x0d
    out dx, al
    mov al, 0x0c
    out dx, al
    sub edx, 2
    .endm

write:
    mov [LENGTH], rdx
    mov r11, rdx
    mov edx, STDOUT
    cmp edi, 1
    je 2f
    mov edx, STDERR
    jmp 2f
1:  lodsb
    send
2:  dec r11
    jns 1b
    mov rdx, [LENGTH]
    sub rsi, rdx
    mov rax, rdx
    jmp rcx

# The heap never shrinks, so what it gains is all zeros, as malloc expects.
brk:
    cmp rdi, END_OF_MEMORY
    ja 1f
    cmp rdi, [BREAK]
    jb 1f
    mov [BREAK], rdi
1:  mov rax, [BREAK]
    jmp rcx

# Its one use is to set the base of thread-local storage.
arch_prctl:
    wrfsbase rsi
    jmp succeed

# Its one use is to abort.
tgkill:
    lea edi, [rdx + 128]
# The status is the last byte of the standard error.
exit_group:
    mov eax, edi
    mov edx, STDERR
    send
    mov edx, 0x8900                 # Bochs stops when this port gets that word
    lea rsi, [rip + shutdown]
    mov ecx, 8
    rep outsb

shutdown:
    .ascii "Shutdown"

    .balign 8
gdt:
    .quad 0
    .quad 0x00209b0000000000        # 8: 64-bit code
    .quad 0x00cf93000000ffff        # 16: 4 GiB of data
gdt_pointer:
    .word 23
    .long ROM + gdt

    .org 0xfff0
    .byte 0xea                      # the reset vector: a far jump to `start`
    .word start, ROM >> 4
    .org 0x10000
