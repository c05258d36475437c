//! Tables that are derived at compile time.

/// `array::from_fn` for constants: `for index in 0..count => entry` is an array, and `|index| byte`
/// an [`Aligned`](crate::Aligned).
#[macro_export]
macro_rules! table {
    (for $index:ident in 0..$count:expr => $entry:expr) => {{
        let mut $index = 0usize;
        let mut table = [$entry; $count];
        while $index + 1 < $count {
            $index += 1;
            table[$index] = $entry;
        }
        table
    }};
    (|$index:ident| $byte:expr) => {
        $crate::Aligned($crate::table!(for $index in 0..16 => $byte as u8))
    };
}
