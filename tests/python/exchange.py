"""Passes files both ways between the example `backup` and `cryptography`.

Usage: exchange.py PATH_OF_BACKUP
"""

import hashlib
import itertools
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cryptography
from cryptography import cobblestone
from cryptography.exceptions import InvalidTag

CHUNK = 16384
# The last is long enough for several threads.
LENGTHS = [
    0,
    1,
    *(chunks * CHUNK + step for chunks in (1, 2, 3) for step in (-17, -16, -1, 0, 1)),
    300 * CHUNK + 5,
]
CONTEXTS = ["", "r\u00e9sum\u00e9 " * 30]


@dataclass
class Suite:
    name: str
    key_len: int
    encryptor: type[cobblestone.Cobblestone128Encryptor | cobblestone.Cobblestone256Encryptor]
    decryptor: type[cobblestone.Cobblestone128Decryptor | cobblestone.Cobblestone256Decryptor]

    def seal(self, key: bytes, context: str, message: bytes) -> bytes:
        stream = self.encryptor(key, context.encode())
        return stream.update(message) + stream.finalize()

    def open(self, key: bytes, context: str, wire: bytes) -> bytes | None:
        stream = self.decryptor(key, context.encode())
        try:
            return stream.update(wire) + stream.finalize()
        except InvalidTag:
            return None


SUITES = [
    Suite("cobblestone128", 16, cobblestone.Cobblestone128Encryptor, cobblestone.Cobblestone128Decryptor),
    Suite("cobblestone256", 32, cobblestone.Cobblestone256Encryptor, cobblestone.Cobblestone256Decryptor),
]


def exchange(backup: str, key_file: Path, suite: Suite, context: str, length: int) -> list[str]:
    """Returns the claims that do not hold for a message of this length."""
    drawn = hashlib.shake_128(f"{suite.name}/{context}/{length}".encode()).digest(suite.key_len + length)
    key, message = drawn[: suite.key_len], drawn[suite.key_len :]
    key_file.write_bytes(key)

    def run(command: str, data: bytes) -> bytes | None:
        """The output of `backup`, or None if it refuses."""
        options = ["--suite", suite.name, "--context", context]
        words = [backup, command, *options, str(key_file), "-", "-"]
        result = subprocess.run(words, input=data, capture_output=True, check=False)
        if result.returncode == 1:
            return None
        result.check_returncode()
        return result.stdout

    ours, theirs = run("encrypt", message) or b"", suite.seal(key, context, message)
    last_chunk = length % CHUNK + 16
    claims = {
        "Python opens our file": suite.open(key, context, ours) == message,
        "we open Python's file": run("decrypt", theirs) == message,
        "Python refuses ours without its end": suite.open(key, context, ours[:-last_chunk]) is None,
        "we refuse Python's without its end": run("decrypt", theirs[:-last_chunk]) is None,
    }
    return [claim for claim, holds in claims.items() if not holds]


def main(backup: str) -> int:
    cases = list(itertools.product(SUITES, CONTEXTS, LENGTHS))
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for suite, context, length in cases:
            broken = exchange(backup, Path(folder, "key"), suite, context, length)
            if broken:
                print(f"FAILED {suite.name}, {length} bytes, context of {len(context)}: {broken}")
                failed += 1
    print(f"cryptography {cryptography.__version__}: {len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
