//! Runs a static Linux program under Bochs, the one emulator at hand that has AVX-512.
//! `xtask/bochs/rom.s` stands in for the kernel, and says what the program may ask of it.

use std::io::{self, Write};
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::{env, fs};

use crate::Result;
use crate::plumbing::command::{Run, program, root, target_dir};
use crate::plumbing::files;

/// Where `bochsrc` puts the image, and the ROM expects it.
const IMAGE: usize = 0x100_0000;

/// Where in the image the program starts. Its arguments and environment come before.
const PROGRAM: usize = 0x1_0000;

/// The seconds after which a program is taken to hang.
const PATIENCE: &str = "1200";

/// Bochs's clock would count each byte of a `rep movsb` as an instruction.
const NO_STRING_INSTRUCTIONS: &str = "GLIBC_TUNABLES=glibc.cpu.x86_rep_movsb_threshold=0x40000000:glibc.cpu.x86_rep_stosb_threshold=0x40000000";

/// What a program has left.
pub struct Output {
    pub status: u8,
    pub stdout: String,
    pub stderr: String,
}

/// A program that is ready to run, any number of times.
pub struct Guest {
    /// Its segments, as they lie in memory.
    memory: Vec<u8>,
    /// These are offsets in `memory`.
    entry: usize,
    headers: usize,
    header_count: usize,
}

/// Runs a program as if it were native, with the variables `BITLANE_*`.
pub fn run(path: &str, arguments: &[&str]) -> Result {
    let variables = env::vars().filter(|(name, _)| name.starts_with("BITLANE_"));
    let variables: Vec<_> = variables
        .map(|(name, value)| format!("{name}={value}"))
        .collect();
    let path = std::path::absolute(path).map_err(|error| error.to_string())?;
    let output = Guest::load(&path)?.run(arguments, &variables)?;
    // A reader may have seen enough.
    _ = io::stdout().write_all(output.stdout.as_bytes());
    eprint!("{}", output.stderr);
    match output.status {
        0 => Ok(()),
        status => Err(format!("{} ended with status {status}", path.display())),
    }
}

impl Guest {
    /// Reads a program that was linked with `-C target-feature=+crt-static`.
    pub fn load(path: &Path) -> Result<Self> {
        let guest = Self::from_elf(&files::read_bytes(path)?);
        let mut guest = guest.ok_or(format!(
            "{} is not a static, position-independent program for x86_64",
            path.display()
        ))?;
        guest.mend_gfni(path)?;
        Ok(guest)
    }

    /// The offsets are those of `Elf64_Ehdr` and `Elf64_Phdr`.
    fn from_elf(file: &[u8]) -> Option<Self> {
        const ET_DYN: usize = 3;
        const EM_X86_64: usize = 62;
        const PT_LOAD: usize = 1;
        const PT_INTERP: usize = 3;
        let field = |offset: usize, size: usize| {
            let bytes = file.get(offset..)?.get(..size)?.iter().rev();
            Some(bytes.fold(0, |value, &byte| value << 8 | usize::from(byte)))
        };
        if !file.starts_with(b"\x7fELF") || (field(16, 2)?, field(18, 2)?) != (ET_DYN, EM_X86_64) {
            return None;
        }
        let (entry, headers, header_count) = (field(24, 8)?, field(32, 8)?, field(56, 2)?);
        let mut memory = Vec::new();
        for header in (headers..).step_by(56).take(header_count) {
            let (offset, address) = (field(header + 8, 8)?, field(header + 16, 8)?);
            let (file_size, memory_size) = (field(header + 32, 8)?, field(header + 40, 8)?);
            match field(header, 4)? {
                PT_INTERP => return None,
                // Segments come in the order of their addresses.
                PT_LOAD => {
                    memory.resize(address, 0);
                    memory.extend(file.get(offset..)?.get(..file_size)?);
                    memory.resize(address + memory_size, 0);
                }
                _ => {}
            }
        }
        Some(Self {
            memory,
            entry,
            headers,
            header_count,
        })
    }

