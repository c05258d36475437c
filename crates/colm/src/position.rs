//! Where the intermediate tags fall among the body blocks.

/// Some body blocks, and whether an intermediate tag follows them.
#[derive(Clone, Copy)]
pub struct Run {
    pub blocks: usize,
    pub tag: bool,
}

impl Run {
    #[inline(always)]
    pub fn wire_blocks(self) -> usize {
        self.blocks + usize::from(self.tag)
    }
}

/// A position in the body, relative to its tags.
#[derive(Clone, Copy)]
pub struct Position {
    pub tau: usize,
    since_tag: usize,
}

impl Position {
    #[inline(always)]
    pub fn start(tau: usize) -> Self {
        Self { tau, since_tag: 0 }
    }

    /// Moves past `blocks` body blocks, or only up to the next tag if that comes first.
    #[inline(always)]
    pub fn advance(&mut self, blocks: usize) -> Run {
        let until_tag = self.tau - self.since_tag;
        if self.tau == 0 {
            Run { blocks, tag: false }
        } else if blocks < until_tag {
            self.since_tag += blocks;
            Run { blocks, tag: false }
        } else {
            self.since_tag = 0;
            Run {
                blocks: until_tag,
                tag: true,
            }
        }
    }

    /// The most body blocks that can follow with no tag after any of them.
    #[inline(always)]
    pub fn blocks_without_tag(self) -> usize {
        if self.tau == 0 {
            usize::MAX
        } else {
            self.tau - self.since_tag - 1
        }
    }

    /// How many of the next `blocks` body blocks come after the last tag among them.
    #[inline(always)]
    pub fn blocks_after_last_tag(self, blocks: usize) -> usize {
        if blocks <= self.blocks_without_tag() {
            blocks
        } else {
            (self.since_tag + blocks) % self.tau
        }
    }

    /// The wire blocks that the next `blocks` body blocks become.
    pub fn wire_blocks(self, blocks: usize) -> usize {
        blocks + (self.since_tag + blocks).checked_div(self.tau).unwrap_or(0)
    }

    /// The most body blocks that fit in `wire_blocks`, with their tags.
    pub fn blocks_within(self, wire_blocks: usize) -> usize {
        if self.tau == 0 {
            return wire_blocks;
        }
        let end = self.since_tag + wire_blocks;
        // A segment's last block is not taken without its tag.
        let partial_segment = (end % (self.tau + 1)).min(self.tau - 1);
        end / (self.tau + 1) * self.tau + partial_segment - self.since_tag
    }
}