    /// Bochs 2.7 complements the result of GFNI's two affine instructions. Complementing their
    /// constant, which is their last byte, undoes that.
    fn mend_gfni(&mut self, path: &Path) -> Result {
        let code = program("objdump")
            .words("--disassemble --insn-width=16")
            .arg(path)
            .read()?;
        for line in code.lines().filter(|line| line.contains("gf2p8affine")) {
            // A function's name may have that word too, but only an instruction has these columns.
            if let [address, bytes, instruction] = line.split('\t').collect::<Vec<_>>()[..]
                && instruction
                    .trim_start_matches('v')
                    .starts_with("gf2p8affine")
            {
                let address = usize::from_str_radix(address.trim_matches([' ', ':']), 16);
                let address = address.or(Err(format!("objdump printed `{line}`")))?;
                self.memory[address + bytes.split_whitespace().count() - 1] ^= 0xff;
            }
        }
        Ok(())
    }

    /// The entry point and the start of the heap, for the ROM; then the stack that the System V ABI
    /// gives a new process; the strings that it points to; and the program.
    fn image(&self, arguments: &[&str], variables: &[String]) -> Result<Vec<u8>> {
        const AT_PHDR: usize = 3;
        const AT_PHNUM: usize = 5;
        const AT_PAGESZ: usize = 6;
        const AT_RANDOM: usize = 25;
        const STRINGS: usize = PROGRAM / 2;

        let mut strings = Vec::new();
        let mut pointer_to = |string: &str| {
            let address = IMAGE + STRINGS + strings.len();
            strings.extend(string.bytes().chain([0]));
            address
        };
        let base = IMAGE + PROGRAM;
        let heap = (base + self.memory.len()).next_multiple_of(4096);
        let mut words = vec![base + self.entry, heap];
        words.extend([1 + arguments.len(), pointer_to("guest")]);
        words.extend(arguments.iter().map(|argument| pointer_to(argument)));
        words.extend([0, pointer_to(NO_STRING_INSTRUCTIONS)]);
        words.extend(variables.iter().map(|variable| pointer_to(variable)));
        words.push(0);
        // The first segment starts with the file, and so holds the program headers.
        words.extend([AT_PHDR, base + self.headers, AT_PHNUM, self.header_count]);
        // Any 16 bytes will do as the random ones.
        words.extend([AT_PAGESZ, 4096, AT_RANDOM, base, 0, 0]);

        let stack = words.iter().flat_map(|&word| (word as u64).to_le_bytes());
        let mut image: Vec<u8> = stack.collect();
        if image.len().max(strings.len()) > STRINGS {
            return Err("the arguments are too long".into());
        }
        image.resize(STRINGS, 0);
        image.extend(strings);
        image.resize(PROGRAM, 0);
        image.extend(&self.memory);
        Ok(image)
    }

    /// Runs to any exit. Each of `variables` is `NAME=VALUE`.
    pub fn run(&self, arguments: &[&str], variables: &[String]) -> Result<Output> {
        let folder = target_dir().join(format!("bochs/{}", process::id()));
        files::empty(&folder)?;
        files::write(&folder.join("image.bin"), self.image(arguments, variables)?)?;
        // Debian's Bochs starts in its debugger.
        files::write(&folder.join("debugger"), "continue\nquit\n")?;
        let sources = root().join("xtask/bochs");
        let tool = |name: &str, words: &str| {
            let mut command = Command::new(name);
            command.current_dir(&folder).words(words);
            command
        };
        tool("as", "-o rom.o").arg(sources.join("rom.s")).run()?;
        tool("ld", "-Ttext=0 -e 0 --oformat binary rom.o -o rom.bin").run()?;
        // Its own status is an error however it stops.
        let bochs = tool(
            "timeout",
            &format!("--signal=KILL {PATIENCE} bochs-bin -q -rc debugger -f"),
        )
        .arg(sources.join("bochsrc"))
        .env("TERM", "xterm")
        .stdin(Stdio::null())
        .capture()?;

        // Bochs makes a file only when it has something to put there.
        let read = |name| fs::read(folder.join(name)).unwrap_or_default();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (read("stdout"), read("stderr"));
        let exited = text(&read("log")).contains("shutdown requested");
        let Some((&status, stderr)) = stderr.split_last().filter(|_| exited) else {
            return Err(format!(
                "{}{}the program did not exit; see {}, where it was loaded at {:#x}",
                text(&stderr),
                text(&bochs.stderr),
                folder.join("log").display(),
                IMAGE + PROGRAM,
            ));
        };
        // What cannot be removed is only litter.
        _ = fs::remove_dir_all(&folder);
        Ok(Output {
            status,
            stdout: text(&stdout),
            stderr: text(stderr),
        })
    }
}
